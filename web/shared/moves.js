/** The list of moves, and the buttons and keys that go through it. */
import { onClick, onKey } from "./controls.js";
import { byId, element, pressable, setEnabled } from "./dom.js";
import { asSpent, gradeOf, joined, onAClock } from "./words.js";

/** @import {Tree, TreeNode} from "./tree.js" */

/** A move with the marks that people gave it. @type {(node: TreeNode) => string} */
export const marked = ({ text, marks = [] }) =>
  text + (/^[!?]/.test(marks[0]) ? "" : " ".repeat(marks.length && 1)) + marks.join(" ");

/** @type {(text: string | undefined) => HTMLElement[]} */
const remark = (text) => (text ? [element("p", text)] : []);

/** The time spent on a move, and the mover's clock after it. @type {(node: TreeNode) => HTMLElement[]} */
const times = ({ spent, clock }) => {
  const parts = [
    ...(spent == null ? [] : [Object.assign(element("span", asSpent(spent)), { title: "Time spent" })]),
    ...(clock == null ? [] : [Object.assign(element("span.clock", onAClock(clock)), { title: "Time left" })]),
  ];
  return parts.length ? [element("span.times", ...parts)] : [];
};

export class MoveList {
  list = byId("plies");
  /** @type {Tree | undefined} */
  tree;
  /** @type {TreeNode | undefined} */
  node;
  /** What the list was last drawn from. */
  drawn = "";

  /** @param {(node: TreeNode, isJump: boolean) => unknown} go */
  constructor(go) {
    this.go = go;
    /** @type {(find: (tree: Tree, node: TreeNode) => TreeNode | undefined, isJump?: boolean) => () => void} */
    const walk =
      (find, isJump = false) =>
      () => {
        const found = this.tree && this.node && find(this.tree, this.node);
        if (found) go(found, isJump);
      };
    /** @type {(offset: number) => () => void} */
    const switchLine = (offset) =>
      walk((_, node) => node.before?.children[node.before.children.indexOf(node) + offset]);
    onClick({
      first: walk((tree) => tree.root, true),
      previous: walk((_, node) => node.before),
      next: walk((_, node) => node.children[0]),
      last: walk((tree, node) => tree.line(node === tree.end ? (node.children[0] ?? node) : node).at(-1), true),
      "previous-mistake": walk((tree, node) => tree.nearestMistake(node, -1), true),
      "next-mistake": walk((tree, node) => tree.nearestMistake(node, 1), true),
    });
    onKey({ ArrowUp: switchLine(-1), ArrowDown: switchLine(1) });
  }

  /** `closing` follows the last move of the game. @param {Tree} tree @param {TreeNode} node @param {HTMLElement[]} closing */
  show(tree, node, closing) {
    if (tree !== this.tree) this.draw(tree, closing);
    Object.assign(this, { tree, node });
    const { list } = this;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const entry = this.entry(node);
    entry?.setAttribute("aria-current", "true");
    // The list scrolls only to bring the move into view, so nothing shifts under the pointer.
    const [top, height] = [entry?.offsetTop ?? 0, entry?.offsetHeight ?? 0];
    if (top + height / 2 < list.scrollTop || top + height / 2 > list.scrollTop + list.clientHeight) {
      list.scrollTop = top - (list.clientHeight - height) / 2;
    }
    setEnabled({ first: node.before, previous: node.before, next: node.children[0], last: node.children[0] });
    setEnabled({ "previous-mistake": tree.nearestMistake(node, -1), "next-mistake": tree.nearestMistake(node, 1) });
  }

  /** @type {(node: TreeNode) => HTMLElement | null} */
  entry(node) {
    return this.list.querySelector(`[data-node="${node.id}"]`);
  }

  /** A list that stays the same is kept, so that a click on it is not lost. @param {Tree} tree @param {HTMLElement[]} closing */
  draw(tree, closing) {
    const beyond = tree.end.children.slice(0, 1).map((first) => this.sideLine(tree, first));
    const parts = element("div", ...this.line(tree, tree.mainLine), ...closing, ...beyond);
    const drawn = parts.innerHTML;
    if (drawn !== this.drawn) this.list.replaceChildren(...parts.children);
    this.drawn = drawn;
  }

  /** @type {(tree: Tree, first: TreeNode) => HTMLElement} */
  sideLine(tree, first) {
    const aside = element(first.is_engine_line ? "aside.engine" : "aside", ...this.line(tree, tree.line(first)));
    return Object.assign(aside, { title: first.is_engine_line ? "The engine's line" : "" });
  }

  /** @type {(tree: Tree, nodes: TreeNode[]) => HTMLElement[]} */
  line(tree, nodes) {
    return nodes.flatMap((node) => [
      ...remark(node.introduction),
      ...(node.before ? [this.button(tree, node)] : []),
      ...remark(node.comment),
      ...tree.alternatives(node).map((other) => this.sideLine(tree, other)),
    ]);
  }

  /** A person's mark is part of the move, and the engine's is a badge behind it. @type {(tree: Tree, node: TreeNode) => HTMLElement} */
  button(tree, node) {
    const { id, verdict } = node;
    const entry = pressable(marked(node), () => this.go(this.tree?.nodes.get(id) ?? node, true));
    entry.className = joined(tree.sideToMove(node) === "black" ? "odd" : "even", gradeOf(node.marks?.[0]));
    entry.dataset.node = String(id);
    entry.prepend(element("small", `${node.ply}.`));
    if (verdict?.mark)
      entry.append(
        Object.assign(element(`span.badge.${gradeOf(verdict.mark)}`, verdict.mark), { title: "The engine's mark" }),
      );
    if (node.is_throw) entry.append(element("em", "throw"));
    entry.append(...times(node));
    return entry;
  }
}
