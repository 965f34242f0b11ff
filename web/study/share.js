/** The position as a string and as a picture, and the game as PGN. */
import { onClick } from "../shared/controls.js";
import { byId, element, field, shape } from "../shared/dom.js";
import { stacksOf } from "../shared/hive.js";
import { capitalized } from "../shared/words.js";
import { ask } from "./api.js";
import { onOpen } from "./dialogs.js";
import { settled } from "./game.js";
import { notify } from "./notice.js";
import { state } from "./state.js";
import { board } from "./table.js";

const SCALE = 2;
const LEAST_WIDTH = 440;
const [HAND_HEIGHT, LINE_HEIGHT, MARGIN] = [42, 20, 12];
/** What the style sheet gives a shape, and a picture must carry with it. */
const PAINT = [
  "display",
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "paint-order",
  "opacity",
];
const FONT = ["font-size", "font-family", "font-weight", "text-anchor"];
const canvas = document.createElement("canvas");
let fileName = "";

/** A copy that looks the same without the style sheet. @type {(original: Element) => SVGElement} */
const painted = (original) => {
  const copy = /** @type {SVGElement} */ (original.cloneNode(true));
  const copies = copy.querySelectorAll("*");
  for (const [index, part] of original.querySelectorAll("*").entries()) {
    const style = getComputedStyle(part);
    for (const name of [...PAINT, ...FONT]) copies[index].setAttribute(name, style.getPropertyValue(name));
  }
  return copy;
};

/** Who moves, each stack, and what the suggestions mean. @param {boolean} hasSuggestions */
const caption = (hasSuggestions) => {
  const stacks = stacksOf([...board.places.values()].reverse()).filter((stack) => stack.length > 1);
  return [
    state.position?.ending?.[0] ?? `${capitalized(state.tree.sideToMove(state.node))} to move`,
    ...stacks.map((stack) => stack.map(([piece]) => piece).join(" on ")),
    ...(hasSuggestions ? ["Green arrows and dashed cells are the engine's suggestions."] : []),
  ];
};

/** The hive with its arrows, between the two hands. */
const drawPicture = () => {
  const marks = painted(board.layers.marks);
  if (!field("with-engine").checked) for (const suggestion of marks.querySelectorAll(".suggested")) suggestion.remove();
  const hive = /** @type {SVGGraphicsElement} */ (board.layers.pieces.parentNode).getBBox();
  const lines = caption(marks.querySelector(".suggested") !== null);
  const width = Math.max(hive.width + 4 * MARGIN, LEAST_WIDTH);
  const bottom = HAND_HEIGHT + hive.height + 3 * MARGIN;
  const height = bottom + HAND_HEIGHT + lines.length * LINE_HEIGHT + MARGIN;
  const ink = { fill: getComputedStyle(document.body).color, "font-family": "sans-serif", "font-size": 13 };
  const seats = Object.entries({ black: MARGIN, white: bottom }).flatMap(([side, y]) => {
    const hand = byId(`${side}-hand`);
    const frame = {
      x: width - 340 - MARGIN,
      y,
      width: 340,
      height: HAND_HEIGHT,
      viewBox: hand.getAttribute("viewBox") ?? "",
    };
    const name = (byId(`${side}-name`).textContent ?? "").slice(0, 12);
    return [shape("svg", frame, ...painted(hand).children), shape("text", { ...ink, x: MARGIN, y: y + 25 }, name)];
  });
  const shift = `translate(${(width - hive.width) / 2 - hive.x} ${HAND_HEIGHT + 2 * MARGIN - hive.y})`;
  return shape(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, width: Math.round(SCALE * width), height: Math.round(SCALE * height) },
    document.querySelector(".tiles defs")?.cloneNode(true) ?? "",
    shape("rect", { width, height, fill: getComputedStyle(board.canvas).backgroundColor }),
    shape("g", { transform: shift }, painted(board.layers.pieces), marks),
    ...seats,
    ...lines.map((line, index) =>
      shape("text", { ...ink, x: MARGIN, y: bottom + HAND_HEIGHT + (index + 1) * LINE_HEIGHT }, line),
    ),
  );
};

const showPicture = async () => {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(drawPicture()))}`;
  await image.decode();
  Object.assign(canvas, { width: image.width, height: image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  byId("picture").setAttribute("src", canvas.toDataURL());
};

/** @type {() => Promise<Blob>} */
const picture = () => new Promise((resolve) => canvas.toBlob((blob) => resolve(blob ?? new Blob())));

/** @type {(name: string, content: Blob) => void} */
const download = (name, content) => {
  const href = URL.createObjectURL(content);
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
};

/** @type {(write: () => Promise<void>) => () => Promise<void>} */
const copying = (write) => async () => {
  try {
    await write();
    notify("Copied.");
  } catch {
    notify("The browser has refused the clipboard. Copy it by hand, or download it.");
  }
};

onOpen("share-dialog", async () => {
  await settled();
  field("share-string").value = state.position?.string ?? "";
  field("share-hop").value = state.position?.hop ?? "";
  await showPicture();
  [fileName, field("share-pgn").value] = await ask("pgn", state.board?.id ?? 0);
});
byId("with-engine").addEventListener("change", showPicture);
for (const name of ["string", "hop", "pgn"]) {
  onClick({ [`copy-${name}`]: copying(() => navigator.clipboard.writeText(field(`share-${name}`).value)) });
}
onClick({
  "copy-picture": copying(() => navigator.clipboard.write([new ClipboardItem({ "image/png": picture() })])),
  "save-picture": async () => download("position.png", await picture()),
  "save-pgn": () => download(fileName, new Blob([field("share-pgn").value])),
});
