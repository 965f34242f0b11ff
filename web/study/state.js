/** All that the page shows. Actions call `update`, and each view `watch`es the parts that it draws. */
import { Tree } from "../shared/tree.js";

/** @import {Analysis, BoardView, Hello, Place, PositionView, RepertoireRequest, Side, Task} from "../types" */
/** @import {Step} from "../shared/hive.js" */

/** @typedef {{steps: Step[], variant: string, side: Side, resting: string}} Arrangement A position that is being set up. */

/**
 * @typedef {object} Drill Plain data, which the browser's history can keep.
 * @property {string | RepertoireRequest} subject The player whose mistakes are drilled, or a repertoire.
 * @property {Task[]} tasks
 * @property {number} index
 * @property {Task[]} missed
 * @property {boolean} isRepeat Whether the round only repeats the missed tasks, which the schedule has noted.
 * @property {"open" | "judging" | "wrong" | "done" | "finished"} phase
 * @property {string} message
 * @property {"" | "good" | "bad"} tone
 * @property {string[]} line The moves that are shown after the task's position.
 */

const blank = new Tree({ start: "", setup: [], pieces: [], first_side: "white", nodes: [{ id: 0, text: "" }], end: 0 });

export const state = {
  /** @type {Hello} */
  hello: { run: 0, player: null, folder: "", first_game: null, variants: [], endings: [], facts: [] },
  /** @type {"analysis" | "sparring" | "drill" | "setup"} The page shows the parts with the class `in-MODE`. */
  mode: "analysis",
  /** @type {string | null} The id of the one that is open. */
  dialog: null,
  /** @type {BoardView | null} The game, as the server last sent it. */
  board: null,
  /** That of the board or, in a drill, the moves of the task. */
  tree: blank,
  node: blank.root,
  /** @type {Place | null} The way to the node. It is replaced only when the position is another. */
  place: null,
  /** @type {PositionView | null} It is missing until the server has answered. */
  position: null,
  /** @type {Analysis | null} */
  analysis: null,
  /** @type {Step | null} The move under the pointer, in a list. */
  previewed: null,
  hasEngine: true,
  showsPins: false,
  /** Whether a plain drag draws an arrow, as a finger needs it. */
  isDrawing: false,
  /** @type {number | null} The share of a review that is done, while it runs. */
  reviewed: null,
  /** @type {Drill | null} */
  drill: null,
  /** @type {Arrangement[]} The last is on the board, and the others are for undoing. */
  arrangements: [],
  /** Counts the changes to the list of games. */
  library: 0,
  /** The edits on their way, and the comments that wait to be sent. */
  sending: 0,
  waiting: 0,
  isLost: false,
  /** Why the disk refused the last edit. */
  diskError: "",
};

/** @type {{pick: () => unknown[], draw: () => unknown, drawn?: unknown[]}[]} */
const views = [];
let isRedrawing = false;

/**
 * Calls `draw` after the first update, and whenever one of the values of `pick` is another.
 * @type {(pick: () => unknown[], draw: () => unknown) => void}
 */
export const watch = (pick, draw) => void views.push({ pick, draw });

const staleView = () =>
  views.find(({ pick, drawn }) => pick().some((value, index) => !drawn || value !== drawn[index]));

/** @param {Partial<typeof state>} changes */
export const update = (changes) => {
  Object.assign(state, changes);
  if (isRedrawing) return;
  isRedrawing = true;
  try {
    for (let view = staleView(); view; view = staleView()) {
      view.drawn = view.pick();
      view.draw();
    }
  } finally {
    isRedrawing = false;
  }
};

/** Whether the user can change the game on the board. */
export const canEdit = () => state.mode === "analysis" && !state.isLost;
