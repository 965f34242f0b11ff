/**
 * @typedef {object} Ply
 * @property {string} text
 * @property {string} deed
 * @property {Step | null} step
 * @property {boolean} [throws]
 * @property {string} [marks]
 * @property {string} [comment]
 * @property {string} [position] The string of the position after it, in a review.
 * @property {number[]} [others] The side lines that replace it.
 */

/**
 * @typedef {object} Replay
 * @property {Step[]} setup The pieces before the first ply.
 * @property {{parent: number | null, start: number, comment: string, plies: Ply[]}[]} lines The main line first.
 * @property {({chance: number, words: string, better: Step | null} | null)[]} review For each position, if any.
 * @property {string[]} pieces All that are in play.
 * @property {Mark[] | null} fault What to mark on the last position, if the game is invalid.
 * @property {string} start The string of the first position.
 * @property {string | null} refused
 * @property {number} ply The one to show first.
 */

/** @type {Replay} */
const replay = JSON.parse(byId("replay").dataset.game ?? "");
const board = new Board(byId("table"));
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const positionField = /** @type {HTMLInputElement | null} */ (document.getElementById("position"));
const main = replay.lines[0].plies;
/** @type {Map<string, HTMLElement>} The button of each ply of each line. */
const entries = new Map();
let here = { line: 0, ply: 0 };

/**
 * The plies from the start of the game to the end of a line.
 * @type {(line: number) => Ply[]}
 */
const course = (line) => {
  const { parent, start, plies } = replay.lines[line];
  return parent === null ? plies : [...course(parent).slice(0, start), ...plies];
};

/** @type {(ply: Ply) => string} */
const marked = (ply) => ply.text + (/^[!?]/.test(ply.marks ?? "?") ? "" : " ") + (ply.marks ?? "");

/** @type {(ply: Ply) => string} */
const gradeOf = (ply) => gradeOfMark(ply.marks?.split(" ").at(-1));

/** @type {(plies: Ply[], ply: number) => void} */
const showBoard = (plies, ply) => {
  const steps = [...replay.setup, ...plies.map(({ step }) => step)];
  const played = steps.slice(0, replay.setup.length + ply);
  const fault = here.line === 0 && ply === main.length ? replay.fault : null;
  const marks = fault ? [...fault] : ply > 0 ? lastMoveMarks(played) : [];
  // After a marked move, the arrow shows what was better. In a lone position it shows what is best.
  const isLone = ply === main.length && !replay.review[ply - 1];
  const better = here.line === 0 && !fault ? replay.review[isLone ? ply : ply - 1]?.better : null;
  const origin = better && placesAfter(isLone ? played : played.slice(0, -1)).get(better[0]);
  // A piece from the hand is drawn faintly in its cell, unless the piece played stands there.
  const isTaken = [...placesAfter(played).values()].some(([, q, r]) => q === better?.[1] && r === better?.[2]);
  if (better && !origin && !isTaken) marks.push(better);
  if (better) marks.push(["better", better[1], better[2]]);
  // Framing the plies round this one keeps the view steady, even if the hive wanders far.
  const chapter = replay.setup.length + ply - (ply % 200);
  board.draw(played, marks, steps.slice(chapter, chapter + 200), better && origin ? [board.arrow(origin, better)] : []);
  const placed = placesAfter(played);
  for (const [id, letter] of [["white-hand", "w"], ["black-hand", "b"]]) {
    board.drawHand(byId(id), replay.pieces.filter((piece) => piece.startsWith(letter) && !placed.has(piece)));
  }
};

/** @type {(plies: Ply[], ply: number) => void} */
const showNotes = (plies, ply) => {
  const { parent, start, comment } = replay.lines[here.line];
  const last = plies[ply - 1];
  const count = parent === null ? `Ply ${ply} of ${plies.length}` : `Side line, ply ${ply}`;
  byId("status").textContent = last ? `${count}: ${last.deed}${marked(last).slice(last.text.length)}` : count;
  byId("chance").textContent = parent === null ? (replay.review[ply]?.words ?? "") : "";
  byId("comment").textContent = `${ply <= (parent === null ? 0 : start + 1) ? comment : ""} ${last?.comment ?? ""}`.trim();
  byId("ending").hidden = parent !== null || ply < main.length;
  const choices = (last?.others ?? []).map((other) => pressable(`Try ${marked(replay.lines[other].plies[0])}`, () => jump(other, ply)));
  if (parent !== null) choices.push(pressable(parent === 0 ? "Back to the game" : "Leave this line", () => jump(parent, start + 1)));
  byId("choices").replaceChildren(...choices);
  if (positionField) positionField.value = last?.position ?? replay.start;
};

/**
 * The list scrolls only to bring the move into view, so nothing shifts under the pointer.
 * @type {() => void}
 */
const showEntry = () => {
  const list = byId("plies");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = entries.get(`${here.line},${here.ply}`);
  current?.setAttribute("aria-current", "true");
  const [top, height] = [current?.offsetTop ?? 0, current?.offsetHeight ?? 0];
  const isHidden = top + height <= list.scrollTop + 4 || top >= list.scrollTop + list.clientHeight - 4;
  if (isHidden) list.scrollTop = top - (list.clientHeight - height) / 2;
};

/**
 * The ply of the game at which a place lies or, in a side line, the ply that its line replaces.
 * @type {(line: number, ply: number) => number}
 */
const plyInGame = (line, ply) => {
  const { parent, start } = replay.lines[line];
  return parent === null ? ply : plyInGame(parent, start + 1);
};

/** The plies marked ? or ??. In a game without any, those marked ?! stand in. */
const mistakes = ["mistake blunder", "dubious"]
  .map((grades) => main.flatMap((ply, index) => (grades.split(" ").includes(gradeOf(ply)) ? [index + 1] : [])))
  .find((plies) => plies.length > 0) ?? [];
const nextMistake = () => mistakes.find((ply) => ply > plyInGame(here.line, here.ply));
const previousMistake = () => mistakes.findLast((ply) => ply < plyInGame(here.line, here.ply));

/** @type {(line: number, wanted: number) => void} */
const show = (line, wanted) => {
  const { parent, start } = replay.lines[line];
  if (parent !== null && wanted <= start) return show(parent, wanted);
  const plies = course(line);
  const ply = Math.max(0, Math.min(wanted, plies.length));
  here = { line, ply };
  showBoard(plies, ply);
  showNotes(plies, ply);
  showEntry();
  slider.value = String(plyInGame(line, ply));
  moveGraphCursor(plyInGame(line, ply), main.length);
  button("first").disabled = button("previous").disabled = ply === 0;
  button("next").disabled = button("last").disabled = ply === plies.length;
  if (!document.getElementById("next-mistake")) return;
  button("next-mistake").disabled = nextMistake() === undefined;
  button("previous-mistake").disabled = previousMistake() === undefined;
};

/** @type {(line: number, ply: number, isJump?: boolean) => void} */
const jump = (line, ply, isJump = true) => {
  show(line, ply);
  remember({ ply: here.ply, line: here.line || "" }, isJump);
};

/** @type {(line: number) => HTMLElement[]} */
const listLine = (line) =>
  replay.lines[line].plies.flatMap((ply, index) => {
    const number = replay.lines[line].start + index + 1;
    const entry = pressable(marked(ply), () => jump(line, number));
    entry.prepend(element("small", `${number}.`));
    if (ply.throws) entry.append(element("em", "throw"));
    entry.className = `${gradeOf(ply)} ${number % 2 === 1 ? "odd" : "even"}`;
    entries.set(`${line},${number}`, entry);
    const asides = (ply.others ?? []).map((other) => element("aside", ...listLine(other)));
    return [entry, ...asides];
  });

const followAddress = () => {
  const [line, ply] = ["line", "ply"].map((key) => Number.parseInt(address().get(key) ?? "", 10));
  show(line in replay.lines ? line : 0, Number.isNaN(ply) ? replay.ply : ply);
};

byId("plies").append(...listLine(0));
if (replay.refused !== null) {
  const entry = pressable(replay.refused, () => jump(0, main.length));
  entry.prepend(element("small", `${main.length + 1}.`));
  entry.className = `struck ${main.length % 2 === 0 ? "odd" : "even"}`;
  byId("plies").append(entry);
}
const chances = replay.review.map((position) => position?.chance ?? 0.5);
if (main.length > 0 && replay.review[0]) drawGraph(byId("graph"), chances, main.map(gradeOf), (ply) => jump(0, ply));
else byId("graph").remove();
const moves = {
  first: () => jump(0, 0),
  previous: () => jump(here.line, here.ply - 1, false),
  next: () => jump(here.line, here.ply + 1, false),
  last: () => jump(here.line, Number.POSITIVE_INFINITY),
};
for (const [id, move] of Object.entries(moves)) button(id).addEventListener("click", move);
bindKeys({ Home: moves.first, ArrowLeft: moves.previous, ArrowRight: moves.next, End: moves.last });
for (const [id, key, find] of /** @type {const} */ ([["next-mistake", "n", nextMistake], ["previous-mistake", "p", previousMistake]])) {
  const go = () => {
    const ply = find();
    if (ply !== undefined) jump(0, ply);
  };
  document.getElementById(id)?.addEventListener("click", go);
  bindKeys({ [key]: go, [key.toUpperCase()]: go });
}
for (const point of document.querySelectorAll("#turning-points button")) {
  point.addEventListener("click", () => jump(0, Number(point.getAttribute("data-ply"))));
}
document.getElementById("copy")?.addEventListener("click", () => {
  // Where the browser refuses the clipboard, the string is at least selected.
  positionField?.select();
  navigator.clipboard?.writeText(positionField?.value ?? "").catch(() => {});
});
slider.addEventListener("input", () => jump(0, Number(slider.value), false));
addEventListener("hashchange", followAddress);
followAddress();
