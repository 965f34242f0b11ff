/** The room round the hive for the cells that a piece can go to. */
const ROOM = { x: 86, y: 82 };
/** The view is never narrower than this, so that the first pieces are not drawn huge. */
const CLOSEST_VIEW = 400;
const NEIGHBOURS = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];

/** @type {(q: number, r: number, sixths: number) => [number, number]} */
const turned = (q, r, sixths) => (sixths === 0 ? [q, r] : turned(-r, q + r, sixths - 1));

/** The board of all pages, with a view that can be turned, zoomed and shifted. */
class Stage extends Board {
  /** In sixths of a circle, clockwise. */
  turns = 0;
  /** The point in the middle, and the pixels for a unit. */
  camera = { x: 0, y: 0, scale: 0 };
  /** Whether the user has chosen the view, which then no longer follows the hive. */
  isSteered = false;
  /** @type {Step[]} */
  pieces = [];
  picture = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    super(root);
    new ResizeObserver(() => this.refit()).observe(root);
  }

  /** @type {(q: number, r: number) => {x: number, y: number}} */
  centre(q, r) {
    return super.centre(...turned(q, r, this.turns));
  }

  /**
   * What is drawn already is left alone, so that a gliding piece is not disturbed.
   * @type {(steps: (Step | null)[], marks: Mark[], extras: SVGElement[]) => void}
   */
  show(steps, marks, extras) {
    this.pieces = [...placesAfter(steps).values()];
    const picture = JSON.stringify([this.pieces, marks, this.turns]);
    if (picture === this.picture) return;
    this.picture = picture;
    this.draw(steps, marks, [], extras);
  }

  /** The rectangle that the hive needs. */
  extent() {
    const points = this.pieces.length > 0 ? this.pieces.map(([, q, r]) => this.centre(q, r)) : [{ x: 0, y: 0 }];
    const xs = points.map(({ x }) => x);
    const ys = points.map(({ y }) => y);
    const left = Math.min(...xs) - ROOM.x;
    const top = Math.min(...ys) - ROOM.y;
    const width = Math.max(...xs) + ROOM.x - left;
    const height = Math.max(...ys) + ROOM.y - top;
    return { x: left + width / 2, y: top + height / 2, width, height };
  }

  /** The view stays as it is while the hive fits and is not lost in it. */
  fit() {
    const { clientWidth, clientHeight } = this.root;
    const { x, y, width, height } = this.extent();
    const best = Math.min(clientWidth / width, clientHeight / height, Math.min(clientWidth, clientHeight) / CLOSEST_VIEW);
    const { scale } = this.camera;
    const fitsAcross = scale * (width + 2 * Math.abs(x - this.camera.x)) <= clientWidth;
    const fitsDown = scale * (height + 2 * Math.abs(y - this.camera.y)) <= clientHeight;
    if (!this.isSteered && !(fitsAcross && fitsDown && scale > 0.7 * best)) this.camera = { x, y, scale: 0.94 * best };
    this.aim();
  }

  refit() {
    this.isSteered = false;
    this.camera.scale = 0;
    this.fit();
  }

  aim() {
    const { x, y, scale } = this.camera;
    const left = this.root.clientWidth / 2 - x * scale;
    const top = this.root.clientHeight / 2 - y * scale;
    this.hive.style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
  }

  /** @param {number} factor */
  zoom(factor) {
    this.isSteered = true;
    this.camera.scale = Math.min(Math.max(this.camera.scale * factor, 0.2), 6);
    this.aim();
  }

  /** @type {(across: number, down: number) => void} */
  shift(across, down) {
    this.isSteered = true;
    this.camera.x -= across / this.camera.scale;
    this.camera.y -= down / this.camera.scale;
    this.aim();
  }

  /**
   * The cell under a pointer, occupied or not. There is none outside the board.
   * @type {(event: PointerEvent) => [number, number] | null}
   */
  cellAt({ clientX, clientY }) {
    const { left, right, top, bottom } = this.root.getBoundingClientRect();
    if (clientX < left || clientX > right || clientY < top || clientY > bottom) return null;
    const toBoard = /** @type {SVGGraphicsElement} */ (this.hive).getScreenCTM()?.inverse();
    const point = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    const row = Math.round(point.y / this.pitch[1]);
    const [q, r] = turned(Math.round(point.x / this.pitch[0] - row / 2), row, (6 - this.turns) % 6);
    /** @type {(cell: [number, number]) => number} */
    const distance = (cell) => Math.hypot(this.centre(...cell).x - point.x, this.centre(...cell).y - point.y);
    /** @type {[number, number][]} */
    const near = [[0, 0], ...NEIGHBOURS].map(([dq, dr]) => [q + dq, r + dr]);
    return near.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
  }

  /** @type {(cell: [number, number] | null) => string | undefined} */
  topAt(cell) {
    return this.pieces.findLast(([, q, r]) => q === cell?.[0] && r === cell[1])?.[0];
  }

  /** @type {(piece: string) => Step | undefined} */
  placeOf(piece) {
    return this.pieces.find(([name]) => name === piece);
  }

  /**
   * Lets a piece that has been drawn glide in from the cell where it was.
   * @type {(from: Step) => void}
   */
  glide(from) {
    const to = this.placeOf(from[0]);
    if (!to || matchMedia("(prefers-reduced-motion)").matches) return;
    const start = this.centre(from[1], from[2]);
    const end = this.centre(to[1], to[2]);
    const frames = { translate: [`${start.x - end.x}px ${start.y - end.y}px`, "0 0"] };
    this.hive.querySelector(`.cell [href="#${from[0]}"]`)?.animate(frames, { duration: 160, easing: "ease-out" });
  }

  /**
   * An arrow for a move or, for a piece from the hand, that piece faintly in its cell.
   * @type {(step: Step, className: string) => SVGElement}
   */
  suggestion(step, className) {
    const origin = this.placeOf(step[0]);
    const group = shape("g", { class: className, "pointer-events": "none" });
    group.append(...(origin ? [this.arrow(origin, step)] : [this.mark(step), this.mark(["better", step[1], step[2]])]));
    return group;
  }

  /**
   * Like pieces of a hand lie in one heap, with the next to be placed on top.
   * @type {(hand: Element, pieces: string[]) => void}
   */
  drawHand(hand, pieces) {
    const width = this.pitch[0] + 12;
    const heaps = [...new Set(pieces.map((piece) => piece[1]))].map((kind) => pieces.filter((piece) => piece[1] === kind));
    const drawn = heaps.flatMap((heap, index) => {
      const x = width * (8 - heaps.length + index) + 30;
      const count = shape("text", { class: "count", x: x + 21, y: 64 });
      count.textContent = heap.length > 1 ? String(heap.length) : "";
      return [shape("use", { href: `#${heap[0]}`, "data-piece": heap[0], x, y: 33 }), count];
    });
    hand.setAttribute("viewBox", `0 0 ${width * 8} 66`);
    hand.replaceChildren(...drawn);
  }
}
