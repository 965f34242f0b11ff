/** The browser's history: Back and Forward go through the games and dialogs, and a reload keeps the place. */
import { addToHistory } from "../shared/dom.js";
import { ask, Refused } from "./api.js";
import { showBoard } from "./game.js";
import { state, watch } from "./state.js";

const entry = () => {
  const { board, node, dialog, mode, arrangements, hasEngine } = state;
  return {
    board: board?.id,
    node: mode === "drill" ? board?.tree.end : node.id,
    dialog,
    mode,
    arrangements,
    hasEngine,
  };
};

/** @type {ReturnType<typeof entry> | null} The entry that the page shows. There is none while one is restored. */
let current = null;

/** Shows what the browser's entry holds, or else an empty board. */
export const restore = async () => {
  /** @type {typeof current} */
  const wanted = history.state;
  current = null;
  const reopened =
    wanted?.board &&
    (await ask("open", { board: wanted.board }).catch((error) => error instanceof Refused || Promise.reject(error)));
  if (!wanted || typeof reopened !== "object") return showBoard(await ask("open", { start: "Base+MLP" }));
  const { node, dialog, mode, arrangements, hasEngine } = wanted;
  showBoard(reopened, (tree) => tree.nodes.get(node), {
    dialog,
    arrangements,
    hasEngine,
    ...(mode === "setup" && { mode }),
  });
};

watch(
  () => [...Object.values(entry()), current === null && state.board],
  () => {
    if (!state.board) return;
    const next = entry();
    const isEntered = next.mode !== current?.mode && ["drill", "setup"].includes(next.mode);
    const isJump =
      next.board !== current?.board || isEntered || (next.dialog !== null && next.dialog !== current?.dialog);
    addToHistory(next, "", current !== null && isJump);
    current = next;
  },
);
addEventListener("popstate", restore);
