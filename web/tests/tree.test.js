import assert from "node:assert/strict";
import { test } from "node:test";
import { Tree } from "../shared/tree.js";

const verdict = (mark) => ({ mark, better_step: ["wQ", -1, 0] });
const nodes = [
  { id: 0, text: "" },
  { id: 1, parent: 0, text: "wS1", step: ["wS1", 0, 0] },
  { id: 2, parent: 1, text: "bS1 wS1-", step: ["bS1", 1, 0], marks: ["??"], verdict: verdict("?!") },
  { id: 3, parent: 2, text: "wA1 -wS1", step: ["wA1", -1, 0], marks: ["!"], verdict: verdict("??") },
  { id: 7, parent: 3, text: "pass" },
  { id: 5, parent: 1, text: "bG1 wS1-", step: ["bG1", 1, 0] },
];
const tree = new Tree({ start: "Base:w:", setup: [], pieces: [], first_side: "white", nodes, end: 3 });
const ids = (found) => found.map(({ id }) => id);

test("the game stops at its end, and what follows is a side line", () => {
  assert.deepEqual(ids(tree.mainLine), [0, 1, 2, 3]);
  assert.deepEqual(ids(tree.line(tree.root)), [0, 1, 2, 3]);
  assert.equal(tree.plyInGame(tree.nodes.get(7)), 3);
  assert.equal(tree.plyInGame(tree.nodes.get(5)), 1);
  assert.deepEqual(ids(tree.alternatives(tree.nodes.get(2))), [5]);
});

test("moves lead as far as the tree has them", () => {
  assert.equal(tree.find(["wS1", "bG1 wS1-", "wQ -wS1"]).id, 5);
  assert.deepEqual(tree.place(tree.nodes.get(5)), { start: "Base:w:", moves: ["wS1", "bG1 wS1-"] });
});

test("the next mistake is the engine's, whatever people have marked", () => {
  assert.equal(tree.nearestMistake(tree.root, 1).id, 2);
  assert.equal(tree.nearestMistake(tree.nodes.get(2), 1), undefined);
  assert.equal(tree.nearestMistake(tree.end, -1).id, 2);
});

test("a scene shows the better move before a mistake, and no last move after a pass", () => {
  assert.deepEqual(tree.scene(tree.nodes.get(2)).suggestions, [
    ["better", ["wQ", -1, 0]],
    ["worse", ["wA1", -1, 0]],
  ]);
  assert.deepEqual(tree.scene(tree.nodes.get(7)).marks, []);
  assert.equal(tree.scene(tree.end).toMove, "black");
});
