/** A game against the engine. */
import { onClick, onSubmit } from "../shared/controls.js";
import { byId, field, setEnabled, setTexts } from "../shared/dom.js";
import { capitalized, today } from "../shared/words.js";
import { Job } from "./api.js";
import { rememberName } from "./drills.js";
import { accept, edit, open } from "./game.js";
import { reviewGame } from "./review.js";
import { state, watch } from "./state.js";

/** @import {Side} from "../types" */

/** A move that comes at once is hard to follow. */
const thinking = new Job(350);

const isPlaying = () => state.mode === "sparring" && !state.board?.result && !state.isLost;
export const isMyTurn = () => isPlaying() && state.tree.sideToMove(state.tree.end) === state.board?.sparring?.side;

const start = async () => {
  const start = (field("sparring-start").value && state.position?.string) || (state.board?.variant ?? "");
  const side = /** @type {Side} */ (field("my-side").value);
  const terms = { side, level: Number(field("level").value), seed: Math.floor(Math.random() * 2 ** 32) };
  await rememberName();
  await open({ sparring: { start, date: today(), terms } });
};

const draw = () => {
  const { board, tree, node } = state;
  if (state.mode !== "sparring" || !board?.sparring) return;
  const { side, level } = board.sparring;
  const turn = isMyTurn() ? `Your move, as ${capitalized(side)}.` : "The engine is thinking…";
  setTexts({
    "sparring-title": `Against level ${level}`,
    "sparring-status":
      board.result ??
      (node === tree.end ? turn : "You are looking at an earlier position. End leads back to the game."),
    "stop-sparring": board.result ? "Review the game" : "Stop and review",
  });
  byId("stop-sparring").className = board.result ? "primary" : "framed";
  setEnabled({
    resign: isPlaying(),
    "take-back": tree.mainLine.slice(0, -1).some((own) => tree.sideToMove(own) === side),
  });
};

watch(() => [state.node, state.mode, state.isLost], draw);
watch(
  () => [isPlaying() && !isMyTurn() && state.tree.end.id, state.board?.id],
  async () => {
    thinking.stop();
    if (state.board && isPlaying() && !isMyTurn()) accept(await thinking.ask("engine_move", state.board.id));
  },
);
onSubmit({ "sparring-form": start });
onClick({
  "take-back": () => edit("take_back"),
  resign: () => edit("resign"),
  "stop-sparring": () => edit("stop_sparring").then(reviewGame),
});
