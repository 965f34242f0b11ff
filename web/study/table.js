/** The board: what it shows in each mode, and what becomes of a move or an arrow made on it. */
import { Board } from "../shared/board.js";
import { onClick } from "../shared/controls.js";
import { setEnabled, setPressed } from "../shared/dom.js";
import { marksOn, placesAfter, stepsOf } from "../shared/hive.js";
import { MoveInput } from "../shared/input.js";
import { revealBoard } from "../shared/review.js";
import { tryAnswer } from "./drills.js";
import { edit } from "./game.js";
import { placePiece, removePiece, setupOffers, setupScene, startSetup } from "./setup.js";
import { isMyTurn } from "./sparring.js";
import { canEdit, state, update, watch } from "./state.js";

/** @import {Scene} from "../shared/board.js" */
/** @import {Gesture} from "../shared/gestures.js" */
/** @import {Cell} from "../shared/hive.js" */

/** Makes a move, in any spelling. @param {string} text */
export const makeMove = (text) => (state.mode === "drill" ? tryAnswer(text) : edit({ play: text }));

export const board = new Board();
export const input = new MoveInput(board, ({ text, step }) =>
  state.mode === "setup" && step ? placePiece(step) : makeMove(text),
);

const canMove = () => {
  const { mode, drill, node, tree, isLost } = state;
  if (mode === "drill") return !isLost && drill?.phase === "open" && node === tree.end;
  return !isLost && (mode !== "sparring" || (node === tree.end && isMyTurn()));
};

/** @type {() => Scene} */
const gameScene = () => {
  const { tree, node, mode, position, analysis, previewed, showsPins } = state;
  const scene = tree.scene(node);
  const places = placesAfter(scene.steps);
  const pinned = (showsPins && position?.pinned.map((piece) => places.get(piece))) || [];
  const lines = stepsOf(analysis?.lines.map(({ first }) => first) ?? []);
  if (previewed) scene.suggestions = [["first", previewed]];
  else if (!scene.suggestions?.length)
    scene.suggestions = lines.map((step, rank) => [rank === 0 ? "first" : "second", step]);
  const tags = mode === "drill" ? undefined : state.board?.tags;
  return {
    ...scene,
    marks: [...marksOn("pinned", pinned), ...(scene.marks ?? [])],
    names: { white: tags?.White, black: tags?.Black },
  };
};

/** An arrow that is drawn a second time is rubbed out. @type {(from: Cell) => Gesture} */
const drawArrow = (from) => ({
  drag: (event) =>
    board.show({ ...board.scene, arrows: [...(state.node.arrows ?? []), [from, board.cellAt(event) ?? from]] }),
  finish: () => board.show(gameScene()),
  release: (event) => edit({ arrow: [from, board.cellAt(event) ?? from] }),
});

board.press = (down) => {
  const cell = board.cellAt(down);
  const isArrow = down.button === 2 || down.shiftKey || state.isDrawing;
  return cell && isArrow && canEdit() ? drawArrow(cell) : input.press(down);
};
board.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
input.discard = (piece) => state.mode === "setup" && removePiece(piece);

watch(
  () => [
    state.mode === "setup" ? state.arrangements : state.node,
    state.showsPins && state.position,
    state.analysis,
    state.previewed,
  ],
  () => board.show(state.mode === "setup" ? setupScene() : gameScene()),
);
watch(
  () => [state.mode === "setup" ? state.arrangements : canMove() && state.position],
  () => input.offer(state.mode === "setup" ? setupOffers() : (canMove() && state.position?.legal) || []),
);
// The user sits at the bottom.
watch(
  () => [state.mode === "drill" ? state.drill?.tasks[state.drill.index] : state.board?.id],
  () => {
    board.seatBelow(state.mode === "drill" ? state.tree.sideToMove(state.node) : (state.board?.my_side ?? null));
    board.refit();
  },
);
watch(
  () => [state.mode, state.showsPins, state.isDrawing, canEdit() && state.node],
  () => {
    document.body.dataset.mode = state.mode;
    setPressed({ pins: state.showsPins, draw: state.isDrawing });
    setEnabled({ draw: canEdit(), "clear-arrows": canEdit() && state.node.arrows });
  },
);
watch(() => [state.board?.id, state.mode, state.drill?.index], revealBoard);
onClick({
  pins: () => update({ showsPins: !state.showsPins }),
  draw: () => update({ isDrawing: !state.isDrawing }),
  "clear-arrows": () => edit("clear_arrows"),
  "setup-remove": () => removePiece(input.selected),
  "new-setup": () => startSetup([...board.places.values()]),
});
