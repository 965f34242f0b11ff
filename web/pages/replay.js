/** A page that replays a game and its side lines, and shows its review if it has one. */
import { Board } from "../shared/board.js";
import { onClick } from "../shared/controls.js";
import { address, byId, element, field, pressable, remember, setShown, setTexts } from "../shared/dom.js";
import { MoveList, marked } from "../shared/moves.js";
import { drawReview, moveGraphCursor, verdicts } from "../shared/review.js";
import { Tree } from "../shared/tree.js";
import { capitalized, joined } from "../shared/words.js";

/** @import {Replay} from "../types" */
/** @import {TreeNode} from "../shared/tree.js" */

/** A report has several games, each in a template. The address names the one that is shown. */
const game = address().get("game") ?? "";
const template = document.getElementById(`game-${game}`) ?? document.getElementById("game-1");
if (template instanceof HTMLTemplateElement) byId("example-game").append(template.content);

/** @type {Replay} */
const replay = JSON.parse(byId("replay").dataset.game ?? "");
const { review, fault, refused, names } = replay;
const tree = new Tree(replay.tree);
const board = new Board();
/** The first move of each side line. The address counts them from 1. */
const sideLines = [...tree.nodes.values()].filter(
  (node) => !tree.isInGame(node) && (node.before === tree.end || node.before?.children[0] !== node),
);

/** @param {TreeNode} node */
const sideLineOf = (node) => tree.path(node).findLast((own) => sideLines.includes(own));

/** @param {TreeNode} node */
const drawBoard = (node) => {
  const scene = tree.scene(node);
  const isEnd = node === tree.end;
  if (isEnd && fault) scene.marks = fault;
  else if (isEnd && replay.best) scene.suggestions = [["better", replay.best]];
  const frame = [...(scene.marks ?? []), ...(scene.suggestions ?? []).map(([, step]) => step)];
  board.show({ ...scene, names: { white: names[0], black: names[1] }, frame });
};

/** @param {TreeNode} node */
const drawNotes = (node) => {
  const { ply, before, step, is_throw } = node;
  const line = sideLineOf(node);
  const count = line ? `Side line, ply ${ply}` : `Ply ${ply} of ${tree.end.ply}`;
  const played =
    before && `${capitalized(tree.sideToMove(before))} ${is_throw ? `threw ${step?.[0]}:` : "played"} ${marked(node)}`;
  setTexts({
    status: played ? `${count}: ${played}` : count,
    chance: line ? "" : (replay.standings[ply] ?? ""),
    comment: joined(node.introduction, node.comment),
  });
  setShown({ ending: node === tree.end });
  byId("verdict").replaceChildren(...verdicts(tree, node, (from, [move]) => go(tree.find([move], from))));
  const choices = tree.alternatives(node).map((other) => pressable(`Try ${marked(other)}`, () => go(other)));
  const left = line?.before;
  if (left)
    choices.push(
      pressable(tree.isInGame(left) ? "Back to the game" : "Leave this line", () => go(tree.line(left)[1] ?? left)),
    );
  byId("choices").replaceChildren(...choices);
  field("position").value = node.position ?? "";
};

/** The move that an invalid record goes on with. */
const refusedEntry = () => {
  const entry = pressable(
    refused ?? "",
    () => go(tree.end),
    `button.struck.${tree.sideToMove(tree.end) === "white" ? "odd" : "even"}`,
  );
  entry.prepend(element("small", `${tree.end.ply + 1}.`));
  return entry;
};

/** @param {TreeNode} node */
const show = (node) => {
  drawBoard(node);
  drawNotes(node);
  list.show(tree, node, refused === null ? [] : [refusedEntry()]);
  field("slider").value = String(tree.plyInGame(node));
  if (review) moveGraphCursor(review, tree.plyInGame(node));
};

/** @param {TreeNode} node */
const go = (node, isJump = true) => {
  const line = sideLineOf(node);
  show(node);
  remember({ game, ply: node.ply, line: line ? sideLines.indexOf(line) + 1 : "" }, isJump);
};

const followAddress = () => {
  const named = address().get("game") ?? "";
  if (template && named && named !== game) {
    history.scrollRestoration = "manual";
    return location.reload();
  }
  const [line, ply] = ["line", "ply"].map((key) => Number.parseInt(address().get(key) ?? "", 10));
  const first = sideLines[line - 1];
  const nodes = first ? [...tree.path(first), ...tree.line(first).slice(1)] : tree.mainLine;
  show(nodes[Math.min(Math.max(Number.isNaN(ply) ? replay.ply : ply, 0), nodes.length - 1)]);
};

const list = new MoveList(go);
if (review) drawReview(review, tree, go);
onClick({
  copy: () => {
    // Where the browser refuses the clipboard, the string is at least selected.
    field("position").select();
    navigator.clipboard?.writeText(field("position").value).catch(() => {});
  },
});
byId("slider").addEventListener("input", () => go(tree.mainLine[Number(field("slider").value)], false));
addEventListener("hashchange", followAddress);
followAddress();
const showBoard = () => byId("example-game").scrollIntoView();
for (const link of document.querySelectorAll("a[href^='#game=']")) link.addEventListener("click", showBoard);
if (template && game) showBoard();
