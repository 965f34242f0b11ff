/** Rounds of tasks: the user's own mistakes, and the lines of a repertoire. */
import { onClick, onSubmit } from "../shared/controls.js";
import { byId, field, setShown, setStatus, setTexts } from "../shared/dom.js";
import { withWholeMoves } from "../shared/review.js";
import { Tree } from "../shared/tree.js";
import { capitalized, counted, timeInWords } from "../shared/words.js";
import { ask, Job } from "./api.js";
import { onOpen } from "./dialogs.js";
import { goTo, open, show } from "./game.js";
import { state, update, watch } from "./state.js";

/** @import {Side} from "../types" */
/** @import {Drill} from "./state.js" */

/** The time to see one's own move before its refutation. */
const REFUTATION_DELAY = 700;
const drilling = new Job();
/** @type {Pick<Drill, "phase" | "message" | "tone" | "line">} */
const OPEN_TASK = { phase: "open", message: "", tone: "", line: [] };

/** Shows the drill's task, after the first move of its line. @type {(drill: Drill, changes?: Partial<typeof state>) => Promise<void>} */
const showTask = async (drill, changes) => {
  const { place, ply } = drill.tasks[drill.index];
  const moves = [...place.moves.slice(0, ply), ...drill.line];
  const tree = new Tree(await drilling.ask("line", { ...place, moves }));
  show(tree, tree.mainLine[ply + 1] ?? tree.end, { mode: "drill", dialog: null, drill, ...changes });
};

/** An answer that was on its way is asked for again. @type {(drill: Drill, changes?: Partial<typeof state>) => Promise<void>} */
export const resumeDrill = (drill, changes) =>
  showTask(drill.phase === "judging" ? { ...drill, ...OPEN_TASK } : drill, changes);

/** @type {(drill: Drill, index: number) => Promise<void>} */
const startTask = (drill, index) => {
  const { tasks, missed } = drill;
  if (index < tasks.length) return showTask({ ...drill, ...OPEN_TASK, index });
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
  // Only the first try counts, and only a missed task has another.
  const isFirst = drill.missed.every(({ id }) => id !== task.id);
  if (isFirst && !drill.isRepeat) ask("attempt", { task: task.id, game: task.game, solved: is_right });
  const missed = isFirst && !is_right ? [...drill.missed, task] : drill.missed;
  const isWrong = move !== null && !is_right;
  const tone = is_right ? "good" : isWrong ? "bad" : "";
  await showTask({ ...drill, missed, phase: isWrong ? "wrong" : "done", message: text, tone, line });
  const { node } = state;
  if (isWrong) setTimeout(() => state.node === node && goTo(node.children[0] ?? node), REFUTATION_DELAY);
};

/** @param {Drill["subject"]} subject */
export const startRound = async (subject) => {
  const status = byId(state.dialog ? "practice-status" : "drill-status");
  const isPlayer = typeof subject === "string";
  /** @param {number} found */
  const report = (found) => status.replaceChildren(`Reviewing your games: ${counted(found, "task")} so far…`);
  const round = isPlayer ? drilling.ask("mistakes", subject, report) : drilling.ask("repertoire", subject);
  const { tasks, next_due } = await round.finally(() => status.replaceChildren());
  const nothing = isPlayer ? "The review marks none of your moves ? or ??." : "That study has no move for this side.";
  if (tasks.length > 0) await showTask({ subject, tasks, index: 0, missed: [], isRepeat: false, ...OPEN_TASK });
  else status.append(next_due ? `Nothing is due. The next task comes back on ${timeInWords(next_due)}.` : nothing);
};

const goOn = () => {
  const { drill } = state;
  if (drill?.phase !== "finished") return drill && startTask(drill, drill.index + 1);
  if (drill.missed.length === 0) return startRound(drill.subject);
  return startTask({ ...drill, tasks: drill.missed, missed: [], isRepeat: true }, 0);
};

/** The name is kept in the data folder. */
export const rememberName = async () => {
  const player = field("my-name").value.trim() || null;
  if (player === state.hello.player) return;
  await ask("remember_name", player ?? "");
  update({ hello: { ...state.hello, player } });
};

const drillMistakes = async () => {
  await rememberName();
  await startRound(state.hello.player ?? "");
};

const drillRepertoire = () =>
  startRound({ study: field("repertoire").value, side: /** @type {Side} */ (field("repertoire-side").value) });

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
  setStatus("drill-status", drill.tone, ...withWholeMoves(drill.message));
  setShown({
    "drill-next": isOver || phase === "done",
    "drill-again": phase === "wrong",
    "drill-analyse": phase === "done",
    "drill-answer": phase === "open" || phase === "wrong",
  });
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
  "drill-resume": () => state.drill && (state.drill.phase === "done" ? goOn() : resumeDrill(state.drill)),
  "drill-again": () => state.drill && startTask(state.drill, state.drill.index),
  "drill-answer": () => tryAnswer(null),
  "drill-stop": () => open({ board: state.board?.id ?? 0 }, (tree) => tree.end, { drill: null }),
  "drill-analyse": () => {
    const task = state.drill?.tasks[state.drill.index];
    return task && open(task.source, (tree) => tree.find(task.place.moves.slice(0, task.ply)));
  },
});
