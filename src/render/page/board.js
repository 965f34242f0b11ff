/** @typedef {[piece: string, q: number, r: number]} Step */
/** @typedef {[kind: string, q: number, r: number]} Mark */

/** @type {(tag: string, attributes: Record<string, string | number>) => SVGElement} */
const shape = (tag, attributes) => {
  const element = /** @type {SVGElement} */ (document.createElementNS(byId("board").namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
};

/** @type {(q: number, r: number) => {x: number, y: number}} */
const centre = (q, r) => ({ x: 54 * (q + r / 2), y: 46.8 * r });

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

/** @type {(piece: string, x: number, y: number, scale: number) => SVGElement} */
const tile = (piece, x, y, scale) => shape("use", { href: `#${piece}`, transform: `translate(${x} ${y}) scale(${scale})` });

/**
 * A stack stays within its cell: the top piece makes room for the queen, or for the piece beneath.
 * @type {(stack: string[], q: number, r: number) => SVGElement}
 */
const drawStack = (stack, q, r) => {
  const { x, y } = centre(q, r);
  const group = shape("g", { class: "cell", "data-cell": `${q},${r}`, "data-stack": stack.join(" ") });
  const [top, ...covered] = [...stack].reverse();
  if (covered.length === 0) {
    group.append(tile(top, x, y, 1));
    return group;
  }
  const beneath = covered.find((piece) => piece[1] === "Q") ?? covered[0];
  const height = shape("text", { x: x - 16, y: y - 8, class: "height" });
  height.textContent = String(stack.length);
  group.append(shape("use", { href: "#hexagon", class: "plinth", x, y }), tile(top, x + 6, y - 6, 0.74));
  group.append(tile(beneath, x - 11, y + 13, 0.5), height);
  return group;
};

/**
 * Draws the board after these steps. A mark's kind is a class, or a piece to show faintly.
 * The view takes in the cells of `frame` too, so that it need not jump from move to move.
 * @type {(steps: (Step | null)[], marks: Mark[], frame: (Step | null)[], extras?: SVGElement[]) => void}
 */
const drawBoard = (steps, marks, frame, extras = []) => {
  const places = [...standing(steps).values()];
  /** @type {Map<string, Step[]>} */
  const stacks = new Map();
  for (const place of places) stacks.set(`${place[1]},${place[2]}`, [...(stacks.get(`${place[1]},${place[2]}`) ?? []), place]);
  const cells = [...stacks.values()].map((stack) => drawStack(stack.map(([piece]) => piece), stack[0][1], stack[0][2]));
  const signs = marks.map(([kind, q, r]) =>
    /^[wb][A-Z]/.test(kind)
      ? shape("use", { href: `#${kind}`, class: "ghost", ...centre(q, r) })
      : shape("use", { href: "#hexagon", class: kind, "data-cell": `${q},${r}`, ...centre(q, r) }),
  );
  byId("hive").replaceChildren(...cells, ...signs, ...extras);
  byId("stack").hidden = true;

  const points = [...places, ...marks, ...frame].flatMap((step) => (step ? [centre(step[1], step[2])] : []));
  if (points.length === 0) points.push(centre(0, 0));
  const [[left, width], [top, height]] = [points.map((p) => p.x), points.map((p) => p.y)].map((values) => {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const size = Math.max(most - least + 76, 260);
    return [(least + most - size) / 2, size];
  });
  byId("board").setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
};

/**
 * Rings the piece of the last step, and the cell that it left.
 * @type {(steps: (Step | null)[]) => Mark[]}
 */
const lastMarks = (steps) => {
  const last = steps.at(-1);
  if (!last) return [];
  const origin = standing(steps.slice(0, -1)).get(last[0]);
  /** @type {Mark} */
  const ring = ["last", last[1], last[2]];
  return origin ? [["vacated", origin[1], origin[2]], ring] : [ring];
};

/** @type {(event: Event) => string | undefined} */
const cellAt = (event) => /** @type {Element} */ (event.target).closest("[data-cell]")?.getAttribute("data-cell") ?? undefined;

/**
 * Lists the stack under the pointer, from the top.
 * @type {(event: Event) => void}
 */
const listStack = (event) => {
  const stack = byId("hive").querySelector(`.cell[data-cell="${cellAt(event)}"]`)?.getAttribute("data-stack")?.split(" ") ?? [];
  byId("stack").hidden = stack.length < 2;
  const rows = stack.reverse().map((piece) => {
    const picture = shape("svg", { viewBox: "-28 -32 56 64" });
    picture.append(tile(piece, 0, 0, 1));
    return element("div", picture, piece);
  });
  byId("stack").replaceChildren(...rows);
};
// On the way up, so that it comes after whatever redraws the board.
byId("board").addEventListener("pointerover", listStack);
byId("stack").parentElement?.addEventListener("click", listStack);

/** @type {(id: string, pieces: string[]) => void} */
const drawHand = (id, pieces) => {
  const nothing = shape("text", { x: 0, y: 40 });
  nothing.textContent = "nothing in hand";
  const tiles = pieces.map((piece, index) => shape("use", { href: `#${piece}`, "data-piece": piece, x: 28 + 55 * index, y: 32 }));
  byId(id).setAttribute("viewBox", `0 0 ${2 + 55 * Math.max(pieces.length, 7)} 64`);
  byId(id).replaceChildren(...(tiles.length > 0 ? tiles : [nothing]));
};
