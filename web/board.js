/** @typedef {[piece: string, q: number, r: number]} Step A piece, and the cell that it goes to. */
/** @typedef {[kind: string, q: number, r: number]} Mark The kind is a CSS class, or a piece to show faintly. */

/** The least width and height of the view, so that the first pieces are not drawn huge. */
const SMALLEST_VIEW = 260;
const VIEW_MARGIN = 38;

/**
 * Each piece's last step, in the order of those steps, so that a stack reads from the bottom.
 * @type {(steps: (Step | null)[]) => Map<string, Step>}
 */
const placesAfter = (steps) => {
  const places = new Map();
  for (const step of steps) {
    if (step === null) continue;
    places.delete(step[0]);
    places.set(step[0], step);
  }
  return places;
};

/**
 * Rings the piece of the last step, and the cell that it left.
 * @type {(steps: (Step | null)[]) => Mark[]}
 */
const lastMoveMarks = (steps) => {
  const last = steps.at(-1);
  if (!last) return [];
  const origin = placesAfter(steps.slice(0, -1)).get(last[0]);
  /** @type {Mark} */
  const ring = ["last", last[1], last[2]];
  return origin ? [["vacated", origin[1], origin[2]], ring] : [ring];
};

/** @type {(piece: string, x: number, y: number, scale: number) => SVGElement} */
const tile = (piece, x, y, scale) => shape("use", { href: `#${piece}`, transform: `translate(${x} ${y}) scale(${scale})` });

/**
 * The cell that an event happened on, as `q,r`.
 * @type {(event: Event) => string | undefined}
 */
const cellOf = (event) => /** @type {Element} */ (event.target).closest("[data-cell]")?.getAttribute("data-cell") ?? undefined;

/** Draws a hive in an element that `drawing::live_board` made. It knows no rule of the game. */
class Board {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.canvas = /** @type {SVGSVGElement} */ (root.querySelector("svg"));
    this.hive = /** @type {SVGElement} */ (root.querySelector("g"));
    this.stackList = /** @type {HTMLElement} */ (root.querySelector(".stack-list"));
    /** From one cell's centre to the next, across and down. */
    this.pitch = (root.dataset.pitch ?? "").split(" ").map(Number);
    this.canvas.addEventListener("pointerover", (event) => this.listStack(event));
    // On the root, so that it comes after whatever redraws the board.
    root.addEventListener("click", (event) => this.listStack(event));
  }

  /** @type {(q: number, r: number) => {x: number, y: number}} */
  centre(q, r) {
    return { x: this.pitch[0] * (q + r / 2), y: this.pitch[1] * r };
  }

  /**
   * Draws the board after these steps. The view also takes in the cells of `frame`, so that it need not
   * jump from move to move.
   * @type {(steps: (Step | null)[], marks: Mark[], frame: (Step | null)[], extras?: SVGElement[]) => void}
   */
  draw(steps, marks, frame, extras = []) {
    const places = [...placesAfter(steps).values()];
    /** @type {Map<string, Step[]>} */
    const stacks = new Map();
    for (const place of places) {
      const cell = `${place[1]},${place[2]}`;
      stacks.set(cell, [...(stacks.get(cell) ?? []), place]);
    }
    const cells = [...stacks.values()].map((stack) => this.stack(stack));
    this.hive.replaceChildren(...cells, ...marks.map((mark) => this.mark(mark)), ...extras);
    this.stackList.hidden = true;
    this.fit([...places, ...marks, ...frame].flatMap((step) => (step ? [this.centre(step[1], step[2])] : [])));
  }

  /** @type {(points: {x: number, y: number}[]) => void} */
  fit(points) {
    /** @type {(values: number[]) => number[]} */
    const startAndSize = (values) => {
      const least = values.length > 0 ? Math.min(...values) : 0;
      const most = values.length > 0 ? Math.max(...values) : 0;
      const size = Math.max(most - least + 2 * VIEW_MARGIN, SMALLEST_VIEW);
      return [(least + most - size) / 2, size];
    };
    const [left, width] = startAndSize(points.map((point) => point.x));
    const [top, height] = startAndSize(points.map((point) => point.y));
    this.canvas.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
  }

  /**
   * A stack stays within its cell: the top piece makes room for the queen, or for the piece beneath.
   * @type {(stack: Step[]) => SVGElement}
   */
  stack(stack) {
    const [, q, r] = stack[0];
    const { x, y } = this.centre(q, r);
    const pieces = stack.map(([piece]) => piece);
    const group = shape("g", { class: "cell", "data-cell": `${q},${r}`, "data-stack": pieces.join(" ") });
    const [top, ...covered] = pieces.reverse();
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
  }

  /** @type {(mark: Mark) => SVGElement} */
  mark([kind, q, r]) {
    const isPiece = /^[wb][A-Z]/.test(kind);
    if (isPiece) return shape("use", { href: `#${kind}`, class: "ghost", ...this.centre(q, r) });
    return shape("use", { href: "#hexagon", class: kind, "data-cell": `${q},${r}`, ...this.centre(q, r) });
  }

  /** @type {(from: Step, to: Step) => SVGElement} */
  arrow(from, to) {
    const start = this.centre(from[1], from[2]);
    const end = this.centre(to[1], to[2]);
    const length = Math.hypot(end.x - start.x, end.y - start.y) - 14;
    const angle = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
    const d = `M12-3H${length - 14}V-9L${length} 0 ${length - 14} 9V3H12Z`;
    return shape("path", { class: "arrow", d, transform: `translate(${start.x} ${start.y}) rotate(${angle})` });
  }

  /**
   * Lists the stack under the pointer, from the top.
   * @type {(event: Event) => void}
   */
  listStack(event) {
    const cell = this.hive.querySelector(`.cell[data-cell="${cellOf(event)}"]`);
    const pieces = cell?.getAttribute("data-stack")?.split(" ") ?? [];
    const rows = pieces.reverse().map((piece) => {
      const picture = shape("svg", { viewBox: "-28 -32 56 64" });
      picture.append(tile(piece, 0, 0, 1));
      return element("div", picture, piece);
    });
    // The list lies over the board, so it gives way while there are targets to tap.
    this.stackList.hidden = pieces.length < 2 || this.hive.querySelector(".target") !== null;
    this.stackList.replaceChildren(...rows);
  }

  /**
   * Draws the pieces that a side holds, in an SVG element beside the board.
   * @type {(hand: Element, pieces: string[]) => void}
   */
  drawHand(hand, pieces) {
    const width = this.pitch[0] + 1;
    const nothing = shape("text", { x: 0, y: 40 });
    nothing.textContent = "nothing in hand";
    const tiles = pieces.map((piece, index) => shape("use", { href: `#${piece}`, "data-piece": piece, x: width * (index + 0.5), y: 32 }));
    hand.setAttribute("viewBox", `0 0 ${width * Math.max(pieces.length, 7)} 64`);
    hand.replaceChildren(...(tiles.length > 0 ? tiles : [nothing]));
  }
}
