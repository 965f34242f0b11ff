import assert from "node:assert/strict";
import { test } from "node:test";
import { state, update, watch } from "../study/state.js";

test("a view is drawn when its part changes, also by another view", () => {
  const drawn = [];
  watch(
    () => [state.library],
    () => drawn.push(state.library),
  );
  watch(
    () => [state.showsPins],
    () => state.showsPins && update({ library: 7 }),
  );
  update({});
  update({ isDrawing: true });
  update({ showsPins: true });
  assert.deepEqual(drawn, [0, 7]);
});
