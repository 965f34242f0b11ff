import assert from "node:assert/strict";
import { test } from "node:test";
import { asSpent, onAClock } from "../shared/words.js";

test("a clock never shows more time than is left", () => {
  assert.deepEqual([0, 59.9, 297, 3897, 259_200].map(onAClock), ["0:00", "0:59", "4:57", "1:04:57", "3d"]);
});

test("the time spent has one unit", () => {
  assert.deepEqual([0.4, 7.8, 179, 200, 10_800, 200_000].map(asSpent), ["0.4s", "7s", "179s", "3m", "3h", "2d"]);
});
