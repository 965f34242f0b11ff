/** A page on which puzzles are solved on the board. */
import { Board } from "../shared/board.js";
import { onClick, onKey } from "../shared/controls.js";
import { address, byId, pressable, remember, setEnabled, setStatus, setTexts } from "../shared/dom.js";
import { marksOn, sceneAfter } from "../shared/hive.js";
import { MoveInput } from "../shared/input.js";
import { movesOf, throwableBy } from "../shared/picking.js";
import { capitalized, counted } from "../shared/words.js";

/** @import {Choice, Puzzle, PuzzleTurn, Win} from "../types" */
/** @import {Step} from "../shared/hive.js" */

/** How long the board rests before the next move is made for the player, in milliseconds. */
const PAUSE = 550;
/** @type {Puzzle[]} */
const puzzles = JSON.parse(byId("trainer").dataset.puzzles ?? "");
const board = new Board();
const input = new MoveInput(board, (move) => attempt(move));

const state = {
  number: 0,
  /** @type {Choice[]} */
  played: [],
  /** @type {PuzzleTurn | null} There is none while it is not the player's turn. */
  turn: null,
  /** Whether a move of this puzzle was shown, and not found. */
  wasShown: false,
};
let timer = 0;

/** @type {(text: string, mood?: string) => void} */
const say = (text, mood = "") => setStatus("status", mood, text);

/** @param {Step | null} refused */
const draw = (refused = null) => {
  const { setup, pieces, side } = puzzles[state.number];
  const { steps, marks } = sceneAfter(setup, state.played);
  board.show({
    steps,
    marks: [...marks, ...marksOn("refused", [refused])],
    pieces,
    toMove: state.turn ? side : undefined,
    suggestions: refused ? [["worse", refused]] : [],
  });
  const others = state.turn?.others.map(([step, throwers]) => ({ text: "", step, throwers })) ?? [];
  input.offer([...(state.turn?.wins.map(({ line }) => line[0]) ?? []), ...others]);
  setTexts({ played: state.played.map(({ text }) => text).join("; ") });
  setEnabled({ hint: state.turn, solve: state.turn });
};

const showThemes = () => {
  const { themes } = puzzles[state.number];
  setTexts({ themes: themes && `Themes: ${themes}` });
};

/** @type {(turn: PuzzleTurn, status: string) => void} */
const offer = (turn, status) => {
  state.turn = turn;
  draw();
  say(status);
};

/** Plays the moves of a win one after another. @type {(win: Win, praise: string, ply?: number) => void} */
const playOut = (win, praise, ply = 0) => {
  state.turn = null;
  state.played.push(win.line[ply]);
  draw();
  if (ply + 1 < win.line.length) {
    say(praise, "good");
    timer = setTimeout(() => playOut(win, praise, ply + 1), PAUSE);
  } else if (win.next) {
    offer(win.next, `The defence is ${win.line[ply].text}. Go on.`);
  } else {
    if (state.wasShown) say("That was the answer. ");
    else say(win.is_slower ? "That wins too, but it is a slower win. " : "Solved. ", "good");
    if (state.number + 1 < puzzles.length) byId("status").append(pressable("On to the next", () => turnPage(1)));
    showThemes();
    setTexts({ source: puzzles[state.number].source });
  }
};

/** @param {Choice} move */
const attempt = ({ step }) => {
  const win = state.turn?.wins.find(({ line }) => String(line[0].step) === String(step));
  if (win) return playOut(win, win.is_slower ? "That wins too, but more slowly. Here is how." : "Right.");
  draw(step);
  say("That lets the quick win go. Try again.", "bad");
};

/** @param {number} wanted */
const begin = (wanted) => {
  clearTimeout(timer);
  const number = Math.max(0, Math.min(wanted, puzzles.length - 1));
  Object.assign(state, { number, played: [], wasShown: false });
  const { side, moves, turn } = puzzles[number];
  const name = capitalized(side);
  setTexts({
    task: `Puzzle ${number + 1} of ${puzzles.length}: ${name} wins in ${counted(moves, "move")}`,
    themes: "",
    source: "",
  });
  setEnabled({ previous: number > 0, next: number < puzzles.length - 1 });
  offer(turn, `${name} to move, and win in ${moves}.`);
  board.seatBelow(side);
  board.refit();
};

/** @param {number} by */
const turnPage = (by) => {
  begin(state.number + by);
  remember({ puzzle: state.number + 1 }, true);
};

/** @param {number} by */
const moveFocus = (by) => {
  const controls = /** @type {SVGElement[]} */ ([...byId("table").querySelectorAll("[tabindex]")]);
  const place = controls.indexOf(/** @type {SVGElement} */ (document.activeElement));
  controls.at((Math.max(place, by > 0 ? -1 : 0) + by) % controls.length)?.focus();
};

const followAddress = () => begin((Number.parseInt(address().get("puzzle") ?? "", 10) || 1) - 1);

input.afterSelecting = (wanted) => {
  const { selected, offers } = input;
  const thrown = throwableBy(offers, selected).join(", ");
  const question = movesOf(offers, selected).length > 0 ? `Where does ${selected} go?` : "";
  if (!selected) say(wanted ? `${wanted} cannot be played.` : "Your move.");
  else say(thrown ? `${question ? `${question} Or choose` : "Choose"} a piece for it to throw: ${thrown}.` : question);
};
onClick({
  hint: () => {
    input.select(state.turn?.wins[0].line[0].step?.[0]);
    showThemes();
  },
  solve: () => {
    const win = state.turn?.wins[0];
    state.wasShown = true;
    if (win) playOut(win, `The move is ${win.line[0].text}.`);
  },
  again: () => begin(state.number),
  previous: () => turnPage(-1),
  next: () => turnPage(1),
});
onKey({ ArrowDown: () => moveFocus(1), ArrowUp: () => moveFocus(-1) });
addEventListener("hashchange", followAddress);
followAddress();
