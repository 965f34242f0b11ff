/** Rounds of tasks: the user's own mistakes, and the lines of a repertoire. */
import { onClick, onSubmit } from "../shared/controls.js";
import { byId, field, setShown, setTexts } from "../shared/dom.js";
import { withWholeMoves } from "../shared/review.js";
import { Tree } from "../shared/tree.js";
import { capitalized, counted, timeInWords } from "../shared/words.js";
import { ask, Job } from "./api.js";
import { onOpen } from "./dialogs.js";
import { goTo, open, show } from "./game.js";
import { state, update, watch } from "./state.js";

/** @import {RoundView, Side, Task} from "../types" */
/** @import {Drill} from "./state.js" */

/** The time to see one's own move before its refutation. */
const REFUTATION_DELAY = 700;
const drilling = new Job();
/** @type {WeakSet<Task>} Only the first try at a task counts. */
const tried = new WeakSet();

/**
 * Shows the drill's task, with some moves after its position. The board stands after the first of them.
 * @type {(drill: Drill, line?: string[]) => Promise<void>}
 */
const showTask = async (drill, line = []) => {
  const { place, ply } = drill.tasks[drill.index];
  const tree = new Tree(
    await drilling.ask("line", { start: place.start, moves: [...place.moves.slice(0, ply), ...line] }),
  );
  show(tree, tree.mainLine[ply + 1] ?? tree.end, { mode: "drill", dialog: null, drill });
};

/** @type {(drill: Drill, index: number) => Promise<void>} */
const startTask = (drill, index) => {
  const { tasks, missed } = drill;
  if (index < tasks.length) return showTask({ ...drill, index, phase: "open", message: "", tone: "" });
  const message = `${tasks.length - missed.length} of ${tasks.length} right at the first try.`;
  return showTask({ ...drill, phase: "finished", message, tone: "" });
};

/** Without a move, the answer is shown. @param {string | null} move */
export const tryAnswer = async (move) => {
  const { drill } = state;
  if (!drill || drill.phase === "judging") return;
  const task = drill.tasks[drill.index];
  update({ drill: { ...drill, phase: "judging", message: "Judging…", tone: "" } });
  const { is_right, text, line } = await drilling.ask("answer", { task, tried: move }).catch((error) => {
    if (state.drill?.phase === "judging") update({ drill });
    throw error;
  });
  const isFirst = !tried.has(task);
  tried.add(task);
  if (isFirst && !drill.isRepeat) ask("attempt", { task: task.id, game: task.game, solved: is_right });
  const missed = isFirst && !is_right ? [...drill.missed, task] : drill.missed;
  const isWrong = move !== null && !is_right;
  await showTask(
    {
      ...drill,
      missed,
      phase: isWrong ? "wrong" : "done",
      message: text,
      tone: is_right ? "good" : isWrong ? "bad" : "",
    },
    line,
  );
  const { node } = state;
  if (isWrong) setTimeout(() => state.node === node && goTo(node.children[0] ?? node), REFUTATION_DELAY);
};

/** @type {(find: (status: HTMLElement) => Promise<RoundView>, nothing: string) => Promise<void>} */
const startRound = async (find, nothing) => {
  const status = byId(state.dialog ? "practice-status" : "drill-status");
  const { tasks, next_due } = await find(status).finally(() => status.replaceChildren());
  if (tasks.length === 0)
    return status.replaceChildren(
      next_due ? `Nothing is due. The next task comes back on ${timeInWords(next_due)}.` : nothing,
    );
  const again = () => startRound(find, nothing);
  await startTask({ tasks, index: 0, missed: [], isRepeat: false, phase: "open", message: "", tone: "", again }, 0);
};

const goOn = () => {
  const { drill } = state;
  if (drill?.phase !== "finished") return drill && startTask(drill, drill.index + 1);
  if (drill.missed.length === 0) return drill.again();
  return startTask({ ...drill, tasks: drill.missed.map((task) => ({ ...task })), missed: [], isRepeat: true }, 0);
};

/** The name is kept in the data folder. */
export const rememberName = async () => {
  const player = field("my-name").value.trim() || null;
  if (player === state.hello.player) return;
  await ask("remember_name", player ?? "");
  update({ hello: { ...state.hello, player } });
};

const drillMistakes = async () => {
  if (!field("my-name").reportValidity()) return;
  await rememberName();
  const player = state.hello.player ?? "";
  await startRound(
    (status) =>
      drilling.ask("mistakes", player, (found) =>
        status.replaceChildren(`Reviewing your games: ${counted(found, "task")} so far…`),
      ),
    "The review marks none of your moves ? or ??.",
  );
};

const drillRepertoire = () => {
  const request = { study: field("repertoire").value, side: /** @type {Side} */ (field("repertoire-side").value) };
  return startRound(() => drilling.ask("repertoire", request), "That study has no move for this side.");
};

const draw = () => {
  const { drill, mode, tree } = state;
  setShown({ "drill-resume": drill && mode === "analysis" });
  if (!drill || mode !== "drill") return;
  const { tasks, index, phase, missed } = drill;
  const { title, game, place, ply } = tasks[index];
  const isOver = phase === "finished";
  const question = game ? `You played ${place.moves[ply]}: find a better move.` : "What does your repertoire play?";
  setTexts({
    "drill-title": isOver ? "The round is over" : `Task ${index + 1} of ${tasks.length}`,
    "drill-source": isOver ? "" : title,
    "drill-prompt": phase === "open" ? `${capitalized(tree.sideToMove(tree.mainLine[ply]))} to move. ${question}` : "",
    "drill-next": !isOver ? "Next task" : missed.length > 0 ? "Repeat the missed ones" : "Another round",
  });
  Object.assign(byId("drill-status"), { className: drill.tone }).replaceChildren(...withWholeMoves(drill.message));
  setShown({
    "drill-next": isOver || phase === "done",
    "drill-again": phase === "wrong",
    "drill-analyse": phase === "done",
  });
  setShown({ "drill-answer": phase === "open" || phase === "wrong" });
  if (phase !== "open" && phase !== "judging")
    byId(phase === "wrong" ? "drill-again" : "drill-next").focus({ preventScroll: true });
};

watch(() => [state.drill, state.mode], draw);
watch(
  () => [state.mode === "drill" || state.dialog === "practice-dialog"],
  () => drilling.stop(),
);
onOpen("practice-dialog", async () => {
  field("my-name").value = state.hello.player ?? "";
  byId("practice-status").replaceChildren();
  const studies = (await ask("studies", null)).filter(({ plies }) => plies);
  byId("repertoire").replaceChildren(
    ...studies.map(({ name, title }) => new Option(title, name, false, name === state.board?.file)),
  );
});
byId("my-name").addEventListener("change", rememberName);
onSubmit({ "mistakes-form": drillMistakes, "repertoire-form": drillRepertoire });
onClick({
  "drill-next": goOn,
  "drill-resume": () => state.drill && startTask(state.drill, state.drill.index + Number(state.drill.phase === "done")),
  "drill-again": () => state.drill && startTask(state.drill, state.drill.index),
  "drill-answer": () => tryAnswer(null),
  "drill-stop": () => open({ board: state.board?.id ?? 0 }, (tree) => tree.end).then(() => update({ drill: null })),
  "drill-analyse": () => {
    const task = state.drill?.tasks[state.drill.index];
    return task && open(task.source, (tree) => tree.find(task.place.moves.slice(0, task.ply)));
  },
});
