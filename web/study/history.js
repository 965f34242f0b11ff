/** The browser's history: Back and Forward go through the games and dialogs, and a reload keeps the place and the drill. */
import { addToHistory } from "../shared/dom.js";
import { ask, refused } from "./api.js";
import { resumeDrill } from "./drills.js";
import { open, showBoard } from "./game.js";
import { state, watch } from "./state.js";

/** @import {Source} from "../types" */

const entry = () => {
  const { board, node, dialog, mode, arrangements, hasEngine, drill } = state;
  return { board: board?.id, node: node.id, dialog, mode, arrangements, hasEngine, drill };
};

/** @type {ReturnType<typeof entry> | null} The entry that the page shows. There is none while one is restored. */
let current = null;

/** @param {boolean} isJump */
const keepEntry = (isJump) => {
  current = entry();
  addToHistory(current, "", isJump);
};

/** @returns {Source} The only game of the inputs, or else an empty board. */
const firstBoard = () => {
  const game = state.hello.first_game;
  return game === null ? { start: "Base+MLP" } : { game };
};

/** Shows what an entry holds, or else the first board. @param {typeof current} wanted */
const showEntry = async (wanted) => {
  const board = wanted?.board && (await ask("open", { board: wanted.board }).catch(refused));
  if (!board || "error" in board) return open(firstBoard());
  const { node, dialog, mode, arrangements, hasEngine } = wanted;
  const changes = { board, dialog, arrangements, hasEngine };
  // An earlier entry has the drill as it was then, and its tasks must not count again.
  if (mode === "drill" && state.drill) return resumeDrill(state.drill, changes);
  showBoard(board, (tree) => (mode === "drill" ? tree.end : tree.nodes.get(node)), {
    ...changes,
    ...(mode === "setup" && { mode }),
  });
};

export const restore = () => {
  current = null;
  return showEntry(history.state).finally(() => keepEntry(false));
};

watch(
  () => Object.values(entry()),
  () => {
    if (!current) return;
    const { board, mode, dialog } = entry();
    keepEntry(board !== current.board || mode !== current.mode || (dialog !== null && dialog !== current.dialog));
  },
);
addEventListener("popstate", restore);
