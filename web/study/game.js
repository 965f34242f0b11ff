/** The game on the board: opening it, going through it, and sending its edits to the server. */
import { Tree } from "../shared/tree.js";
import { ask, Job, Refused } from "./api.js";
import { notify } from "./notice.js";
import { state, update, watch } from "./state.js";

/** @import {BoardView, Edit, Source} from "../types" */
/** @import {TreeNode} from "../shared/tree.js" */

const arrival = new Job();
/** Edits are sent one after another, in the order in which they were made. */
let lastEdit = Promise.resolve();
/** Settles once the moves of the position on the board are known. */
let arrived = Promise.resolve();

/** @type {(tree: Tree, node: TreeNode, changes?: Partial<typeof state>) => void} */
export const show = (tree, node, changes = {}) => {
  const place = tree.place(node);
  const isSame = JSON.stringify(place) === JSON.stringify(state.place);
  update({ tree, node, ...(isSame ? {} : { place, position: null, analysis: null, previewed: null }), ...changes });
};

/** @param {TreeNode} node */
export const goTo = (node) => show(state.tree, node);

/**
 * Puts a board of the server's on the page, at the node that `find` gives or else at its focus.
 * @type {(board: BoardView, find?: (tree: Tree) => TreeNode | undefined, changes?: Partial<typeof state>) => void}
 */
export const showBoard = (board, find, changes = {}) => {
  const tree = new Tree(board.tree);
  const node = find?.(tree) ?? tree.nodes.get(board.focus) ?? tree.root;
  show(tree, node, { board, mode: board.sparring ? "sparring" : "analysis", dialog: null, ...changes });
};

/** @type {(source: Source, find?: (tree: Tree) => TreeNode | undefined, changes?: Partial<typeof state>) => Promise<void>} */
export const open = async (source, find, changes) => {
  await lastEdit;
  showBoard(await ask("open", source), find, changes);
};

/** Asks what has become of the board. */
export const refresh = async () => state.board && accept(await ask("open", { board: state.board.id }));

/** Takes a new view of the board, unless the page has a later one or has moved on. @param {BoardView} view */
export const accept = (view, focus = view.focus) => {
  if (view.remarks.length > 0) notify(view.remarks.join("\n"));
  if (view.id !== state.board?.id) return;
  const board = view.revision > state.board.revision ? view : state.board;
  if (state.mode === "drill" || state.mode === "setup") return update({ board });
  const tree = board === view ? new Tree(view.tree) : state.tree;
  const kept = state.tree.path(state.node).findLast(({ id }) => tree.nodes.has(id));
  const node = tree.nodes.get(focus) ?? tree.nodes.get(kept?.id) ?? tree.root;
  show(tree, node, { board, mode: board.sparring ? "sparring" : "analysis" });
};

/** Sends an edit, and draws the answer. @param {Edit} edit */
export const edit = (edit, node = state.node.id, board = state.board?.id ?? 0) => {
  update({ sending: state.sending + 1 });
  const send = async () => {
    try {
      const view = await ask("edit", { board, node, edit });
      accept(view);
      update({ diskError: "" });
      return view;
    } catch (error) {
      if (error instanceof Refused && error.refusal.is_unsaved) update({ diskError: error.message });
      throw error;
    } finally {
      update({ sending: state.sending - 1 });
    }
  };
  const sent = lastEdit.then(send);
  lastEdit = sent.then(ignore, ignore);
  // A second promise, which fails in view of the page unless the caller handles it.
  return sent.then((view) => view);
};

const ignore = () => {};

/** Goes along some moves that the page has offered. @param {string[]} moves */
export const follow = async (moves, from = state.node) => {
  const known = state.tree.find(moves, from);
  if (known.ply === from.ply + moves.length) goTo(known);
  else await edit({ follow: moves }, from.id);
};

/** Settles once all edits are answered, and the moves of the position are known. */
export const settled = () => lastEdit.then(() => arrived);

watch(
  () => [state.place, state.isLost],
  () => {
    if (!state.place || state.position || state.isLost) return;
    const asked = arrival.ask("position", state.place).then((position) => update({ position }));
    arrived = asked.catch(ignore);
    return asked.then(ignore);
  },
);
