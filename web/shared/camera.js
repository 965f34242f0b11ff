/** Which part of the table a board shows. */

/** @import {Point} from "./shapes.js" */
/** @typedef {{x: number, y: number, scale: number}} Camera The point in the middle, and the pixels for a unit. */
/** @typedef {{width: number, height: number}} Size */

/** The view is never narrower than this, so that the first pieces are not drawn huge. */
const CLOSEST_VIEW = 340;

/**
 * A camera that shows all points, with so much room round them. It stays as it is while they fit and are not lost in the view.
 * @type {(camera: Camera, points: Point[], size: Size, room: number) => Camera}
 */
export const fitted = (camera, points, { width, height }, room) => {
  const [[x, across], [y, down]] = /** @type {const} */ (["x", "y"]).map((axis) => {
    const values = points.length > 0 ? points.map((point) => point[axis]) : [0];
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return [(least + most) / 2, most - least + 2 * room];
  });
  const best = Math.min(width / across, height / down, Math.min(width, height) / CLOSEST_VIEW);
  const fitsAcross = camera.scale * (across + 2 * Math.abs(x - camera.x)) <= width;
  const fitsDown = camera.scale * (down + 2 * Math.abs(y - camera.y)) <= height;
  return fitsAcross && fitsDown && camera.scale > 0.7 * best ? camera : { x, y, scale: 0.96 * best };
};

/**
 * Zooms, and then shifts the table by so many pixels.
 * @type {(camera: Camera, factor: number, shift: Point) => Camera}
 */
export const steered = (camera, factor, shift) => {
  const scale = Math.min(Math.max(camera.scale * factor, 0.2), 6);
  return { x: camera.x - shift.x / scale, y: camera.y - shift.y / scale, scale };
};
