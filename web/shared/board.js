/** The board of every page, in the elements that `drawing::live_board` makes. */
import { fitted, steered } from "./camera.js";
import { onClick } from "./controls.js";
import { byId, element, shape } from "./dom.js";
import { followPointers } from "./gestures.js";
import { around, cellOf, isAt, placesAfter, stacksOf, turned } from "./hive.js";
import { arrow, drawHand, hexagon, loneTile, placement, stack } from "./shapes.js";
import { capitalized } from "./words.js";

/** @import {Side} from "../types" */
/** @import {Gesture} from "./gestures.js" */
/** @import {Cell, Mark, Step} from "./hive.js" */
/** @import {Point} from "./shapes.js" */

/**
 * @typedef {object} Scene
 * @property {Step[]} steps
 * @property {Mark[]} [marks]
 * @property {[Cell, Cell][]} [arrows] Those that a person drew.
 * @property {[className: string, step: Step][]} [suggestions] Moves that are not made, the weightiest first.
 * @property {string[]} [pieces] All that are in play. Without them, no hands are shown.
 * @property {Partial<Record<Side, string>>} [names]
 * @property {Side} [toMove]
 * @property {Step[]} [frame] Further cells to keep in view.
 */

/** @type {Side[]} */
export const SIDES = ["white", "black"];

export class Board {
  canvas = byId("board");
  layers = { pieces: shape("g", {}), marks: shape("g", { class: "marks" }), input: shape("g", {}) };
  /** From one cell's centre to the next, across and down. */
  pitch = (byId("table").dataset.pitch ?? "").split(" ").map(Number);
  /** @type {Scene} */
  scene = { steps: [] };
  /** @type {Map<string, Step>} */
  places = new Map();
  /** In sixths of a circle. */
  turns = 0;
  camera = { x: 0, y: 0, scale: 0 };
  /** From the centre of the outermost piece to the edge of the view. */
  room = 36;
  /** Whether the user has chosen the view, which then no longer follows the hive. */
  isSteered = false;
  /** What the pieces and hands were last drawn from. */
  drawn = "";
  /** @type {string | undefined} A piece that was dragged to its cell, and so need not glide there. */
  dropped;
  /** @type {(down: PointerEvent) => Gesture | undefined} What a press does, unless it only shifts the table. */
  press = () => undefined;
  /** Hears that the pieces and the hands are drawn anew. */
  afterDrawing = () => {};

  constructor() {
    byId("hive").append(...Object.values(this.layers));
    new ResizeObserver(() => this.refit()).observe(byId("arena"));
    /** @type {(down: PointerEvent) => Gesture} */
    const press = (down) => ({ drag: (_, shift) => this.steer(1, shift), ...this.press(down) });
    followPointers(this.canvas, press, (factor, shift) => this.steer(factor, shift));
    for (const name of /** @type {const} */ (["pointermove", "pointerup"])) {
      this.canvas.addEventListener(name, (event) => this.listStack(this.cellAt(event)));
    }
    this.canvas.addEventListener("wheel", (event) => this.zoomByWheel(event), { passive: false });
    onClick({
      turn: () => this.turn(),
      swap: () => byId("table").classList.toggle("black-below"),
      "zoom-in": () => this.steer(1.25),
      "zoom-out": () => this.steer(0.8),
      "zoom-fit": () => this.refit(),
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.places;
    this.scene = scene;
    this.places = placesAfter(scene.steps);
    const drawn = JSON.stringify([[...this.places.values()], scene.pieces, this.turns]);
    // What is drawn already is left alone, so that a gliding piece is not disturbed.
    if (drawn !== this.drawn) this.drawPieces(before);
    this.drawn = drawn;
    this.drawMarks();
    for (const side of SIDES) {
      byId(`${side}-name`).textContent = scene.names?.[side] || capitalized(side);
      byId(`${side}-name`).classList.toggle("to-move", scene.toMove === side);
    }
    this.fit();
  }

  /** @param {Map<string, Step>} before */
  drawPieces(before) {
    const cells = stacksOf([...this.places.values()]).map((steps) => {
      const pieces = steps.map(([piece]) => piece);
      const names = { class: "cell", "data-cell": String(cellOf(steps[0])), "data-stack": pieces.join(" ") };
      return shape("g", names, ...stack(pieces, this.centreOf(steps[0])));
    });
    this.layers.pieces.replaceChildren(...cells);
    this.listStack(undefined);
    byId("table").classList.toggle("handless", !this.scene.pieces);
    const held = this.scene.pieces?.filter((piece) => !this.places.has(piece)) ?? [];
    for (const side of SIDES)
      drawHand(
        byId(`${side}-hand`),
        held.filter((piece) => piece[0] === side[0]),
      );
    const moved = [...before.values()].filter((place) => !isAt(this.places.get(place[0]) ?? place, cellOf(place)));
    if (moved.length === 1 && moved[0][0] !== this.dropped) this.glide(moved[0]);
    this.dropped = undefined;
    this.afterDrawing();
  }

  drawMarks() {
    const { marks = [], arrows = [], suggestions = [] } = this.scene;
    // Of the placements on one cell, only the first can be read.
    const legible = suggestions.filter(
      ([, step], rank) =>
        this.places.has(step[0]) || suggestions.findIndex(([, own]) => isAt(own, cellOf(step))) === rank,
    );
    const suggested = legible.reverse().map(([className, step]) => {
      const [origin, to] = [this.places.get(step[0]), this.centreOf(step)];
      return shape(
        "g",
        { class: `suggested ${className}` },
        origin ? arrow(this.centreOf(origin), to) : placement(step[0], to),
      );
    });
    const drawn = arrows.map(([from, to]) => shape("g", { class: "drawn" }, arrow(this.centre(from), this.centre(to))));
    this.layers.marks.replaceChildren(...this.hexagons(marks), ...suggested, ...drawn);
  }

  /** @param {Mark[]} marks */
  hexagons(marks) {
    return marks.map((mark) => hexagon(mark[0], this.centreOf(mark)));
  }

  /** Lets a piece that has been drawn glide in from the cell where it was. @param {Step} from */
  glide(from) {
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    const [start, end] = [from, this.places.get(from[0]) ?? from].map((step) => this.centreOf(step));
    const frames = { translate: [`${start.x - end.x}px ${start.y - end.y}px`, "0 0"] };
    this.tileOf(from[0])?.animate(frames, { duration: 160, easing: "ease-out" });
  }

  /** Lists the stack on a cell, from the top. @param {Cell | undefined} cell */
  listStack(cell) {
    const pieces = [...this.places.values()].filter((place) => isAt(place, cell)).reverse();
    // The list lies over the board, so it gives way while there are targets to tap.
    byId("stack").hidden = pieces.length < 2 || this.canvas.querySelector(".target") !== null;
    const row = (/** @type {Step} */ [piece]) => element("div", loneTile(piece), piece);
    byId("stack").replaceChildren(...(pieces.length < 2 ? [] : pieces.map(row)));
  }

  /** @param {string} piece */
  tileOf(piece) {
    return this.layers.pieces.querySelector(`[href="#${piece}"]`);
  }

  /** @param {Cell | undefined} cell */
  topAt(cell) {
    return [...this.places.values()].findLast((place) => isAt(place, cell))?.[0];
  }

  /** @type {(cell: Cell) => Point} */
  centre(cell) {
    const [q, r] = turned(cell, this.turns);
    return { x: this.pitch[0] * (q + r / 2), y: this.pitch[1] * r };
  }

  /** @param {Step | Mark} step */
  centreOf(step) {
    return this.centre(cellOf(step));
  }

  /**
   * The cell under a pointer, occupied or not. There is none outside the board.
   * @type {(event: MouseEvent) => Cell | undefined}
   */
  cellAt({ clientX, clientY }) {
    const { left, right, top, bottom } = this.canvas.getBoundingClientRect();
    if (clientX < left || clientX > right || clientY < top || clientY > bottom) return undefined;
    const toBoard = new DOMMatrix(getComputedStyle(byId("hive")).transform).inverse();
    const { x, y } = toBoard.transformPoint({ x: clientX - left, y: clientY - top });
    const row = Math.round(y / this.pitch[1]);
    const near = around(turned([Math.round(x / this.pitch[0] - row / 2), row], 6 - this.turns));
    const distance = (/** @type {Cell} */ cell) => Math.hypot(this.centre(cell).x - x, this.centre(cell).y - y);
    return near.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
  }

  /** @param {Side | null} side */
  seatBelow(side) {
    byId("table").classList.toggle("black-below", side === "black");
  }

  turn() {
    this.turns = (this.turns + 1) % 6;
    this.show(this.scene);
    this.refit();
  }

  fit() {
    const size = byId("arena").getBoundingClientRect();
    const points = [...this.places.values(), ...(this.scene.frame ?? [])].map((step) => this.centreOf(step));
    if (!this.isSteered) this.camera = fitted(this.camera, points, size, this.room);
    const { x, y, scale } = this.camera;
    byId("hive").style.transform =
      `translate(${size.width / 2 - x * scale}px, ${size.height / 2 - y * scale}px) scale(${scale})`;
    byId("hive").classList.toggle("steered", this.isSteered);
  }

  refit() {
    this.isSteered = false;
    this.camera = { ...this.camera, scale: 0 };
    this.fit();
  }

  /** @type {(factor: number, shift?: Point) => void} */
  steer(factor, shift = { x: 0, y: 0 }) {
    this.isSteered = true;
    this.camera = steered(this.camera, factor, shift);
    this.fit();
  }

  /** On a page that scrolls, the wheel zooms only with Ctrl, as a pinch on a touchpad sends it. @param {WheelEvent} event */
  zoomByWheel(event) {
    if (!event.ctrlKey && document.documentElement.scrollHeight > innerHeight) return;
    event.preventDefault();
    this.steer(event.deltaY < 0 ? 1.1 : 1 / 1.1);
  }
}
