/** Finding and making elements. Text only ever becomes a text node. */

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** An input, a list or a button. @type {(id: string) => HTMLInputElement} */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * The tag may have classes, as in `td.figure`.
 * @type {(tag: string, ...children: (string | Node)[]) => HTMLElement}
 */
export const element = (tag, ...children) => {
  const [name, ...classes] = tag.split(".").filter(Boolean);
  const made = document.createElement(name);
  made.classList.add(...classes);
  made.append(...children);
  return made;
};

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (string | Node)[]) => SVGElement} */
export const shape = (tag, attributes, ...children) => {
  // Taken from the page, whose scripts then hold no address.
  const namespace = document.querySelector("svg")?.namespaceURI ?? null;
  const made = /** @type {SVGElement} */ (document.createElementNS(namespace, tag));
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
};

/** @type {(label: string, href: string) => HTMLElement} */
export const link = (label, href) => Object.assign(element("a", label), { href });

/** @type {(label: string, press: () => unknown, tag?: string) => HTMLElement} */
export const pressable = (label, press, tag = "button") =>
  Object.assign(element(tag, label), { type: "button", onclick: () => void press() });

/** @type {(texts: Record<string, string>) => void} */
export const setTexts = (texts) => {
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
};

/** @type {(states: Record<string, unknown>) => void} */
export const setShown = (states) => {
  for (const [id, isShown] of Object.entries(states)) byId(id).hidden = !isShown;
};

/** @type {(states: Record<string, unknown>) => void} */
export const setEnabled = (states) => {
  for (const [id, isEnabled] of Object.entries(states)) byId(id).toggleAttribute("disabled", !isEnabled);
};

/** @type {(states: Record<string, boolean>) => void} */
export const setPressed = (states) => {
  for (const [id, isPressed] of Object.entries(states)) byId(id).ariaPressed = String(isPressed);
};

/** Writes a status line, whose tone is `good`, `bad` or none. @type {(id: string, tone: string, ...parts: (string | Node)[]) => void} */
export const setStatus = (id, className, ...parts) => Object.assign(byId(id), { className }).replaceChildren(...parts);

export const address = () => new URLSearchParams(location.hash.slice(1));

/**
 * Keeps a place in the browser's history. A jump can be undone by Back; a mere step would only clutter that.
 * @type {(state: unknown, hash: string, isJump: boolean) => void}
 */
export const addToHistory = (state, hash, isJump) => {
  try {
    history[isJump ? "pushState" : "replaceState"](state, "", hash);
  } catch {
    // Some browsers refuse many changes in a short time.
  }
};

/** Keeps a place in the address. @type {(place: Record<string, string | number>, isJump: boolean) => void} */
export const remember = (place, isJump) => {
  const parts = Object.entries(place).filter(([, value]) => value !== "");
  const hash = `#${new URLSearchParams(parts.map(([key, value]) => [key, String(value)]))}`;
  if (hash !== location.hash) addToHistory(null, hash, isJump);
};
