import assert from "node:assert/strict";
import { test } from "node:test";
import { fitted, steered } from "../shared/camera.js";
import { around, placesAfter, sceneAfter, stacksOf, turned } from "../shared/hive.js";

const steps = [
  ["wB1", 1, 0],
  ["wQ", 0, 0],
  ["bQ", -1, 0],
  ["wB1", 0, 0],
];

test("a piece that climbs lies on top, and rings the cell that it left", () => {
  const stacks = stacksOf([...placesAfter(steps).values()]);
  assert.deepEqual(
    stacks.map((stack) => stack.map(([piece]) => piece)),
    [["wQ", "wB1"], ["bQ"]],
  );
  assert.deepEqual(sceneAfter(steps.slice(0, -1), [{ step: steps.at(-1) }]).marks, [
    ["vacated", 1, 0],
    ["last", 0, 0],
  ]);
});

test("a sixth of a turn leads from each neighbour to the next", () => {
  assert.deepEqual(
    [0, 1, 2, 3, 4, 5].map((sixths) => turned([1, 0], sixths)),
    around([0, 0]).slice(1),
  );
});

test("the view stays while the hive fits, and follows it when it leaves", () => {
  const size = { width: 600, height: 400 };
  const camera = fitted({ x: 0, y: 0, scale: 0 }, [{ x: 0, y: 0 }], size, 80);
  assert.equal(fitted(camera, [{ x: 54, y: 0 }], size, 80), camera);
  assert.equal(fitted(camera, [{ x: 900, y: 0 }], size, 80).x, 900);
});

test("zooming has limits, and a shift follows the finger", () => {
  assert.equal(steered({ x: 0, y: 0, scale: 1 }, 100, { x: 0, y: 0 }).scale, 6);
  assert.deepEqual(steered({ x: 0, y: 0, scale: 1 }, 2, { x: 10, y: -4 }), { x: -5, y: 2, scale: 2 });
});
