/** Setting up a position. Any piece may go anywhere, and the server judges the result. */
import { onClick, onSubmit } from "../shared/controls.js";
import { byId, field, setEnabled, setStatus } from "../shared/dom.js";
import { around, cellOf, isAt, placesAfter, stacksOf } from "../shared/hive.js";
import { sentence } from "../shared/words.js";
import { Job, refused } from "./api.js";
import { edit, open } from "./game.js";
import { state, update, watch } from "./state.js";

/** @import {Side} from "../types" */
/** @import {Scene} from "../shared/board.js" */
/** @import {Cell, Step} from "../shared/hive.js" */
/** @import {Offer} from "../shared/picking.js" */
/** @import {Arrangement} from "./state.js" */

const checking = new Job();

const piecesInPlay = () =>
  state.hello.variants.find(([name]) => name === state.arrangements.at(-1)?.variant)?.[1] ?? [];

/** The pieces that the variant lacks are only hidden, so they come back with their variant. */
const placed = () => state.arrangements.at(-1)?.steps.filter(([piece]) => piecesInPlay().includes(piece)) ?? [];

/** Each change is a step to undo. @param {Partial<Arrangement>} changes */
const rearrange = (changes) => {
  const { arrangements } = state;
  update({ arrangements: [...arrangements, { ...arrangements[arrangements.length - 1], ...changes }] });
};

/** @param {Step[]} steps */
export const startSetup = (steps) => {
  const first = { steps, variant: field("new-variant").value, side: state.tree.sideToMove(state.node), resting: "" };
  update({ mode: "setup", dialog: null, arrangements: [first] });
};

/** @param {Step} step */
export const placePiece = (step) => rearrange({ steps: [...placesAfter([...placed(), step]).values()] });

/** @param {string | undefined} piece */
export const removePiece = (piece) => piece && rearrange({ steps: placed().filter(([name]) => name !== piece) });

/** @type {() => Scene} */
export const setupScene = () => ({ steps: placed(), pieces: piecesInPlay(), toMove: state.arrangements.at(-1)?.side });

/** A tap on another piece picks that one up, so a piece gets on top of it only by a drag. @type {() => Offer[]} */
export const setupOffers = () => {
  const steps = placed();
  const covered = stacksOf(steps).flatMap((stack) => stack.slice(0, -1).map(([piece]) => piece));
  const near = new Map(steps.flatMap((step) => around(cellOf(step))).map((cell) => [String(cell), cell]));
  /** @type {Cell[]} */
  const cells = near.size > 0 ? [...near.values()] : [[0, 0]];
  const free = piecesInPlay().filter((piece) => !covered.includes(piece));
  return free.flatMap((piece) =>
    cells.map((cell) => ({
      text: "",
      step: [piece, ...cell],
      throwers: [],
      needsDrag: steps.some((step) => isAt(step, cell)),
    })),
  );
};

/** Gives the position's string. */
const check = () => {
  const { variant, side } = state.arrangements[state.arrangements.length - 1];
  return checking.ask("setup", { variant, side, pieces: placed(), resting: field("setup-resting").value || null });
};

const drawForm = async () => {
  const arrangement = state.arrangements.at(-1);
  if (state.mode !== "setup" || !arrangement) return;
  const options = placed().map(([piece]) => new Option(piece, piece, false, piece === arrangement.resting));
  byId("setup-resting").replaceChildren(new Option("any", ""), ...options.sort((a, b) => a.text.localeCompare(b.text)));
  field("setup-variant").value = arrangement.variant;
  field("setup-side").value = arrangement.side;
  setEnabled({ "setup-undo": state.arrangements.length > 1, "setup-done": false });
  const refusal = await check().then(
    () => "",
    (error) => sentence(refused(error).error),
  );
  setStatus("setup-status", refusal ? "bad" : "good", refusal || "This position can be studied.");
  setEnabled({ "setup-done": !refusal });
};

watch(() => [state.mode === "setup" && state.arrangements], drawForm);
byId("setup").addEventListener("input", () => {
  const [variant, side, resting] = ["variant", "side", "resting"].map((name) => field(`setup-${name}`).value);
  rearrange({ variant, side: /** @type {Side} */ (side), resting });
});
onSubmit({
  setup: async () => {
    await open({ start: await check() }, undefined, { arrangements: [] });
    await edit("save");
  },
});
onClick({
  "setup-clear": () => rearrange({ steps: [] }),
  "setup-undo": () => update({ arrangements: state.arrangements.slice(0, -1) }),
  "setup-cancel": () => open({ board: state.board?.id ?? 0 }, (tree) => tree.nodes.get(state.node.id)),
});
