/** @type {(id: string) => HTMLInputElement} */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(id: string) => HTMLDialogElement} */
const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @type {(className: string, tag: string, ...children: (string | Node)[]) => HTMLElement} */
const styled = (className, tag, ...children) => Object.assign(element(tag, ...children), { className });

/** @type {(id: string, action: () => unknown) => void} */
const onClick = (id, action) => byId(id).addEventListener("click", () => action());

/** @type {(id: string, action: () => unknown) => void} */
const onSubmit = (id, action) =>
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });

/** @type {(id: string) => boolean} */
const isPressed = (id) => byId(id).getAttribute("aria-pressed") === "true";

/** @type {(id: string, isOn: boolean) => void} */
const setPressed = (id, isOn) => byId(id).setAttribute("aria-pressed", String(isOn));

/** @type {(count: number, one: string, many?: string) => string} */
const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** @type {(text: string) => string} */
const capitalized = (text) => (/^[wb][A-Z]|^hivetool/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1));

/** @type {(text: string) => string} */
const sentence = (text) => capitalized(text) + (/[.?!]$/.test(text) ? "" : ".");

/**
 * A text in which no line breaks inside a move.
 * @type {(text: string) => (string | HTMLElement)[]}
 */
const withWholeMoves = (text) => text.split(/(\b[wb][A-Z]\d? [-/\\]?[wb][A-Z]\d?[-/\\]?)/).map((part, index) => (index % 2 ? styled("move", "span", part) : part));

/** @type {(milliseconds: number) => Promise<void>} */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

let noticeTimer = 0;

/**
 * Shows a message for as long as it takes to read, or until it is clicked.
 * @type {(text: string) => void}
 */
const notify = (text) => {
  const notice = byId("notice");
  notice.textContent = text;
  // Shown anew, it comes on top of an open dialog.
  notice.hidePopover();
  notice.showPopover();
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.hidePopover(), 2500 + 70 * text.length);
};

/** @type {(id: string) => void} */
const openDialog = (id) => {
  closeDialogs();
  dialog(id).showModal();
  emit(id);
};

const closeDialogs = () => {
  for (const open of document.querySelectorAll("dialog")) open.close();
};

/** @type {(name: string, content: Blob) => void} */
const download = (name, content) => {
  const href = URL.createObjectURL(content);
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
};

on("open", () => byId("notice").hidePopover());
onClick("notice", () => byId("notice").hidePopover());
for (const opener of document.querySelectorAll("[data-opens]")) {
  opener.addEventListener("click", () => openDialog(opener.getAttribute("data-opens") ?? ""));
}
for (const box of document.querySelectorAll("dialog")) {
  box.append(Object.assign(pressable("×", closeDialogs), { className: "close", ariaLabel: "Close" }));
  box.addEventListener("pointerdown", ({ clientX, clientY, target }) => {
    const { left, right, top, bottom } = box.getBoundingClientRect();
    if (target === box && (clientX < left || clientX > right || clientY < top || clientY > bottom)) box.close();
  });
}

// A call that fails needs no handler of its own: a refusal is shown, and a lost server has its banner.
addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason instanceof Refusal) notify(sentence(reason.message));
  if (reason instanceof Refusal || reason instanceof ServerGone || reason?.name === "AbortError") event.preventDefault();
});
