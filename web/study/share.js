const PICTURE_SCALE = 2;
/** What the style sheet gives a shape, and a picture must carry with it. */
const PAINT = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "opacity"];

/**
 * The hive with its marks and arrows.
 * @type {() => Promise<HTMLCanvasElement>}
 */
const paintBoard = async () => {
  const { x, y, width, height } = /** @type {SVGGraphicsElement} */ (stage.hive).getBBox();
  const frame = { x: x - 20, y: y - 20, width: width + 40, height: height + 40 };
  const copy = /** @type {SVGElement} */ (stage.hive.cloneNode(true));
  copy.removeAttribute("style");
  const copies = copy.querySelectorAll("[class]");
  for (const [index, original] of stage.hive.querySelectorAll("[class]").entries()) {
    const style = getComputedStyle(original);
    for (const name of [...PAINT, "font-size", "font-family", "font-weight", "text-anchor"]) copies[index].setAttribute(name, style.getPropertyValue(name));
  }
  if (!field("with-engine").checked) for (const suggestion of copy.querySelectorAll(".first, .second")) suggestion.remove();
  const size = { width: Math.round(PICTURE_SCALE * frame.width), height: Math.round(PICTURE_SCALE * frame.height) };
  const picture = shape("svg", { viewBox: Object.values(frame).join(" "), ...size });
  const table = shape("rect", { ...frame, fill: getComputedStyle(stage.canvas).backgroundColor });
  picture.append(document.querySelector(".tiles defs")?.cloneNode(true) ?? "", table, copy);
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(picture))}` });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas;
};

/** What the dialog offers. */
const shared = { pgn: { name: "", text: "" }, canvas: document.createElement("canvas") };

/** @type {() => Promise<Blob>} */
const sharedPicture = () => new Promise((resolve) => shared.canvas.toBlob((blob) => resolve(blob ?? new Blob())));

const showPicture = async () => {
  shared.canvas = await paintBoard();
  byId("picture").setAttribute("src", shared.canvas.toDataURL());
};

const showSharing = async () => {
  field("share-string").value = session.node.view?.string ?? "";
  field("share-hop").value = session.node.view?.hop ?? "";
  showPicture();
  shared.pgn = await ask("pgn", session.tree.document());
  field("share-pgn").value = shared.pgn.text;
};

/** @param {() => Promise<void>} write */
const copyBy = async (write) => {
  try {
    await write();
    notify("Copied.");
  } catch {
    notify("The browser has refused the clipboard. Copy it by hand, or download it.");
  }
};

on("share-dialog", showSharing);
byId("with-engine").addEventListener("change", showPicture);
for (const control of document.querySelectorAll("[data-copies]")) {
  control.addEventListener("click", () => copyBy(() => navigator.clipboard.writeText(field(control.getAttribute("data-copies") ?? "").value)));
}
onClick("copy-picture", () => copyBy(() => navigator.clipboard.write([new ClipboardItem({ "image/png": sharedPicture() })])));
onClick("save-picture", async () => download("position.png", await sharedPicture()));
onClick("save-pgn", () => download(shared.pgn.name, new Blob([shared.pgn.text])));
