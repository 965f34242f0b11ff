/** What the engine says: the verdict on a move, and the graph and turning points of a game. */
import { byId, element, pressable, shape } from "./dom.js";
import { gradeOf } from "./words.js";

/** @import {ReviewView} from "../types" */
/** @import {Tree, TreeNode} from "./tree.js" */

/** In a narrow window, the controls that lead to another position may lie a screen below the board. */
export const revealBoard = () => byId("table").scrollIntoView({ block: "nearest" });
document.addEventListener(
  "click",
  ({ target }) => {
    if (/** @type {Element} */ (target).closest("#graph, #turning-points button, #mistakes button")) revealBoard();
  },
  { capture: true },
);

/** A text in which no line breaks inside a move. @type {(text: string) => (string | HTMLElement)[]} */
export const withWholeMoves = (text) =>
  text
    .split(/(\b[wb][A-Z]\d? [-/\\]?[wb][A-Z]\d?[-/\\]?)/)
    .map((part, index) => (index % 2 ? element("span.move", part) : part));

/** @type {(node: TreeNode) => string} */
const judged = ({ ply, text, verdict }) => `${ply}. ${text}${verdict?.mark ?? ""}`;

/**
 * The verdicts on the mistake that follows a node, and on its own move. `follow` shows a better line.
 * @type {(tree: Tree, node: TreeNode, follow: (from: TreeNode, moves: string[]) => unknown) => HTMLElement[]}
 */
export const verdicts = (tree, node, follow) => {
  /** @type {(move: TreeNode | undefined, label: string) => HTMLElement[]} */
  const paragraph = (move, label) => {
    if (!move?.verdict) return [];
    const { mark, is_good, better, text } = move.verdict;
    const heading = element(`strong.${is_good ? "good" : gradeOf(mark)}`, judged(move));
    const button = pressable(better[0], () => follow(move.before ?? tree.root, better));
    button.dataset.key = "v";
    return [
      element(
        "p",
        label,
        heading,
        ...(better.length > 0 ? [" Better: ", button, "."] : []),
        " ",
        ...withWholeMoves(text),
      ),
    ];
  };
  const next = tree.mistakeAfter(node);
  return [
    ...paragraph(next, "Next comes "),
    ...(next && !node.verdict?.mark ? [] : paragraph(node, next ? "Before: " : "")),
  ];
};

/**
 * White's chances fill the graph from below, and a dot stands for a move that the engine has marked.
 * @type {(review: ReviewView, tree: Tree, go: (node: TreeNode) => unknown) => void}
 */
export const drawReview = ({ chances, turning_points }, { mainLine }, go) => {
  const graph = byId("graph");
  const plies = Math.max(chances.length - 1, 1);
  const down = chances.map((chance) => 100 - 100 * chance);
  const points = `0,100 ${down.map((y, x) => `${x},${y}`).join(" ")} ${plies},100`;
  const area = shape(
    "svg",
    { viewBox: `0 0 ${plies} 100`, preserveAspectRatio: "none" },
    shape("polygon", { class: "area", points }),
  );
  const mistakes = mainLine.slice(0, chances.length).filter(({ verdict }) => verdict?.mark);
  const dots = mistakes.map(({ ply, verdict }) =>
    shape("circle", {
      class: gradeOf(verdict?.mark),
      cx: `${(100 * ply) / plies}%`,
      cy: `${4 + 0.92 * down[ply]}%`,
      r: 4,
    }),
  );
  const middle = shape("line", { class: "rule", x1: 0, x2: "100%", y1: "50%", y2: "50%" });
  graph.replaceChildren(area, middle, shape("line", { class: "cursor", y1: 0, y2: "100%" }), ...dots);
  graph.onclick = ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    go(mainLine[Math.round(((clientX - left) / width) * plies)] ?? mainLine[0]);
  };
  const buttons = turning_points.map(({ ply, loss }) => {
    const label = `${judged(mainLine[ply])} −${Math.round(100 * loss)}`;
    return pressable(label, () => go(mainLine[ply - 1]), `button.${gradeOf(mainLine[ply].verdict?.mark)}`);
  });
  const heading = buttons.length > 0 ? "Turning points" : "No move lost five points or more.";
  byId("turning-points").replaceChildren(element("span.faint", heading), ...buttons);
};

/** @type {(review: ReviewView, ply: number) => void} */
export const moveGraphCursor = ({ chances }, ply) => {
  const share = Math.min(ply / Math.max(chances.length - 1, 1), 1);
  for (const end of ["x1", "x2"])
    byId("graph")
      .querySelector(".cursor")
      ?.setAttribute(end, `${100 * share}%`);
};
