/** @typedef {{text: string, step: Step | null}} Ply */
/** @typedef {{line: Ply[], next: Drill | null, isSlower: boolean}} Win A move, and the defence or all that follows. */
/** @typedef {{wins: Win[], others: (Step | null)[], throws: Record<string, string[]>}} Drill `throws` has the pieces that each thrower can throw. */

/**
 * @typedef {object} Puzzle
 * @property {string} side
 * @property {number} moves
 * @property {Step[]} setup
 * @property {string[]} pieces All that are in play.
 * @property {string} themes
 * @property {string} source
 * @property {Drill} drill
 */

/** @type {Puzzle[]} */
const puzzles = JSON.parse(byId("trainer").dataset.puzzles ?? "");
const board = new Board(byId("table"));
/** How long the board rests before the next move is made for the player, in milliseconds. */
const PAUSE = 550;

let number = 0;
/** @type {Ply[]} */
let played = [];
/** @type {Drill | null} There is none while it is not the player's turn. */
let drill = null;
/** @type {string | undefined} */
let chosen;
let timer = 0;
/** Whether the last move on the board was made by keyboard, so that the focus should follow. */
let usesKeys = false;
/** Whether a move of this puzzle was shown, and not found. */
let wasShown = false;

const steps = () => [...puzzles[number].setup, ...played.map((ply) => ply.step)];

/** @type {() => Step[]} */
const legalSteps = () => [...(drill?.wins.map((win) => win.line[0].step) ?? []), ...(drill?.others ?? [])].flatMap((step) => (step ? [step] : []));

/** The pieces that the chosen one can throw. */
const throwable = () => drill?.throws[chosen ?? ""] ?? [];

/** Makes the targets, or else the pieces that can be played, into buttons for the keyboard. */
const offerKeys = () => {
  const placed = placesAfter(steps());
  const playable = new Set([...legalSteps().map(([piece]) => piece), ...Object.keys(drill?.throws ?? {})]);
  /** @type {(control: Element | null, label: string) => void} */
  const offer = (control, label) => {
    for (const [name, value] of [["tabindex", "0"], ["role", "button"], ["aria-label", label]]) control?.setAttribute(name, value);
  };
  for (const target of board.hive.querySelectorAll(".target")) offer(target, `${chosen} to cell ${target.getAttribute("data-cell")}`);
  for (const piece of chosen ? throwable() : playable) {
    const place = placed.get(piece);
    offer(place ? board.hive.querySelector(`.cell[data-cell="${place[1]},${place[2]}"]`) : byId("hand").querySelector(`[data-piece="${piece}"]`), piece);
  }
  if (usesKeys && !(document.activeElement instanceof HTMLButtonElement)) keyControls()[0]?.focus();
};

const keyControls = () => /** @type {SVGElement[]} */ ([...byId("trainer").querySelectorAll("svg [tabindex]")]);

/** @type {(status: string, mood?: string, extra?: Mark[]) => void} */
const draw = (status, mood = "", extra = []) => {
  const puzzle = puzzles[number];
  const placed = placesAfter(steps());
  const origin = placed.get(chosen ?? "");
  /** @type {Mark[]} */
  const marks = [...(played.length > 0 ? lastMoveMarks(steps()) : []), ...extra];
  if (origin) marks.push(["chosen", origin[1], origin[2]]);
  // In order of place, as the order of the moves would give the answer away.
  const targets = legalSteps().filter(([piece]) => piece === chosen).sort((a, b) => a[2] - b[2] || a[1] - b[1]);
  for (const [, q, r] of targets) marks.push(["target", q, r]);
  for (const [piece, q, r] of placed.values()) {
    if (throwable().includes(piece)) marks.push(["option", q, r]);
  }
  /** @type {Step[]} */
  const rim = puzzle.setup.flatMap(([, q, r]) => [["", q + 1, r], ["", q - 1, r], ["", q, r + 1], ["", q, r - 1]]);
  board.draw(steps(), marks, rim);
  const held = puzzle.pieces.filter((piece) => !placed.has(piece));
  const isOwn = (/** @type {string} */ piece) => piece[0] === puzzle.side[0].toLowerCase();
  board.drawHand(byId("hand"), held.filter(isOwn));
  board.drawHand(byId("other-hand"), held.filter((piece) => !isOwn(piece)));
  byId("hand").querySelector(`[data-piece="${chosen}"]`)?.classList.add("lifted");
  byId("status").textContent = status;
  byId("status").className = mood;
  byId("played").textContent = played.map((ply) => ply.text).join("; ");
  button("hint").disabled = button("solve").disabled = drill === null;
  offerKeys();
};

const showThemes = () => {
  byId("themes").textContent = puzzles[number].themes ? `Themes: ${puzzles[number].themes}` : "";
};

/** @type {(next: Drill, status: string) => void} */
const offer = (next, status) => {
  drill = next;
  draw(status);
  if (legalSteps().length === 0) timer = setTimeout(() => playOut(next.wins[0], "You must pass."), PAUSE);
};

/**
 * Plays the moves of a win one after another.
 * @type {(win: Win, praise: string, ply?: number) => void}
 */
const playOut = (win, praise, ply = 0) => {
  [drill, chosen] = [null, undefined];
  played.push(win.line[ply]);
  if (ply + 1 < win.line.length) {
    draw(praise, "good");
    timer = setTimeout(() => playOut(win, praise, ply + 1), PAUSE);
  } else if (win.next) {
    offer(win.next, `The defence is ${win.line[ply].text}. Go on.`);
  } else {
    if (wasShown) draw("That was the answer. ");
    else draw(win.isSlower ? "That wins too, but it is a slower win. " : "Solved. ", "good");
    if (number + 1 < puzzles.length) byId("status").append(pressable("On to the next", () => turn(1)));
    showThemes();
    byId("source").textContent = puzzles[number].source;
  }
};

/** @type {(step: Step) => void} */
const attempt = (step) => {
  const win = drill?.wins.find(({ line }) => String(line[0].step) === String(step));
  if (win) return playOut(win, win.isSlower ? "That wins too, but more slowly. Here is how." : "Right.");
  chosen = undefined;
  draw("That lets the quick win go. Try again.", "bad", [step, ["refused", step[1], step[2]]]);
};

/** @type {(piece: string | undefined) => void} */
const choose = (piece) => {
  const canMove = legalSteps().some(([own]) => own === piece);
  const canThrow = (piece ?? "") in (drill?.throws ?? {});
  chosen = (canMove || canThrow) && piece !== chosen ? piece : undefined;
  if (!chosen) draw(piece && !canMove && !canThrow ? `${piece} cannot be played.` : "Your move.");
  else if (canThrow) draw(`${canMove ? `Where does ${chosen} go? Or choose` : "Choose"} a piece for it to throw: ${throwable().join(", ")}.`);
  else draw(`Where does ${chosen} go?`);
};

/** @type {(wanted: number) => void} */
const begin = (wanted) => {
  clearTimeout(timer);
  number = Math.max(0, Math.min(wanted, puzzles.length - 1));
  played = [];
  chosen = undefined;
  wasShown = false;
  const { side, moves } = puzzles[number];
  byId("task").textContent = `Puzzle ${number + 1} of ${puzzles.length}: ${side} wins in ${moves} ${moves === 1 ? "move" : "moves"}`;
  byId("themes").textContent = byId("source").textContent = "";
  button("previous").disabled = number === 0;
  button("next").disabled = number === puzzles.length - 1;
  offer(puzzles[number].drill, `${side} to move, and win in ${moves}.`);
};

board.canvas.addEventListener("click", (event) => {
  if (drill === null) return;
  const cell = cellOf(event);
  const step = legalSteps().find(([piece, q, r]) => piece === chosen && `${q},${r}` === cell);
  if (step) attempt(step);
  else choose([...placesAfter(steps()).values()].findLast(([, q, r]) => `${q},${r}` === cell)?.[0]);
});
byId("hand").addEventListener("click", (event) => {
  const piece = /** @type {Element} */ (event.target).getAttribute("data-piece");
  if (drill === null || piece === null) return;
  // Of like pieces in hand, only the lowest number is played.
  choose(puzzles[number].pieces.find((other) => other.startsWith(piece.slice(0, 2)) && !placesAfter(steps()).has(other)));
});

/** @type {(by: number) => void} */
const turn = (by) => {
  begin(number + by);
  remember({ puzzle: number + 1 }, true);
};
const actions = {
  hint: () => {
    chosen = undefined;
    choose(drill?.wins[0].line[0].step?.[0]);
    showThemes();
  },
  solve: () => {
    if (drill === null) return;
    wasShown = true;
    playOut(drill.wins[0], `The move is ${drill.wins[0].line[0].text}.`);
  },
  again: () => begin(number),
  previous: () => turn(-1),
  next: () => turn(1),
};
for (const [id, action] of Object.entries(actions)) button(id).addEventListener("click", action);
/** @type {(by: number) => void} */
const moveFocus = (by) => {
  const controls = keyControls();
  const place = controls.indexOf(/** @type {SVGElement} */ (document.activeElement));
  controls.at((Math.max(place, by > 0 ? -1 : 0) + by) % controls.length)?.focus();
};
bindKeys({
  ArrowLeft: actions.previous,
  ArrowRight: actions.next,
  ArrowDown: () => moveFocus(1),
  ArrowUp: () => moveFocus(-1),
  Escape: () => drill && choose(undefined),
  h: () => drill && actions.hint(),
});
byId("trainer").addEventListener("keydown", (event) => {
  if (!(event.target instanceof SVGElement) || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  usesKeys = true;
  event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
});
addEventListener("pointerdown", () => {
  usesKeys = false;
});
const followAddress = () => begin((Number.parseInt(address().get("puzzle") ?? "", 10) || 1) - 1);
addEventListener("hashchange", followAddress);
followAddress();
