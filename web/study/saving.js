/** @type {Map<GameTree, {isSaving: boolean, isChanged: boolean, problem: string}>} The games with changes that are not on disk. */
const unsaved = new Map();
const RETRY_DELAY = 3000;
const DRAFT_KEY = "hivetool-study";
/** Until then, the old draft must not be replaced. */
let isRestored = false;

const showSaving = () => {
  const problem = [...unsaved.values()].find((state) => state.problem)?.problem;
  const rest = unsaved.size > 0 ? "Your latest changes are only in this page: download them, and drop that file on the next page." : "All your work is saved.";
  const lost = `hivetool is no longer running. ${rest} Start it again, and open the address that it prints.`;
  byId("trouble").hidden = !connection.isLost && !problem;
  byId("trouble-text").textContent = connection.isLost ? lost : `Not saved: ${problem}. This page keeps your work, and tries again.`;
  byId("rescue").hidden = unsaved.size === 0;
  const { file } = session.tree;
  const state = unsaved.get(session.tree);
  byId("saved").textContent = state ? (state.problem ? "Not saved" : "Saving…") : file ? `Saved as ${file.name}` : "";
};

/** Keeps the game and the place in this tab, for a reload. A drill is not worth keeping. */
const keepDraft = () => {
  if (session.mode.name === "drill" || !isRestored) return;
  const { tree, mode } = session;
  const draft = { ...snapshot(), file: tree.file, isUnsaved: unsaved.has(tree), hasEngine: isPressed("engine-switch"), mode: mode.name, state: mode.state?.() };
  // The browser may refuse storage, and the file on disk is what counts.
  try {
    sessionStorage.setItem(DRAFT_KEY, JSON.stringify(draft));
  } catch {}
};

/** @param {GameTree} tree */
const saveOnce = async (tree) => {
  const file = await ask("save", { document: tree.document(), file: tree.file });
  if (tree.file && tree.file.name !== file.name) notify(`${tree.file.name} has been changed elsewhere, so your version is saved as ${file.name}.`);
  tree.file = file;
};

/**
 * One save of a game runs at a time, since each needs the version that the last has made.
 * @param {GameTree} tree
 */
const save = async (tree) => {
  const state = unsaved.get(tree) ?? { isSaving: false, isChanged: true, problem: "" };
  unsaved.set(tree, state);
  state.isChanged = true;
  keepDraft();
  showSaving();
  if (state.isSaving) return;
  state.isSaving = true;
  try {
    while (state.isChanged) {
      state.isChanged = false;
      await saveOnce(tree);
    }
    unsaved.delete(tree);
  } catch (error) {
    state.problem = /** @type {Error} */ (error).message;
    if (error instanceof Refusal) setTimeout(() => unsaved.has(tree) && save(tree), RETRY_DELAY);
  }
  state.isSaving = false;
  keepDraft();
  showSaving();
};

/** Opens what this tab had before it was reloaded, or else the empty board. */
const restoreDraft = async () => {
  /** @type {(Snapshot & {file: GameTree["file"], isUnsaved: boolean, hasEngine: boolean, mode: string, state: unknown}) | null} */
  let draft = null;
  try {
    draft = JSON.parse(sessionStorage.getItem(DRAFT_KEY) ?? "null");
  } catch {}
  isRestored = !draft;
  if (!draft) return openTree(firstTree, firstTree.root);
  const latest = draft.file && !draft.isUnsaved ? await ask("load", draft.file.name).catch(() => null) : null;
  const tree = new GameTree(latest?.file ? latest.document : draft.game);
  tree.file = latest?.file ?? draft.file;
  switchEngine(draft.hasEngine);
  openTree(tree, tree.find(draft.moves));
  resumers[draft.mode]?.(draft.state);
  isRestored = true;
  if (draft.isUnsaved) save(tree);
};

on("edit", () => save(session.tree));
on("tree connection", showSaving);
on("arrive engine", keepDraft);
on("connection", () => {
  if (!connection.isLost) for (const tree of unsaved.keys()) save(tree);
});
onClick("rescue", () => download("study.jsonl", new Blob([...unsaved.keys()].map((tree) => `${JSON.stringify(tree.document())}\n`))));
// Nothing polls, so a page that is looked at again asks whether the server is still there.
addEventListener("focus", () => ask("hello"));
addEventListener("beforeunload", (event) => {
  if ([...unsaved.values()].some((state) => state.problem)) event.preventDefault();
});
