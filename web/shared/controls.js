/**
 * Buttons and keys. A button names its keys in `data-key`. One with `data-repeats` may be pressed many
 * times in a row; for all others a double click or a held key is one action.
 */
import { byId } from "./dom.js";

/** @type {Record<string, () => unknown>} The keys that have no button. */
const otherKeys = {};

/** @type {(actions: Record<string, () => unknown>) => void} */
export const onClick = (actions) => {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", () => action());
};

/** @type {(actions: Record<string, () => unknown>) => void} */
export const onSubmit = (actions) => {
  for (const [id, action] of Object.entries(actions)) {
    byId(id).addEventListener("submit", (event) => {
      event.preventDefault();
      action();
    });
  }
};

/** @type {(actions: Record<string, () => unknown>) => void} */
export const onKey = (actions) => void Object.assign(otherKeys, actions);

/**
 * Whether an event belongs to a field or a dialog, and not to the board. The focus may be nowhere while
 * a dialog is open.
 * @type {(event: Event) => boolean}
 */
export const isElsewhere = ({ target }) =>
  document.querySelector("dialog[open]") !== null ||
  (target instanceof Element && target.closest("input:not([type=range], [readonly]), textarea, select") !== null);

/** Presses the button that a key belongs to. @param {KeyboardEvent} event */
export const pressKey = (event) => {
  const letter = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  const key = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + (event.key.length === 1 ? letter : event.key);
  const control = [...document.querySelectorAll("button")].find(
    (control) => control.dataset.key?.split(" ").includes(key) && control.getClientRects().length > 0,
  );
  if (event.altKey || !(control || key in otherKeys)) return;
  event.preventDefault();
  if (!control) otherKeys[key]();
  else if (!event.repeat || "repeats" in control.dataset) control.click();
};

document.addEventListener("keydown", (event) => isElsewhere(event) || pressKey(event));
document.addEventListener(
  "click",
  (event) => {
    const control = /** @type {Element} */ (event.target).closest("button, tr");
    if (event.detail < 2 || !control || control.hasAttribute("data-repeats")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
