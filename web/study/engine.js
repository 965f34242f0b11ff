/** The engine's lines, and its verdict on the move that the board shows. */
import { onClick, onKey } from "../shared/controls.js";
import { byId, element, pressable, setPressed, setShown, setTexts } from "../shared/dom.js";
import { previewing } from "../shared/explorer.js";
import { verdicts } from "../shared/review.js";
import { capitalized, counted } from "../shared/words.js";
import { Job } from "./api.js";
import { accept, follow, goTo } from "./game.js";
import { canEdit, state, update, watch } from "./state.js";

/** @import {EngineLine, Worth} from "../types" */
/** @import {TreeNode} from "../shared/tree.js" */

/** A search ends by itself, so that a page that is left open uses no processor. */
const SEARCH_SECONDS = { usual: 8, deeper: 60 };
/** The board, the lines and the explorer get the processor first. */
export const LESS_URGENT = 150;
const search = new Job();
const judging = new Job(LESS_URGENT);

/** It rests during a review, and while a dialog may need the processor. */
export const isEngineOn = () =>
  state.hasEngine && canEdit() && state.reviewed === null && state.dialog !== "practice-dialog";

/** A judged chance never reads as certain. @type {(worth: Worth) => string} */
export const odds = ({ chance, proof }) =>
  proof ? { white: "1-0", black: "0-1" }[proof[0]] : `${Math.min(Math.max(Math.round(100 * chance), 1), 99)}%`;

/** @param {number} seconds */
const analyse = async (seconds) => {
  search.stop();
  setShown({ deeper: false, depth: true });
  if (!isEngineOn() || document.hidden || !state.place) return;
  const analysis = await search.ask("analyze", { place: state.place, seconds }, (analysis) => update({ analysis }));
  update({ analysis });
  const isOpen = analysis?.lines[0]?.worth.proof === null;
  setShown({ deeper: isOpen, depth: !isOpen });
};

/** A row that stays the same is kept, so that a click on it is not lost. @type {(line: EngineLine, index: number) => void} */
const drawLine = ({ worth, moves, first }, index) => {
  const old = byId("lines").children[index];
  const key = String(moves);
  if (old?.getAttribute("data-line") === key) return old.firstElementChild?.replaceChildren(odds(worth));
  const buttons = moves.map((text, last) => pressable(text, () => follow(moves.slice(0, last + 1))));
  const row = previewing(element("div", element("strong", odds(worth)), ...buttons), first?.step ?? null, (previewed) =>
    update({ previewed }),
  );
  row.dataset.line = key;
  if (old) old.replaceWith(row);
  else byId("lines").append(row);
};

const drawAnalysis = () => {
  const { analysis, position, hasEngine } = state;
  const lines = analysis?.lines ?? [];
  lines.forEach(drawLine);
  for (const surplus of [...byId("lines").children].slice(lines.length)) surplus.remove();
  const worth = lines[0]?.worth;
  const forced =
    worth?.proof && `${capitalized(worth.proof[0])} wins within ${counted(worth.proof[1], "ply", "plies")}`;
  const standing = position?.ending ? "The game is over" : (forced ?? (worth && `White ${odds(worth)}`));
  setTexts({ standing: standing ?? "", depth: worth ? `depth ${analysis?.depth}` : "" });
  setShown({ lines: hasEngine, gauge: hasEngine });
  setPressed({ "engine-switch": hasEngine });
  const chance = position?.ending?.[1] ?? worth?.chance;
  if (chance !== undefined) byId("gauge-fill").style.width = `${100 * chance}%`;
};

/** @type {(from: TreeNode, moves: string[]) => Promise<void>} */
const showBetter = async (from, moves) => {
  await follow(moves, from);
  goTo(state.tree.path(state.node)[from.ply + 1] ?? state.node);
};

const drawVerdict = () => {
  const { tree, node, position, mode } = state;
  const isBlank = tree.nodes.size === 1 && tree.view.setup.length === 0;
  const words = position?.ending?.[0] ?? (isBlank && "Take a piece from the hand to begin, or open one of the Games.");
  const judged = mode === "analysis" ? verdicts(tree, node, showBetter) : [];
  byId("verdict").replaceChildren(...(words ? [element("p.ending", words)] : []), ...judged);
};

/** However the board came to a move, it is judged once. */
const judgeMove = async () => {
  const { board, node } = state;
  judging.stop();
  if (board && isEngineOn() && node.before && !node.verdict)
    accept(await judging.ask("judge", { board: board.id, node: node.id }));
};

watch(
  () => [state.place, isEngineOn()],
  () => analyse(SEARCH_SECONDS.usual),
);
watch(() => [state.board?.id, state.node.id, isEngineOn()], judgeMove);
watch(() => [state.analysis, state.position, state.hasEngine], drawAnalysis);
watch(() => [state.node, state.position?.ending, state.mode], drawVerdict);
onClick({
  "engine-switch": () => update({ hasEngine: !state.hasEngine, analysis: null }),
  deeper: () => analyse(SEARCH_SECONDS.deeper),
});
onKey({ b: () => state.analysis?.lines[0] && follow(state.analysis.lines[0].moves.slice(0, 1)) });
document.addEventListener("visibilitychange", () => byId("deeper").hidden && analyse(SEARCH_SECONDS.usual));
