/** Opens and closes the dialogs, fills their lists, and writes the table of keys. */
import { byId, element, pressable } from "../shared/dom.js";
import { ask } from "./api.js";
import { state, update, watch } from "./state.js";

/** @type {Record<string, string>} */
const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→" };
const dialogs = [...document.querySelectorAll("dialog")];

/** Runs an action each time that a dialog opens. @type {(id: string, action: () => unknown) => void} */
export const onOpen = (id, action) =>
  watch(
    () => [state.dialog === id],
    () => state.dialog === id && action(),
  );

/**
 * A button that removes the thing in its row, and then offers to undo that.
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

/** @param {string} key */
const keyName = (key) =>
  KEY_NAMES[key] ?? key.replace(/\b[A-Z]$/, "Shift+$&").replace(/\b[a-z]$/, (letter) => letter.toUpperCase());

watch(
  () => [state.dialog],
  () => {
    for (const box of dialogs.filter(({ id }) => id !== state.dialog)) box.close();
    dialogs.find(({ id }) => id === state.dialog)?.showModal();
  },
);
watch(
  () => [state.hello.run],
  () => {
    const { variants, endings, facts } = state.hello;
    for (const list of document.querySelectorAll(".variants"))
      list.append(...variants.map(([name]) => new Option(name)));
    byId("filter-ending").append(...endings.map((name) => new Option(name)));
    byId("fact-names").textContent = facts.join(", ");
  },
);

for (const opener of document.querySelectorAll("[data-opens]")) {
  opener.addEventListener("click", () => update({ dialog: opener.getAttribute("data-opens") }));
}
for (const box of dialogs) {
  const closer = pressable("×", () => box.close(), "button.close");
  box.append(Object.assign(closer, { ariaLabel: "Close" }));
  box.addEventListener("close", () => !box.open && state.dialog === box.id && update({ dialog: null }));
  // At `pointerdown`, a finger's tap would go on to the button that lies behind.
  box.addEventListener("mousedown", ({ clientX, clientY, target, detail }) => {
    const { left, right, top, bottom } = box.getBoundingClientRect();
    const isOutside = target === box && (clientX < left || clientX > right || clientY < top || clientY > bottom);
    if (isOutside && detail < 2) box.close();
  });
}
for (const input of document.querySelectorAll("[list=players]")) {
  input.addEventListener("focus", async () => {
    byId("players").replaceChildren(...(await ask("players", null)).map((name) => new Option(name, name)));
  });
}
for (const control of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-key]"))) {
  const key = keyName(control.dataset.key?.split(" ")[0] ?? "");
  const meaning = control.title || (control.textContent ?? "");
  byId("keys").append(element("tr", element("td", key), element("td", meaning)));
  control.title = `${meaning} (${key})`;
}
