import assert from "node:assert/strict";
import { test } from "node:test";
import { meaningsOfTap, readShortMove, usable } from "../shared/picking.js";

const climb = { text: "wM bA1", step: ["wM", 1, 0], throwers: [] };
const offers = [
  climb,
  { text: "bA1 -wM", step: ["bA1", -1, 0], throwers: ["wM", "wP"] },
  { text: "wA1 wM/", step: ["wA1", 1, -1], throwers: [] },
  { text: "wA2 /wM", step: ["wA2", -1, 1], throwers: [] },
];

test("a tap on a piece that can be climbed or thrown means either", () => {
  assert.deepEqual(meaningsOfTap(offers, "wM", [1, 0], "bA1"), { move: climb, thrown: "bA1" });
  assert.deepEqual(meaningsOfTap(offers, "wP", [1, 0], "bA1"), { move: undefined, thrown: "bA1" });
  assert.deepEqual(meaningsOfTap(offers, undefined, [1, 0], "bA1"), { move: undefined, thrown: undefined });
});

test("a move that needs a drag is not made by a tap", () => {
  assert.equal(meaningsOfTap([{ ...climb, needsDrag: true }], "wM", [1, 0], "bA1").move, undefined);
});

test("a pillbug that can only throw can be picked", () => {
  assert.deepEqual([...usable(offers)].sort(), ["bA1", "wA1", "wA2", "wM", "wP"]);
});

test("a short move names the piece in hand, unless it has a number", () => {
  const read = (text) => readShortMove(text, offers, "white", (piece) => piece !== "wA2");
  assert.deepEqual(read("a 3"), { piece: "wA2", target: 3 });
  assert.equal(read("A1").piece, "wA1");
  assert.equal(read("ba").piece, "bA1");
  assert.equal(read("q").piece, undefined);
  assert.equal(read("wA1 -bQ"), null);
});
