/**
 * The comment on a move. Until the server has it, it waits as a draft in the browser's storage, where the
 * next page finds it after a reload or a restart.
 */
import { onKey } from "../shared/controls.js";
import { field } from "../shared/dom.js";
import { ask, Refused } from "./api.js";
import { edit, open, showBoard } from "./game.js";
import { notify } from "./notice.js";
import { state, update, watch } from "./state.js";

/** @import {Place} from "../types" */

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string} before The comment that the server had.
 * @property {boolean} continues Whether a part of it was sent since the field got the focus.
 * @property {number} run With the next two, this finds its move while the server runs.
 * @property {number} board
 * @property {number} node
 * @property {string} folder With the rest, this finds its move after a restart.
 * @property {string | null} file
 * @property {string | null} pgn
 * @property {Place} place
 */

const PREFIX = "hivetool-draft ";
const TYPING_DELAY = 250;
const RETRY_DELAY = 3000;
const box = field("comment");
/** @type {Map<string, Draft>} */
const drafts = new Map();
let timer = 0;
let sent = Promise.resolve();
/** The key of the comment of which a part was sent since the field got the focus. */
let begun = "";

const currentKey = () => `${PREFIX}${state.hello.run} ${state.board?.id} ${state.node.id}`;

/** @type {(key: string, draft: Draft | undefined) => void} */
const keep = (key, draft) => {
  if (draft) drafts.set(key, draft);
  else drafts.delete(key);
  try {
    if (draft) localStorage.setItem(key, JSON.stringify(draft));
    else localStorage.removeItem(key);
  } catch {
    // The browser may refuse storage. The page then warns before it is closed.
  }
  update({ waiting: drafts.size });
};

/** @type {(key: string, draft: Draft) => Promise<void>} */
const send = async (key, draft) => {
  const { text, before, continues } = draft;
  const view = await edit({ comment: { text, before, continues } }, draft.node, draft.board);
  const saved = view.tree.nodes.find(({ id }) => id === draft.node)?.comment ?? "";
  const latest = drafts.get(key);
  if (document.activeElement === box) begun = key;
  // If the server has joined it with a comment from another page, the next edit must not replace that.
  const known = saved.length > text.length ? text : saved;
  keep(key, latest && latest !== draft ? { ...latest, before: known, continues: true, file: view.file } : undefined);
};

const sendAll = () => {
  clearTimeout(timer);
  const sendEach = async () => {
    for (const [key, draft] of [...drafts]) {
      await send(key, draft).catch((error) => {
        if (!(error instanceof Refused)) return;
        if (error.refusal.is_unsaved) timer = setTimeout(sendAll, RETRY_DELAY);
        // Its move or its board is gone, and is made again.
        else return recover(key, { ...draft, run: -1 });
      });
    }
  };
  // The first draft goes before any edit that the next click makes.
  sent = state.sending > 0 ? sent.then(sendEach) : sendEach();
};

/** Opens the game of a draft, and adds the comment. @type {(key: string, draft: Draft) => Promise<void>} */
const recover = async (key, draft) => {
  const { run, board, file, pgn, place, text, before } = draft;
  const source = run === state.hello.run ? { board } : { study: file ?? "" };
  await open(source).catch(async () => {
    const copy = pgn && (await ask("import", { name: null, group: null }, { file: pgn })).board;
    showBoard(copy || (await ask("open", { start: place.start })));
  });
  const node = (await edit({ follow: place.moves }, state.tree.root.id)).focus ?? undefined;
  await edit({ comment: { text, before, continues: false } }, node);
  keep(key, undefined);
  if (run !== state.hello.run) notify("The comment that waited in this browser is now saved.");
};

/** Saves the comments that an earlier page has left. */
export const recoverDrafts = async () => {
  const stored = await Promise.resolve()
    .then(() => Object.entries(localStorage))
    .catch(() => []);
  for (const [key, text] of stored.filter(([key]) => key.startsWith(PREFIX))) {
    /** @type {Draft} */
    const draft = JSON.parse(text);
    if (draft.folder === state.hello.folder) await recover(key, draft);
  }
};

box.addEventListener("input", () => {
  const { hello, board, node, tree } = state;
  if (!board) return;
  const key = currentKey();
  const where = {
    run: hello.run,
    board: board.id,
    node: node.id,
    folder: hello.folder,
    file: board.file,
    pgn: board.unsaved,
  };
  const before = drafts.get(key)?.before ?? node.comment ?? "";
  keep(key, { ...where, place: tree.place(node), text: box.value, before, continues: begun === key });
  clearTimeout(timer);
  timer = setTimeout(sendAll, TYPING_DELAY);
});
box.addEventListener("blur", () => {
  begun = "";
  sendAll();
});
box.addEventListener("keydown", ({ key }) => key === "Escape" && box.blur());
onKey({ c: () => box.focus() });
addEventListener("beforeunload", (event) => state.diskError && drafts.size > 0 && event.preventDefault());

watch(
  () => [currentKey(), state.node.comment, state.waiting],
  () => {
    const text = drafts.get(currentKey())?.text ?? state.node.comment ?? "";
    // The server trims a comment, but a space that has just been typed must stay.
    if (text.trim() !== box.value.trim() || document.activeElement !== box) box.value = text;
  },
);
watch(
  () => [state.isLost],
  () => state.isLost || sendAll(),
);
