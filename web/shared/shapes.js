/** The parts of a board, as SVG. */
import { shape } from "./dom.js";
import { grouped } from "./hive.js";

/** @typedef {{x: number, y: number}} Point */

const HEAP_WIDTH = 66;
const MOST_HEAPS = 8;

/** @type {(piece: string, at: Point, scale?: number) => SVGElement} */
export const tile = (piece, { x, y }, scale = 1) =>
  shape("use", { href: `#${piece}`, transform: `translate(${x} ${y}) scale(${scale})` });

/** A picture of one piece. @type {(piece: string) => SVGElement} */
export const loneTile = (piece) => shape("svg", { viewBox: "-28 -32 56 64" }, tile(piece, { x: 0, y: 0 }));

/** @type {(className: string, at: Point) => SVGElement} */
export const hexagon = (className, at) => shape("use", { href: "#hexagon", class: className, ...at });

/**
 * A stack stays within its cell: the top piece makes room for all that lie under it.
 * @type {(pieces: string[], at: Point) => SVGElement[]}
 */
export const stack = (pieces, { x, y }) => {
  const covered = pieces.slice(0, -1);
  if (covered.length === 0) return [tile(pieces[0], { x, y })];
  const scale = [0.5, 0.42, 0.38][covered.length - 1] ?? 0.3;
  const spread = Math.min(1.15, 3.3 / covered.length);
  const small = covered.map((piece, level) => {
    const angle = 2.35 + spread * (level - (covered.length - 1) / 2);
    return tile(piece, { x: x + 18 * Math.cos(angle), y: y + 18 * Math.sin(angle) }, scale);
  });
  const height = shape("text", { x: x - 16, y: y - 10, class: "height" }, String(pieces.length));
  return [hexagon("plinth", { x, y }), tile(pieces[covered.length], { x: x + 6, y: y - 7 }, 0.72), ...small, height];
};

/** One that ends where it starts is a ring. @type {(from: Point, to: Point) => SVGElement} */
export const arrow = (from, to) => {
  const length = Math.hypot(to.x - from.x, to.y - from.y) - 14;
  if (length < 0) return hexagon("ring", to);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const d = `M12-3H${length - 14}V-9L${length} 0 ${length - 14} 9V3H12Z`;
  return shape("path", { class: "arrow", d, transform: `translate(${from.x} ${from.y}) rotate(${angle})` });
};

/**
 * A piece that could be placed. It is only a name in a dashed ring, so nobody takes it for a tile.
 * @type {(piece: string, at: Point) => SVGElement}
 */
export const placement = (piece, at) =>
  shape("g", { class: "ghost" }, hexagon("", at), shape("text", { x: at.x, y: at.y + 5 }, `+${piece}`));

/**
 * Like pieces of a hand lie in one heap, with the next to be placed on top.
 * @type {(hand: Element, pieces: string[]) => void}
 */
export const drawHand = (hand, pieces) => {
  const heaps = grouped(pieces, (piece) => piece[1]);
  const drawn = heaps.flatMap((heap, index) => {
    const x = HEAP_WIDTH * (MOST_HEAPS - heaps.length + index) + 30;
    const count = shape("text", { class: "count", x: x + 21, y: 64 }, heap.length > 1 ? String(heap.length) : "");
    return [shape("g", { "data-piece": heap[0] }, tile(heap[0], { x, y: 33 }), hexagon("halo", { x, y: 33 })), count];
  });
  hand.setAttribute("viewBox", `0 0 ${HEAP_WIDTH * MOST_HEAPS} 66`);
  hand.replaceChildren(...drawn);
};
