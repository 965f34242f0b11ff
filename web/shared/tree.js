/** Finds the way in a tree that hivetool has sent. Nothing here changes it. */
import { sceneAfter } from "./hive.js";

/** @import {NodeView, Place, Side, TreeView} from "../types" */
/** @import {Scene} from "./board.js" */
/** @import {Step} from "./hive.js" */
/** @typedef {NodeView & {ply: number, before?: TreeNode, children: TreeNode[]}} TreeNode */

export class Tree {
  /** @type {Map<number | null | undefined, TreeNode>} */
  nodes = new Map();

  /** @param {TreeView} view */
  constructor(view) {
    this.view = view;
    for (const own of view.nodes) {
      const before = this.nodes.get(own.parent);
      const node = { ...own, before, ply: before ? before.ply + 1 : 0, children: [] };
      before?.children.push(node);
      this.nodes.set(own.id, node);
    }
    this.root = /** @type {TreeNode} */ (this.nodes.get(view.nodes[0].id));
    this.end = this.nodes.get(view.end) ?? this.root;
    /** With the root, so that a node's ply is its index. */
    this.mainLine = this.path(this.end);
  }

  /** From the root to a node. @param {TreeNode} last */
  path(last) {
    const nodes = [last];
    for (let node = last.before; node; node = node.before) nodes.push(node);
    return nodes.reverse();
  }

  /** A node and the rest of its line. @param {TreeNode} first */
  line(first) {
    const nodes = [first];
    for (let node = first; node !== this.end && node.children[0]; node = node.children[0]) nodes.push(node.children[0]);
    return nodes;
  }

  /** @param {TreeNode} node */
  isInGame(node) {
    return this.mainLine[node.ply] === node;
  }

  /** A node's own ply or, in a side line, the ply at which that leaves the game. @param {TreeNode} node */
  plyInGame(node) {
    return this.path(node).findLastIndex((own) => this.isInGame(own));
  }

  /** The side lines that replace a move, if it is the first choice. @param {TreeNode} node */
  alternatives(node) {
    return node.before?.children[0] === node ? node.before.children.slice(1) : [];
  }

  /** @type {(node: TreeNode) => Place} */
  place(node) {
    return {
      start: this.view.start,
      moves: this.path(node)
        .slice(1)
        .map(({ text }) => text),
    };
  }

  /** The node after as many of these moves as the tree has. @param {string[]} moves */
  find(moves, from = this.root) {
    let node = from;
    for (const text of moves) {
      const next = node.children.find((child) => child.text === text);
      if (!next) break;
      node = next;
    }
    return node;
  }

  /** @type {(node: TreeNode) => Side} */
  sideToMove(node) {
    return (node.ply % 2 === 0) === (this.view.first_side === "white") ? "white" : "black";
  }

  /** The move that follows a node, if the engine has marked it. @param {TreeNode} node */
  mistakeAfter(node) {
    return node.children[0]?.verdict?.mark ? node.children[0] : undefined;
  }

  /**
   * The position before the next or the previous move of the game that the engine marks `?` or `??`. In a
   * game without any, those marked `?!` stand in.
   * @param {TreeNode} node @param {1 | -1} direction
   */
  nearestMistake(node, direction) {
    const marked = this.mainLine.slice(0, -1).filter((own) => this.mistakeAfter(own));
    const grave = marked.filter((own) => own.children[0].verdict?.mark !== "?!");
    const [all, ply] = [grave.length > 0 ? grave : marked, this.plyInGame(node)];
    return direction > 0 ? all.find((own) => own.ply > ply) : all.findLast((own) => own.ply < ply);
  }

  /** Before a mistake, the better move is drawn beside the one that was played. @type {(node: TreeNode) => Scene} */
  scene(node) {
    const mistake = this.mistakeAfter(node);
    const moves = Object.entries({ better: mistake?.verdict?.better_step, worse: mistake?.step });
    return {
      ...sceneAfter(this.view.setup, this.path(node)),
      arrows: node.arrows,
      suggestions: moves.flatMap(([kind, step]) => (step ? [/** @type {[string, Step]} */ ([kind, step])] : [])),
      pieces: this.view.pieces,
      toMove: this.sideToMove(node),
    };
  }
}
