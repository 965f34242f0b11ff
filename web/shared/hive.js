/** Cells, and the pieces on them. No rule of the game is known here. */

/** @typedef {[q: number, r: number]} Cell */
/** @typedef {[piece: string, q: number, r: number]} Step A piece, and the cell that it goes to. */
/** @typedef {[className: string, q: number, r: number]} Mark A hexagon on a cell. */

/** @type {Cell[]} */
const NEIGHBOURS = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
  [1, -1],
];

/** @type {(step: Step | Mark) => Cell} */
export const cellOf = ([, q, r]) => [q, r];

/** @type {(step: Step, cell: Cell | undefined) => boolean} */
export const isAt = ([, q, r], cell) => q === cell?.[0] && r === cell[1];

/** A cell and its neighbours. @type {(cell: Cell) => Cell[]} */
export const around = ([q, r]) => [[q, r], ...NEIGHBOURS.map(([dq, dr]) => /** @type {Cell} */ ([q + dq, r + dr]))];

/** Clockwise about the origin. @type {(cell: Cell, sixths: number) => Cell} */
export const turned = ([q, r], sixths) => (sixths % 6 === 0 ? [q, r] : turned([0 - r, q + r], sixths - 1));

/**
 * Each piece's last step, in the order of those steps, so that a stack reads from the bottom.
 * @type {(steps: Step[]) => Map<string, Step>}
 */
export const placesAfter = (steps) => {
  const places = new Map();
  for (const step of steps) {
    places.delete(step[0]);
    places.set(step[0], step);
  }
  return places;
};

/** Groups values, in the order in which their keys first come. @type {<T>(values: T[], keyOf: (value: T) => string) => T[][]} */
export const grouped = (values, keyOf) =>
  [...new Set(values.map(keyOf))].map((key) => values.filter((value) => keyOf(value) === key));

/** Each from the bottom. @type {(places: Step[]) => Step[][]} */
export const stacksOf = (places) => grouped(places, (place) => String(cellOf(place)));

/** A pass has none. @type {(moves: ({step?: Step | null} | null)[]) => Step[]} */
export const stepsOf = (moves) => moves.flatMap((move) => (move?.step ? [move.step] : []));

/**
 * The board after some moves, with rings on the piece of the last one and on the cell that it left.
 * @type {(setup: Step[], moves: {step?: Step | null}[]) => {steps: Step[], marks: Mark[]}}
 */
export const sceneAfter = (setup, moves) => {
  const steps = [...setup, ...stepsOf(moves)];
  const last = moves.at(-1)?.step;
  const origin = last && placesAfter(steps.slice(0, -1)).get(last[0]);
  return { steps, marks: [...marksOn("vacated", [origin]), ...marksOn("last", [last])] };
};

/** @type {(className: string, steps: (Step | null | undefined)[]) => Mark[]} */
export const marksOn = (className, steps) => steps.filter((step) => !!step).map(([, q, r]) => [className, q, r]);
