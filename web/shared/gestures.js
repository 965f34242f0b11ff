/** What a mouse or fingers do on a board. */

/** @import {Point} from "./shapes.js" */

/**
 * @typedef {object} Gesture What follows the press of one pointer.
 * @property {(event: PointerEvent, shift: Point) => void} [drag]
 * @property {(event: PointerEvent, isDragged: boolean) => void} [release]
 * @property {() => void} [finish] It is called however the gesture ends.
 */

/** A pointer that moves by fewer pixels has only tapped. */
const LEAST_DRAG = 6;

/** @type {(from: PointerEvent, to: PointerEvent) => Point} */
const offset = (from, to) => ({ x: to.clientX - from.clientX, y: to.clientY - from.clientY });

/** @type {(from: PointerEvent, to: PointerEvent) => number} */
const distance = (from, to) => Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY);

/**
 * One pointer makes the gesture that `press` gives. A second finger ends that, and the two pinch.
 * @type {(surface: Element, press: (down: PointerEvent) => Gesture, pinch?: (factor: number, shift: Point) => void) => void}
 */
export const followPointers = (surface, press, pinch) => {
  /** @type {Map<number, PointerEvent>} Where each pointer last was. */
  const pointers = new Map();
  /** @type {Gesture} */
  let gesture = {};
  let isDragged = false;
  const finish = () => {
    gesture.finish?.();
    gesture = {};
  };
  const target = /** @type {HTMLElement} */ (surface);
  target.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, event);
    // The element under a finger may be drawn anew, and its events would be lost with it.
    target.setPointerCapture(event.pointerId);
    finish();
    isDragged = false;
    if (pointers.size === 1) gesture = press(event);
  });
  target.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last || (!isDragged && distance(last, event) < LEAST_DRAG)) return;
    isDragged = true;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    const { x, y } = offset(last, event);
    if (other) pinch?.(distance(other, event) / Math.max(distance(other, last), 1), { x: x / 2, y: y / 2 });
    else gesture.drag?.(event, { x, y });
  });
  for (const name of /** @type {const} */ (["pointerup", "pointercancel"])) {
    target.addEventListener(name, (event) => {
      const { release } = gesture;
      pointers.delete(event.pointerId);
      finish();
      if (name === "pointerup") release?.(event, isDragged);
    });
  }
};
