/**
 * @typedef {object} Review
 * @property {{chance: number, verdict: Verdict | null}[]} positions Each with the verdict on the move made in it.
 * @property {number[]} turning_points
 * @property {number | null} main_turning_point
 * @property {{accuracy: number | null, grades: number[]}[]} sides
 */

const reviewing = new Job();
/** @type {{review: Review, moves: string[]} | null} It lasts while the main line begins with these moves. */
let reviewed = null;

/**
 * The nodes that the review covers, from the root.
 * @type {() => MoveNode[]}
 */
const reviewedNodes = () => {
  const nodes = session.tree.mainLine();
  const isCurrent = reviewed?.moves.every((text, index) => nodes[index + 1]?.text === text);
  return reviewed && isCurrent ? nodes.slice(0, reviewed.moves.length + 1) : [];
};

/** The ply of the game at which the board stands or, in a side line, the ply that it replaces. */
const plyInReview = () => {
  const nodes = reviewedNodes();
  return Math.min(session.node.path().find((node) => node !== nodes[node.ply])?.ply ?? session.node.ply, nodes.length - 1);
};

const showCursor = () => moveGraphCursor(Math.max(plyInReview(), 0), reviewed?.moves.length ?? 1);

/** @type {(side: Review["sides"][0], name: string) => HTMLElement} */
const accuracyRow = ({ accuracy, grades }, name) => {
  const figures = [accuracy === null ? "-" : `${accuracy.toFixed(1)}%`, ...grades.map(String)];
  return element("tr", element("td", name), ...figures.map((figure) => styled("figure", "td", figure)));
};

const showReview = () => {
  const nodes = reviewedNodes();
  const plies = session.tree.mainLine().length - 1;
  byId("review-result").hidden = byId("review-keep").hidden = nodes.length === 0;
  byId("review-start").hidden = nodes.length === plies + 1;
  button("review-start").disabled = plies === 0;
  if (!reviewed || nodes.length === 0) return;
  const { positions, turning_points, sides } = reviewed.review;
  const moves = nodes.slice(1);
  for (const node of moves) node.verdict = positions[node.ply - 1].verdict ?? undefined;
  const grades = moves.map((node) => gradeOfMark(node.verdict?.mark));
  drawGraph(byId("graph"), positions.map(({ chance }) => chance), grades, (ply) => goTo(nodes[ply]));
  showCursor();
  const points = turning_points.map((ply) => {
    const { text, verdict } = nodes[ply];
    const point = pressable(`${ply}. ${text}${verdict?.mark} −${Math.round(100 * (verdict?.loss ?? 0))}`, () => goTo(nodes[ply]));
    return Object.assign(point, { className: gradeOfMark(verdict?.mark) });
  });
  byId("turning-points").replaceChildren(styled("faint", "span", points.length > 0 ? "Turning points" : "No move lost five points or more."), ...points);
  const { white, black } = session.tree.header;
  byId("accuracy").replaceChildren(accuracyRow(sides[0], joined("White", white && `(${white})`)), accuracyRow(sides[1], joined("Black", black && `(${black})`)));
  emit("verdict");
};

/** @param {number | null} share */
const showReviewProgress = (share) => {
  byId("review-progress").hidden = share === null;
  byId("review-progress").setAttribute("value", String(share ?? 0));
  byId("review-start").textContent = share === null ? "Review the game" : "Stop";
};

/** Starts a review, or stops the one that is running. */
const reviewGame = async () => {
  if (!byId("review-progress").hidden) return reviewing.stop();
  const game = session.tree.document();
  if (!isAnalysing() || game.moves.length === 0) return;
  const before = session.node;
  stopEngine();
  showReviewProgress(0);
  /** @type {Review} */
  const review = await reviewing.ask("review", game, showReviewProgress).finally(() => showReviewProgress(null));
  reviewed = { review, moves: game.moves };
  showReview();
  // Someone who has moved on in the meantime is left where they are.
  if (session.node === before) goTo(reviewedNodes()[review.main_turning_point ?? -1] ?? before);
};

const keepReview = async () => {
  const { tree } = session;
  const { annotated } = await reviewing.ask("review", tree.document());
  edit(() => {
    const moves = session.node.moves();
    tree.read(annotated);
    return tree.find(moves);
  });
};

/** @param {1 | -1} direction */
const goToMistake = (direction) => {
  const mistakes = reviewedNodes().filter((node) => ["?", "??"].includes(node.verdict?.mark ?? ""));
  const ply = plyInReview();
  goTo(direction > 0 ? mistakes.find((node) => node.ply > ply) : mistakes.findLast((node) => node.ply < ply));
};

on("open", () => {
  reviewing.stop();
  reviewed = null;
});
on("tree", showReview);
on("depart", showCursor);
onClick("review-start", reviewGame);
onClick("review-keep", keepReview);
bindKeys({ r: reviewGame, n: () => goToMistake(1), p: () => goToMistake(-1) });
