/** The review of the game on the board. */
import { SIDES } from "../shared/board.js";
import { onClick } from "../shared/controls.js";
import { byId, element, setEnabled, setShown } from "../shared/dom.js";
import { drawReview, moveGraphCursor, revealBoard } from "../shared/review.js";
import { capitalized, joined } from "../shared/words.js";
import { Job } from "./api.js";
import { accept, edit, goTo } from "./game.js";
import { canEdit, state, update, watch } from "./state.js";

const reviewing = new Job();

export const reviewGame = async () => {
  const { board, place } = state;
  if (!board || state.tree.end.ply === 0) return;
  update({ reviewed: 0 });
  const view = await reviewing
    .ask("review", board.id, (reviewed) => update({ reviewed }))
    .finally(() => update({ reviewed: null }));
  // Someone who has moved on in the meantime is left where they are.
  const isWaiting = state.place === place;
  accept(view, isWaiting ? view.focus : null);
  if (isWaiting) revealBoard();
};

const draw = () => {
  const { board, tree } = state;
  if (!board?.review || state.mode !== "analysis") return;
  drawReview(board.review, tree, goTo);
  const rows = board.review.sides.map(({ accuracy, grades }, index) => {
    const side = capitalized(SIDES[index]);
    const figures = [accuracy === null ? "-" : `${accuracy.toFixed(1)}%`, ...grades.map(String)];
    const name = joined(side, board.tags[side] && `(${board.tags[side]})`);
    return element("tr", element("td", name), ...figures.map((figure) => element("td.figure", figure)));
  });
  byId("accuracy").replaceChildren(...rows);
};

watch(() => [state.tree, state.mode], draw);
watch(
  () => [state.node, state.reviewed, canEdit()],
  () => {
    const { board, tree, node, reviewed } = state;
    const review = board?.review;
    const isRunning = reviewed !== null;
    setShown({
      "review-result": review,
      "review-progress": isRunning,
      "review-stop": isRunning,
      "review-keep": review && !isRunning,
      "review-start": !isRunning && review?.chances.length !== tree.mainLine.length,
    });
    setEnabled({ "review-start": canEdit() && tree.end.ply > 0, "review-keep": canEdit() });
    byId("review-progress").setAttribute("value", String(reviewed ?? 0));
    if (review) moveGraphCursor(review, tree.plyInGame(node));
  },
);
watch(
  () => [state.board?.id],
  () => reviewing.stop(),
);
onClick({ "review-start": reviewGame, "review-stop": () => reviewing.stop(), "review-keep": () => edit("add_review") });
