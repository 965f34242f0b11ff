/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLButtonElement} */
const button = (id) => /** @type {HTMLButtonElement} */ (byId(id));

/** @type {(tag: string, ...children: (string | Node)[]) => HTMLElement} */
const element = (tag, ...children) => {
  const parent = document.createElement(tag);
  parent.append(...children);
  return parent;
};

/** @type {(tag: string, attributes: Record<string, string | number>) => SVGElement} */
const shape = (tag, attributes) => {
  // Taken from the page, whose scripts then hold no address.
  const namespace = document.querySelector("svg")?.namespaceURI ?? null;
  const made = /** @type {SVGElement} */ (document.createElementNS(namespace, tag));
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
};

/** @type {(label: string, href: string) => HTMLElement} */
const link = (label, href) => Object.assign(element("a", label), { href });

/** @type {(label: string, press: () => void) => HTMLElement} */
const pressable = (label, press) => {
  const control = element("button", label);
  control.addEventListener("click", press);
  return control;
};

/** @type {() => URLSearchParams} */
const address = () => new URLSearchParams(location.hash.slice(1));

/**
 * Keeps the place in the address. A jump can be undone by Back; a mere step would only clutter that.
 * @type {(place: Record<string, string | number>, isJump: boolean) => void}
 */
const remember = (place, isJump) => {
  const parts = Object.entries(place).filter(([, value]) => value !== "");
  const hash = `#${new URLSearchParams(parts.map(([key, value]) => [key, String(value)]))}`;
  if (hash === location.hash) return;
  // Some browsers refuse many changes in a short time.
  try {
    history[isJump ? "pushState" : "replaceState"](null, "", hash);
  } catch {}
};

/**
 * Whether a key belongs to a field or a dialog, and not to the page.
 * @type {(event: Event) => boolean}
 */
const isTyping = (event) => event.target instanceof Element && event.target.closest("input:not([type=range], [readonly]), textarea, select, dialog[open]") !== null;

/** @type {(actions: Record<string, () => void>) => void} */
const bindKeys = (actions) => {
  document.addEventListener("keydown", (event) => {
    const action = actions[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey || isTyping(event)) return;
    event.preventDefault();
    action();
  });
};
