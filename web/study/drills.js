/**
 * @typedef {object} Task
 * @property {string} id
 * @property {string | null} game A mistake has one, and a position of a repertoire has none.
 * @property {string} title The players of a mistake, or the file of a repertoire.
 * @property {GameDocument | null} document
 * @property {Place} place
 * @property {number} ply
 * @property {string[]} answers
 */

/** The time to see one's own move before its refutation. */
const REFUTATION_DELAY = 700;
const drilling = new Job();
const drill = {
  /** @type {Task[]} */
  tasks: [],
  index: 0,
  /** @type {Task[]} */
  missed: [],
  /** Whether the round only repeats the missed tasks, which the schedule has noted already. */
  isRepeat: false,
  /** Only the first try at a task counts. */
  isCounted: false,
  /** @type {"open" | "judging" | "wrong" | "done" | "finished"} */
  state: "open",
  /** The position of the task. */
  node: firstTree.root,
  /** The game that was on the board before. */
  before: { tree: firstTree, node: firstTree.root },
  /** Asks for the next round. */
  repeat: async () => {},
};

/** @type {Mode} */
const DRILL = {
  name: "drill",
  choices: () => (drill.state === "open" && session.node === drill.node ? (drill.node.view?.legal ?? []) : []),
  take: (text) => tryAnswer(text),
  leave: () => drilling.stop(),
};

const task = () => drill.tasks[drill.index];

/** @type {(state: typeof drill.state, text: string, className?: string) => void} */
const showDrill = (state, text, className = "") => {
  drill.state = state;
  Object.assign(byId("drill-status"), { className }).replaceChildren(...withWholeMoves(text));
  byId("drill-next").hidden = state !== "done" && state !== "finished";
  byId("drill-next").textContent = state !== "finished" ? "Next task" : drill.missed.length > 0 ? "Repeat the missed ones" : "Another round";
  byId("drill-again").hidden = state !== "wrong";
  byId("drill-answer").hidden = state !== "open" && state !== "wrong";
  byId("drill-analyse").hidden = state !== "done";
  if (state !== "open" && state !== "judging") byId(state === "wrong" ? "drill-again" : "drill-next").focus();
  redraw();
};

/**
 * Shows these moves after the position of the task, in place of any others. They are not saved.
 * @type {(moves: string[], shown?: number) => Promise<void>}
 */
const showAnswerLine = (moves, shown = moves.length) => {
  drill.node.children = [];
  drill.node.grow(moves);
  return openTree(session.tree, drill.node.line()[shown], DRILL);
};

/** @param {boolean} solved */
const countAttempt = async (solved) => {
  if (drill.isCounted) return;
  drill.isCounted = true;
  if (!solved) drill.missed.push(task());
  if (!drill.isRepeat) await ask("attempt", { task: task().id, game: task().game, solved });
};

/** @type {(tried: string) => Promise<Verdict>} */
const judgeAnswer = (tried) => drilling.ask("judge", { place: task().place, ply: task().ply, tried });

/** @param {string} text */
const tryAnswer = async (text) => {
  const { game, answers, place, ply } = task();
  showAnswerLine([text]);
  if (answers.includes(text)) {
    showDrill("done", `Right: ${text} is in your repertoire.`, "good");
    return countAttempt(true);
  }
  showDrill("judging", "Judging…");
  const verdict = await judgeAnswer(text);
  if (game && !verdict.mark) {
    showDrill("done", text === verdict.best[0] ? `Right: ${text} is the best move.` : `Right: ${text} is about as good as ${verdict.best[0]}.`, "good");
    return countAttempt(true);
  }
  const opening = !game ? "That is not in your repertoire." : text === place.moves[ply] ? "That is what you played." : "Not this one.";
  showDrill("wrong", `${opening} ${verdict.text}`, "bad");
  countAttempt(false);
  if (!verdict.mark) return;
  await showAnswerLine(verdict.played, 1);
  const tried = session.node;
  setTimeout(() => session.node === tried && goTo(tried.children[0]), REFUTATION_DELAY);
};

const revealAnswer = async () => {
  const { game, answers, place, ply } = task();
  const line = game ? (await judgeAnswer(place.moves[ply])).best : answers.slice(0, 1);
  showAnswerLine(line, 1);
  showDrill("done", `The answer is ${line[0]}. This task will come back soon.`);
  await countAttempt(false);
};

const finishRound = () => {
  const { tasks, missed } = drill;
  openTree(session.tree, session.node, DRILL);
  byId("drill-title").textContent = "The round is over";
  byId("drill-source").textContent = byId("drill-prompt").textContent = "";
  showDrill("finished", `${tasks.length - missed.length} of ${tasks.length} right at the first try.`);
};

const nextRound = () => {
  if (drill.missed.length === 0) return drill.repeat();
  Object.assign(drill, { tasks: drill.missed, missed: [], isRepeat: true });
  return startTask(0);
};

/** @param {number} index */
const startTask = async (index) => {
  byId("drill-resume").hidden = true;
  if (index === drill.tasks.length) return finishRound();
  const { place, ply, game, title } = drill.tasks[index];
  const moves = place.moves.slice(0, ply);
  const tree = GameTree.of({ start: place.start, moves });
  Object.assign(drill, { index, isCounted: false, node: tree.find(moves) });
  await openTree(tree, drill.node, DRILL);
  seatBelow(tree.sideAfter(ply));
  const side = capitalized(drill.node.view?.side ?? "");
  byId("drill-title").textContent = `Task ${index + 1} of ${drill.tasks.length}`;
  byId("drill-source").textContent = title;
  byId("drill-prompt").textContent = `${side} to move. ${game ? `You played ${place.moves[ply]}: find a better move.` : "What does your repertoire play?"}`;
  showDrill("open", "");
};

/** @type {(name: string, request: unknown, nothing: string) => Promise<void>} */
const startRound = async (name, request, nothing) => {
  const status = byId(session.mode === DRILL ? "drill-status" : "practice-status");
  stopEngine();
  /** @type {(progress: {games: number, tasks: number}) => void} */
  const progress = ({ games, tasks }) => status.replaceChildren(`Reviewing your games: ${counted(tasks, "task")} in ${counted(games, "game")} so far…`);
  const { tasks, next_due } = await drilling.ask(name, request, progress).finally(() => status.replaceChildren());
  if (tasks.length === 0) return status.replaceChildren(next_due ? `Nothing is due. The next task comes back on ${timeInWords(next_due)}.` : nothing);
  if (session.mode !== DRILL) drill.before = { tree: session.tree, node: session.node };
  Object.assign(drill, { tasks, missed: [], isRepeat: false, repeat: () => startRound(name, request, nothing) });
  await startTask(0);
};

on("practice-dialog", async () => {
  byId("practice-status").replaceChildren();
  const studies = (await savedStudies()).filter(({ plies }) => plies);
  byId("repertoire").replaceChildren(...studies.map(({ name, title }) => new Option(`${title} (${name})`, name, false, name === session.tree.file?.name)));
});
byId("practice-dialog").addEventListener("close", () => session.mode === DRILL || drilling.stop());
onSubmit("mistakes-form", () => startRound("mistakes", { player: field("my-name").value.trim() }, "The review marks none of your moves ? or ??."));
onSubmit("repertoire-form", () => {
  const request = { name: field("repertoire").value, as_white: field("repertoire-side").value === "White" };
  startRound("repertoire", request, "That study has no move for this side.");
});
onClick("drill-next", () => (drill.state === "finished" ? nextRound() : startTask(drill.index + 1)));
onClick("drill-again", async () => {
  await showAnswerLine([]);
  showDrill("open", "");
});
onClick("drill-answer", revealAnswer);
onClick("drill-stop", () => openTree(drill.before.tree, drill.before.node));
onClick("drill-analyse", async () => {
  const { document, title } = task();
  const opened = document ? { document, file: null } : await ask("load", title);
  const tree = Object.assign(new GameTree(opened.document), { file: opened.file ?? null });
  byId("drill-resume").hidden = false;
  await openTree(tree, tree.find(drill.node.moves()));
});
onClick("drill-resume", () => startTask(drill.index + 1));
