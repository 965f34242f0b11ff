/** A page to click through the moves of an opening graph. */
import { Board } from "../shared/board.js";
import { onClick, onKey } from "../shared/controls.js";
import { address, byId, element, link, pressable, remember, setEnabled, setTexts, shape } from "../shared/dom.js";
import { againstCell, drawExplorer, followMostPlayed, percent, reachedInWords } from "../shared/explorer.js";
import { sceneAfter, stepsOf } from "../shared/hive.js";
import { tile } from "../shared/shapes.js";
import { joined } from "../shared/words.js";

/** @import {Book, Branch} from "../types" */
/** @import {Step} from "../shared/hive.js" */

/** @type {Book} */
const book = JSON.parse(byId("explorer").dataset.graph ?? "");
const board = Object.assign(new Board(), { room: 60 });
const sideButtons = [...byId("sides").children];
/** The graph that is shown, and the moves that were clicked. */
const state = { side: 0, trail: /** @type {Branch[]} */ ([]) };

/** @type {(position: number) => Branch[]} */
const lineTo = (position) => {
  const move = book.sides[state.side].moves.find((move) => move.is_main && move.to === position);
  return move ? [...lineTo(move.from), move] : [];
};

/** An empty board shows the first pieces side by side, to be picked. @param {Branch[]} choices */
const drawFirstMoves = (choices) => {
  /** @type {Step[]} */
  const frame = stepsOf(choices).map(([piece], index) => [
    piece,
    1.3 * (index % 4) - Math.floor(index / 4),
    2 * Math.floor(index / 4),
  ]);
  const offers = frame.map((place, index) => {
    const { x, y } = board.centreOf(place);
    const offer = shape(
      "g",
      { class: "offer" },
      tile(place[0], { x, y }),
      shape("text", { x, y: y + 46 }, percent(choices[index].share)),
    );
    // The board would take the press for the start of a drag.
    offer.addEventListener("pointerdown", (event) => event.stopPropagation());
    offer.addEventListener("click", () => follow([choices[index]]));
    return offer;
  });
  board.show({ steps: [], frame });
  board.layers.marks.replaceChildren(...offers);
};

/** @type {(line: Branch[], choices: Branch[]) => void} */
const drawRemarks = (line, choices) => {
  const arrival = state.trail.at(-1);
  const tally = arrival?.reached ?? (arrival ?? book.sides[state.side]).tally;
  const unlisted = 1 - choices.reduce((sum, move) => sum + move.share, 0);
  const isCut = choices.length === 0 || unlisted > 0.0005;
  const byThisMove =
    arrival?.reached &&
    `Of those, ${arrival.tally.games.toLocaleString("en")} came by ${arrival.text}, and the others by another move.`;
  setTexts({
    standing: joined(reachedInWords(tally, book.scorer), byThisMove),
    remark: joined(
      arrival && !arrival.is_main && "That move transposes to the line shown.",
      isCut &&
        (choices.length === 0 ? "This page goes no further." : `Rarer moves make up the other ${percent(unlisted)}.`),
    ),
  });
  const example = arrival?.page ? link(arrival.example, arrival.page) : arrival?.example;
  byId("example").replaceChildren(...(example ? ["Example game: ", example] : []));
  const after = [...book.after, ...line.map((move) => move.text)].filter(Boolean).join(";");
  const command = element("code", joined(book.command, after && `--after '${after}'`));
  const opening = book.needs_folder ? "For more, in the folder of the games: " : "For more: ";
  byId("more").replaceChildren(...(isCut && book.command ? [opening, command] : []));
};

const show = () => {
  const { side, trail } = state;
  const here = trail.at(-1)?.to ?? 0;
  const line = lineTo(here);
  const choices = book.sides[side].moves.filter((move) => move.from === here);
  const { steps, marks } = sceneAfter(book.setup, line);
  /** @param {Step | null} step */
  const preview = (step) => {
    if (steps.length > 0)
      board.show({ steps, marks, suggestions: step ? [["first", step]] : [], frame: stepsOf(choices) });
  };
  if (steps.length === 0) drawFirstMoves(choices);
  preview(null);
  const rows = choices.map((move) => {
    const [estimate, interval] = move.tally.score ?? ["-", ""];
    const cells = [
      element("td.figure", estimate, element("small", interval)),
      element("td.figure.rating", String(move.rating ?? "-")),
    ];
    const { against, judged } = move;
    if (against) cells.push(againstCell(against));
    if (judged) cells.push(element("td.figure", judged[0], element("small", judged[1] && `costs ${judged[1]}`)));
    const remark = joined(!move.is_main && "= transposes", judged?.[2] && `better: ${judged[2]}`);
    return { ...move, remark, cells, follow: () => follow([...trail, move]) };
  });
  drawExplorer(rows, preview);
  byId("line").replaceChildren(
    ...line.map((move, index) => pressable(move.text, () => follow(line.slice(0, index + 1)))),
  );
  setEnabled({ start: trail.length > 0, back: trail.length > 0 });
  for (const [index, choice] of sideButtons.entries()) choice.setAttribute("aria-current", String(index === side));
  drawRemarks(line, choices);
};

/** @type {(trail: Branch[], side?: number) => void} */
const follow = (trail, side = state.side) => {
  Object.assign(state, { trail, side });
  show();
  remember({ side: side || "", line: trail.map((move) => move.text).join(";") }, true);
};

const followAddress = () => {
  const side = Number(address().get("side"));
  Object.assign(state, { side: side in book.sides ? side : 0, trail: [] });
  for (const text of address().get("line")?.split(";") ?? []) {
    const move = book.sides[state.side].moves.find(
      (move) => move.from === (state.trail.at(-1)?.to ?? 0) && move.text === text,
    );
    if (!move) break;
    state.trail.push(move);
  }
  show();
};

onClick({ start: () => follow([]), back: () => follow(state.trail.slice(0, -1)) });
onKey({ ArrowRight: followMostPlayed });
for (const [index, choice] of sideButtons.entries()) choice.addEventListener("click", () => follow([], index));
addEventListener("hashchange", followAddress);
for (const line of document.querySelectorAll(".lines a")) {
  line.addEventListener("click", () => byId("explorer").scrollIntoView());
}
followAddress();
