/** @typedef {{game: GameDocument, moves: string[]}} Snapshot A game and a place in it, for undoing. */

/**
 * @typedef {object} Mode What the board is used for.
 * @property {string} name The page shows the parts with the class `in-NAME`.
 * @property {() => Choice[]} choices
 * @property {(text: string) => void} take Makes one of the choices.
 * @property {() => {steps: (Step | null)[], hands: string[][]}} [scene] What to draw, if it is not the game.
 * @property {(piece: string) => void} [discard] Takes a piece that was dragged off the board.
 * @property {() => void} [undo] For Ctrl+Z, if that is not about the game.
 * @property {() => void} [leave]
 * @property {() => unknown} [state] What its entry in `resumers` needs after a reload.
 */

const MOST_UNDOS = 200;

/** What the server says once. */
const settings = {
  /** @type {string | null} */
  player: null,
  folder: "",
  /** @type {{name: string, pieces: string[]}[]} */
  variants: [],
  /** @type {string[]} */
  endings: [],
};

/** @type {Mode} */
const ANALYSIS = {
  name: "analysis",
  choices: () => session.node.view?.legal ?? [],
  take: (text) => {
    const isNew = !session.node.child(text);
    playMoves([text]).isTried ||= isNew;
  },
};

/** @type {Record<string, (state: any) => void>} By the name of a mode, what takes it up again after a reload. */
const resumers = {};

const firstTree = GameTree.of({ start: "Base+MLP", moves: [] });

/**
 * The game on the board. The events are `tree` when it is changed or replaced, `depart` when another
 * position is wanted, `arrive` when that can be shown, and `edit` when there is something to save.
 */
const session = { tree: firstTree, node: firstTree.root, mode: ANALYSIS };
const arrival = new Job();

const here = () => session.tree.place(session.node);
const isAnalysing = () => session.mode === ANALYSIS;

/** @type {(node: MoveNode | null | undefined) => Promise<void>} */
const goTo = async (node) => {
  if (!node) return;
  session.node = node;
  arrival.stop();
  emit("depart");
  node.view ??= await arrival.ask("place", here());
  emit("arrive");
};

/** @type {(tree: GameTree, node: MoveNode, mode?: Mode) => Promise<void>} */
const openTree = (tree, node, mode = ANALYSIS) => {
  if (mode !== session.mode) session.mode.leave?.();
  const isOther = tree !== session.tree;
  Object.assign(session, { tree, node, mode });
  document.body.dataset.mode = mode.name;
  closeDialogs();
  if (isOther) emit("open");
  emit("tree");
  return goTo(node);
};

/**
 * Opens a game of the server's at a ply, or else at its end.
 * @type {(game: GameDocument, ply?: number | null, file?: GameTree["file"]) => Promise<void>}
 */
const openDocument = (game, ply, file = null) => {
  const tree = Object.assign(new GameTree(game), { file });
  return openTree(tree, tree.mainLine().at(ply ?? -1) ?? tree.root);
};

/** @type {() => Snapshot} */
const snapshot = () => ({ game: session.tree.document(), moves: session.node.moves() });

/**
 * Makes a change that can be undone and is saved. It gives the node to go to, if that is another.
 * @type {(change: () => MoveNode | undefined) => MoveNode}
 */
const edit = (change) => {
  const { history } = session.tree;
  history.undo = [...history.undo.slice(1 - MOST_UNDOS), snapshot()];
  history.redo = [];
  return afterEdit(change());
};

/** @type {(node: MoveNode | undefined) => MoveNode} */
const afterEdit = (node) => {
  session.node = node ?? session.node;
  emit("edit");
  emit("tree");
  goTo(node);
  return session.node;
};

/** @type {(from: "undo" | "redo", to: "undo" | "redo") => void} */
const travel = (from, to) => {
  const { tree } = session;
  const state = isAnalysing() && tree.history[from].pop();
  if (!state) return;
  tree.history[to].push(snapshot());
  tree.read(state.game);
  afterEdit(tree.find(state.moves));
};

/**
 * Follows some moves, and adds those that the game does not have.
 * @type {(moves: string[], from?: MoveNode) => MoveNode}
 */
const playMoves = (moves, from = session.node) => {
  const known = session.tree.find([...from.moves(), ...moves]);
  if (known.ply < from.ply + moves.length) return edit(() => from.grow(moves));
  goTo(known);
  return known;
};
