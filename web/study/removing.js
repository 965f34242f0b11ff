/** A button that removes the thing in its row, and then offers to undo that. */
import { element } from "../shared/dom.js";

/**
 * The row stays where it is, so a second click cannot hit another one. `remove` gives what undoes it.
 * @type {(label: string, remove: () => Promise<() => Promise<unknown>>) => HTMLElement}
 */
export const removeButton = (label, remove) => {
  const button = element("button.framed.remove", label);
  /** @type {() => Promise<unknown>} */
  let action = async () => {
    action = await remove();
    button.textContent = "Undo";
    button.closest("tr")?.classList.add("removed");
  };
  button.addEventListener("click", (event) => {
    event.stopPropagation();
    button.toggleAttribute("disabled", true);
    action().finally(() => button.toggleAttribute("disabled", false));
  });
  return button;
};
