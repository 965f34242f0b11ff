/**
 * @typedef {object} Branch
 * @property {number} from The position before the move. The start is 0.
 * @property {number} to
 * @property {boolean} main Whether `to` is drawn and spelled as this move leaves it.
 * @property {string} text
 * @property {Step | null} step
 * @property {string} games
 * @property {number} share
 * @property {number[]} results Won, drawn and lost.
 * @property {[estimate: string, interval: string] | null} score
 * @property {number | null} rating
 * @property {string} example
 */

/** @type {{setup: Step[], after: string, sides: Branch[][]}} */
const book = JSON.parse(byId("explorer").dataset.book ?? "");
/** A player has one list of moves for each colour. */
let moves = book.sides[0];
/** @type {Branch[]} The moves that were clicked. */
let trail = [];

/** @type {(position: number) => Branch[]} */
const lineTo = (position) => {
  const move = moves.find((move) => move.main && move.to === position);
  return move ? [...lineTo(move.from), move] : [];
};

/** @type {(results: number[]) => SVGElement} */
const resultBar = (results) => {
  const bar = shape("svg", { class: "results", role: "img", "aria-label": results.join(", ") });
  const total = results.reduce((sum, count) => sum + count) || 1;
  const colours = [["#f8f2e2", "#2a2722"], ["#9a9486", "#171614"], ["#262523", "#ece7da"]];
  let left = 0;
  results.forEach((count, index) => {
    const width = (100 * count) / total;
    const [face, ink] = colours[index];
    const label = shape("text", { x: `${left + width / 2}%`, y: 12, fill: ink });
    label.textContent = width >= 28 ? `${Math.round(width)}%` : "";
    bar.append(shape("rect", { x: `${left}%`, width: `${width}%`, height: "100%", fill: face }), label);
    left += width;
  });
  return bar;
};

/** @type {(move: Branch, preview: (move?: Branch) => void) => HTMLElement} */
const moveRow = (move, preview) => {
  const [estimate, interval] = move.score ?? ["-", ""];
  const cells = [
    element("td", element("button", move.text)),
    element("td", move.games, element("small", `${(100 * move.share).toFixed(1)}%`)),
    element("td", resultBar(move.results)),
    element("td", estimate, element("small", interval)),
    element("td", String(move.rating ?? "-")),
  ];
  cells[1].className = cells[3].className = "figure";
  cells[4].className = "figure wide rating";
  const row = element("tr", ...cells);
  row.addEventListener("click", () => follow([...trail, move]));
  for (const event of ["mouseenter", "focusin"]) row.addEventListener(event, () => preview(move));
  row.addEventListener("mouseleave", () => preview());
  return row;
};

/** @type {(clicked: Branch[]) => void} */
const follow = (clicked) => {
  trail = clicked;
  const arrival = trail.at(-1);
  const here = arrival?.to ?? 0;
  const line = lineTo(here);
  const choices = moves.filter((move) => move.from === here);

  /** @type {(move?: Branch) => void} */
  const preview = (move) => {
    const last = line.at(-1)?.step;
    /** @type {Mark[]} */
    const marks = last ? [["last", last[1], last[2]]] : [];
    if (move?.step) marks.push(move.step, ["option", move.step[1], move.step[2]]);
    drawBoard([...book.setup, ...line.map((step) => step.step)], marks, choices.map((choice) => choice.step));
  };
  preview();

  byId("moves").replaceChildren(...choices.map((move) => moveRow(move, preview)));
  const crumbs = line.map((move, index) => {
    const crumb = element("button", move.text);
    crumb.addEventListener("click", () => follow(line.slice(0, index + 1)));
    return crumb;
  });
  byId("line").replaceChildren(...crumbs);
  button("start").disabled = button("back").disabled = !arrival;

  const unlisted = 1 - choices.reduce((sum, move) => sum + move.share, 0);
  const after = [book.after, ...line.map((move) => move.text)].filter(Boolean).join(";");
  const remarks = [
    arrival && !arrival.main ? "That move transposes to the line shown." : "",
    choices.length === 0 ? `This page goes no further. For more: hivetool openings --after '${after}'` : "",
    choices.length > 0 && unlisted > 0.005 ? `Rarer moves make up the other ${(100 * unlisted).toFixed(1)}%.` : "",
  ];
  byId("remark").textContent = remarks.join(" ").trim();
  byId("example").textContent = arrival ? `Example game: ${arrival.example}` : "";
};

const turns = { start: () => follow([]), back: () => follow(trail.slice(0, -1)) };
for (const [id, turn] of Object.entries(turns)) button(id).addEventListener("click", turn);
bindKeys({ Home: turns.start, ArrowLeft: turns.back, ArrowRight: () => byId("moves").querySelector("tr")?.click() });
const sideButtons = [...byId("sides").children];
/** @type {(side: number) => void} */
const chooseSide = (side) => {
  moves = book.sides[side];
  for (const [index, choice] of sideButtons.entries()) choice.setAttribute("aria-current", String(index === side));
  follow([]);
};
for (const [side, choice] of sideButtons.entries()) choice.addEventListener("click", () => chooseSide(side));
chooseSide(0);
