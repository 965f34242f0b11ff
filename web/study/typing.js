/** A move that is typed. */
import { onKey, onSubmit, pressKey } from "../shared/controls.js";
import { field } from "../shared/dom.js";
import { readShortMove } from "../shared/picking.js";
import { settled } from "./game.js";
import { notify } from "./notice.js";
import { state, watch } from "./state.js";
import { board, input, makeMove } from "./table.js";

const typed = field("typed");

/** Selects the piece that the text names, if it is a short move. @param {string} text */
const selectTyped = (text) => {
  const short = readShortMove(text, input.offers, state.tree.sideToMove(state.node), (piece) =>
    board.places.has(piece),
  );
  input.select(short?.piece, true);
  return short;
};

/** Says whether the text has been dealt with. @param {string} text */
const play = async (text) => {
  await settled();
  if (input.offers.length === 0) return notify("No move can be made here.");
  const short = selectTyped(text);
  const targets = input.targets();
  const move = short ? targets[targets.length === 1 ? 0 : short.target - 1]?.text : text;
  if (move) return makeMove(move).then(() => true);
  notify(
    short?.piece
      ? `After the piece and a space, type the number of a target, from 1 to ${targets.length}.`
      : "That piece has no move here.",
  );
};

onSubmit({
  typing: async () => {
    const text = typed.value.trim();
    typed.value = "";
    let isPlayed = false;
    try {
      isPlayed = text === "" || (await play(text)) === true;
    } finally {
      if (!isPlayed) typed.value ||= text;
    }
  },
});
typed.addEventListener("input", () => selectTyped(typed.value));
watch(
  () => [state.position],
  () => typed.value && selectTyped(typed.value),
);
typed.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    typed.value = "";
    typed.blur();
  }
  // An empty field has no use for these keys.
  const isForBoard = /^(Arrow|Home|End|Escape)/.test(event.key) || event.ctrlKey || event.metaKey;
  if (typed.value === "" && isForBoard) pressKey(event);
});
onKey({ m: () => typed.focus() });
