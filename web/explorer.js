/**
 * @typedef {object} Results
 * @property {string} games
 * @property {number[]} results Won, drawn and lost.
 * @property {[estimate: string, interval: string] | null} score
 */

/**
 * @typedef {object} Branch
 * @property {number} from The position before the move. The start is 0.
 * @property {number} to
 * @property {boolean} main Whether `to` is drawn and spelled as this move leaves it.
 * @property {string} text
 * @property {Step | null} step
 * @property {number} share
 * @property {string} percent
 * @property {Results} record
 * @property {Results | null} reached Of the position after it, if other moves lead there too.
 * @property {number | null} rating
 * @property {string} example
 * @property {string | null} page That of the example, on a site.
 */

/**
 * @typedef {object} Book
 * @property {Step[]} setup
 * @property {string[]} after The position and the moves that lead to the start.
 * @property {string | null} command It reads the same games. A site has none.
 * @property {boolean} needsFolder
 * @property {string} scorer
 * @property {{record: Results, moves: Branch[]}[]} sides A player has one for each colour.
 */

/** @type {Book} */
const book = JSON.parse(byId("explorer").dataset.graph ?? "");
const board = new Board(byId("table"));
const sideButtons = [...byId("sides").children];
let side = 0;
let moves = book.sides[0].moves;
/** @type {Branch[]} The moves that were clicked. */
let trail = [];

/** @type {(position: number) => Branch[]} */
const lineTo = (position) => {
  const move = moves.find((move) => move.main && move.to === position);
  return move ? [...lineTo(move.from), move] : [];
};

/** @type {(move: Branch, preview: (move?: Branch) => void) => HTMLElement} */
const moveRow = (move, preview) => {
  const [estimate, interval] = move.record.score ?? ["-", ""];
  const cells = [
    element("td", element("button", move.text), element("small", move.main ? "" : "= transposes")),
    element("td", move.record.games, element("small", move.percent)),
    element("td", resultBar(move.record.results)),
    element("td", estimate, element("small", interval)),
    element("td", String(move.rating ?? "-")),
  ];
  cells[1].className = cells[3].className = "figure";
  cells[4].className = "figure rating";
  const row = element("tr", ...cells);
  row.addEventListener("click", () => follow([...trail, move]));
  for (const event of ["mouseenter", "focusin"]) row.addEventListener(event, () => preview(move));
  row.addEventListener("mouseleave", () => preview());
  return row;
};

/**
 * An empty board shows the first pieces side by side, to be picked.
 * @type {(choices: Branch[]) => void}
 */
const drawFirstMoves = (choices) => {
  /** @type {Step[]} */
  const places = choices.map((move, index) => [move.step?.[0] ?? "", 1.3 * (index % 4) - Math.floor(index / 4), 2 * Math.floor(index / 4)]);
  const offers = places.map(([piece, q, r], index) => {
    const { x, y } = board.centre(q, r);
    const [offer, label] = [shape("g", { class: "offer" }), shape("text", { x, y: y + 46 })];
    label.textContent = choices[index].percent;
    offer.append(tile(piece, x, y, 1), label);
    offer.addEventListener("click", () => follow([choices[index]]));
    return offer;
  });
  board.draw([], [], places, offers);
};

/** @type {(line: Branch[], choices: Branch[]) => void} */
const showRemarks = (line, choices) => {
  const arrival = trail.at(-1);
  const { games, score } = arrival?.reached ?? (arrival ?? book.sides[side]).record;
  const scoring = score ? `, and ${book.scorer} scores ${score[0]} (${score[1]})` : "";
  const byThisMove = arrival?.reached ? ` Of those, ${arrival.record.games} came by ${arrival.text}, and the others by another move.` : "";
  byId("standing").textContent = `${games} ${games === "1" ? "game reaches" : "games reach"} this position${scoring}.${byThisMove}`;
  const unlisted = 1 - choices.reduce((sum, move) => sum + move.share, 0);
  const remarks = [
    arrival && !arrival.main ? "That move transposes to the line shown." : "",
    choices.length === 0 ? "This page goes no further." : "",
    choices.length > 0 && unlisted > 0.0005 ? `Rarer moves make up the other ${(100 * unlisted).toFixed(1)}%.` : "",
  ];
  byId("remark").textContent = remarks.join(" ").trim();
  const example = arrival?.page ? link(arrival.example, arrival.page) : arrival?.example;
  byId("example").replaceChildren(...(example ? ["Example game: ", example] : []));
  const after = [...book.after, ...line.map((move) => move.text)].filter(Boolean).join(";");
  const command = element("code", after ? `${book.command} --after '${after}'` : (book.command ?? ""));
  const isCut = book.command !== null && (choices.length === 0 || unlisted > 0.0005);
  byId("more").replaceChildren(...(isCut ? [book.needsFolder ? "For more, in the folder of the games: " : "For more: ", command] : []));
};

const show = () => {
  const here = trail.at(-1)?.to ?? 0;
  const line = lineTo(here);
  const choices = moves.filter((move) => move.from === here);
  const steps = [...book.setup, ...line.map((move) => move.step)];

  /** @type {(move?: Branch) => void} */
  const preview = (move) => {
    if (steps.length === 0) return;
    const marks = line.length > 0 ? lastMoveMarks(steps) : [];
    if (move?.step) marks.push(move.step, ["option", move.step[1], move.step[2]]);
    board.draw(steps, marks, choices.map((choice) => choice.step));
  };
  if (steps.length === 0) drawFirstMoves(choices);
  preview();

  byId("moves").replaceChildren(...choices.map((move) => moveRow(move, preview)));
  byId("line").replaceChildren(...line.map((move, index) => pressable(move.text, () => follow(line.slice(0, index + 1)))));
  button("start").disabled = button("back").disabled = trail.length === 0;
  for (const [index, choice] of sideButtons.entries()) choice.setAttribute("aria-current", String(index === side));
  showRemarks(line, choices);
};

/** @type {(clicked: Branch[], chosen?: number) => void} */
const follow = (clicked, chosen = side) => {
  [trail, side, moves] = [clicked, chosen, book.sides[chosen].moves];
  show();
  remember({ side: side || "", line: trail.map((move) => move.text).join(";") }, true);
};

const followAddress = () => {
  side = Number(address().get("side")) in book.sides ? Number(address().get("side")) : 0;
  [moves, trail] = [book.sides[side].moves, []];
  for (const text of address().get("line")?.split(";") ?? []) {
    const move = moves.find((move) => move.from === (trail.at(-1)?.to ?? 0) && move.text === text);
    if (!move) break;
    trail.push(move);
  }
  show();
};

const turns = { start: () => follow([]), back: () => follow(trail.slice(0, -1)) };
for (const [id, turn] of Object.entries(turns)) button(id).addEventListener("click", turn);
bindKeys({ Home: turns.start, ArrowLeft: turns.back, ArrowRight: () => byId("moves").querySelector("tr")?.click() });
for (const [index, choice] of sideButtons.entries()) choice.addEventListener("click", () => follow([], index));
addEventListener("hashchange", followAddress);
followAddress();
