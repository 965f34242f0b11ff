/** @typedef {[piece: string, q: number, r: number]} Step */
/** @typedef {[kind: string, q: number, r: number]} Mark */

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLButtonElement} */
const button = (id) => /** @type {HTMLButtonElement} */ (byId(id));

/** @type {(tag: string, attributes: Record<string, string | number>) => SVGElement} */
const shape = (tag, attributes) => {
  const element = /** @type {SVGElement} */ (document.createElementNS(byId("board").namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
};

/** @type {(tag: string, ...children: (string | Node)[]) => HTMLElement} */
const element = (tag, ...children) => {
  const parent = document.createElement(tag);
  parent.append(...children);
  return parent;
};

/** @type {(q: number, r: number, level: number) => {x: number, y: number}} */
const centre = (q, r, level) => ({ x: 54 * (q + r / 2) + 5 * level, y: 46.8 * r - 5 * level });

/**
 * Each piece's last step, in the order of those steps, so that a stack reads from the bottom.
 * @type {(steps: (Step | null)[]) => Map<string, Step>}
 */
const standing = (steps) => {
  const places = new Map();
  for (const step of steps) {
    if (step === null) continue;
    places.delete(step[0]);
    places.set(step[0], step);
  }
  return places;
};

/**
 * Draws the board after these steps. A mark's kind is a class, or a piece to show faintly.
 * The view takes in the cells of `frame` too, so that it need not jump from move to move.
 * @type {(steps: (Step | null)[], marks: Mark[], frame: (Step | null)[]) => void}
 */
const drawBoard = (steps, marks, frame) => {
  /** @type {Map<string, number>} */
  const heights = new Map();
  const tiles = [...standing(steps).values()].map(([piece, q, r]) => {
    const level = heights.get(`${q},${r}`) ?? 0;
    heights.set(`${q},${r}`, level + 1);
    return { piece, level, cell: `${q},${r}`, ...centre(q, r, level) };
  });
  tiles.sort((a, b) => a.level - b.level);
  const signs = marks.map(([kind, q, r]) => {
    const height = heights.get(`${q},${r}`) ?? 0;
    return /^[wb][A-Z]/.test(kind)
      ? shape("use", { href: `#${kind}`, class: "ghost", ...centre(q, r, height) })
      : shape("use", { href: "#hexagon", class: kind, ...centre(q, r, Math.max(height - 1, 0)) });
  });
  const pieces = tiles.map(({ piece, x, y }) => shape("use", { href: `#${piece}`, class: "tile", x, y }));
  // A covered piece shows again, small, at the edge of its stack.
  const covered = tiles.filter(({ level, cell }) => level + 1 < (heights.get(cell) ?? 0));
  const badges = covered.map(({ piece, level, x, y }) =>
    shape("use", { href: `#${piece}`, transform: `translate(${x - 17 - 5 * level} ${y + 14 - 9 * level}) scale(0.4)` }),
  );
  byId("hive").replaceChildren(...pieces, ...signs, ...badges);

  const others = [...marks, ...frame].flatMap((step) => (step ? [centre(step[1], step[2], 0)] : []));
  const points = tiles.length + others.length > 0 ? [...tiles, ...others] : [centre(0, 0, 0)];
  const [[left, width], [top, height]] = [points.map((p) => p.x), points.map((p) => p.y)].map((values) => {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const size = Math.max(most - least + 90, 300);
    return [(least + most - size) / 2, size];
  });
  byId("board").setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
};

/** @type {(actions: Record<string, () => void>) => void} */
const bindKeys = (actions) => {
  document.addEventListener("keydown", (event) => {
    const action = actions[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
};
