/** A move that comes at once is hard to follow. */
const LEAST_THINKING = 350;
const LEVEL_NOTES = { 1: "has just learned the rules", 10: "full strength" };
const thinking = new Job();
const match = { side: "white", level: 1, seed: 0 };

const lastNode = () => /** @type {MoveNode} */ (session.tree.mainLine().at(-1));
const isMatchOver = () => Boolean(lastNode().view?.ending || session.tree.header.result);
const isMyTurn = () => lastNode().view?.side === match.side && !isMatchOver();

/** @type {Mode} */
const SPARRING = {
  name: "sparring",
  choices: () => (session.node === lastNode() && isMyTurn() ? (session.node.view?.legal ?? []) : []),
  take: (text) => playMoves([text]),
  leave: () => thinking.stop(),
  state: () => match,
};

/** @type {MoveNode | null} The position that the engine is thinking about. */
let pondered = null;

const answer = async () => {
  const node = lastNode();
  if (!node.view || isMyTurn() || isMatchOver() || pondered === node) return;
  pondered = node;
  const request = { place: session.tree.place(node), level: match.level, seed: match.seed };
  const [text] = await Promise.all([thinking.ask("play", request), pause(LEAST_THINKING)]);
  if (session.mode === SPARRING && pondered === node) playMoves([text], node);
};

/** The position before my last move, if I have made one. */
const beforeMyMove = () => session.tree.mainLine().slice(0, -1).findLast((node) => session.tree.sideAfter(node.ply) === match.side);

const showMatch = () => {
  if (session.mode !== SPARRING) return;
  const ending = session.tree.header.result ? "You have resigned" : lastNode().view?.ending;
  const turn = isMyTurn() ? `Your move, as ${capitalized(match.side)}.` : "The engine is thinking…";
  const isLookingBack = session.node !== lastNode();
  byId("sparring-status").textContent = ending ? `${ending}.` : isLookingBack ? "You are looking at an earlier position. End leads back to the game." : turn;
  byId("stop-sparring").className = ending ? "primary" : "framed";
  byId("stop-sparring").textContent = ending ? "Review the game" : "Stop and review";
  button("resign").disabled = isMatchOver();
  button("take-back").disabled = !beforeMyMove();
  answer();
};

const startMatch = () => {
  // The moves that led here are not mine, so they stay out of the game and its review.
  const start = (field("sparring-start").value && session.node.view?.string) || session.tree.header.variant;
  const side = field("my-side").value;
  const level = Number(field("level").value);
  const me = field("my-name").value.trim() || "Me";
  const engine = `hivetool level ${level}`;
  const tree = GameTree.of({ start, moves: [] }, { white: side === "white" ? me : engine, black: side === "white" ? engine : me, date: today() });
  playMatch(tree, { side, level, seed: Math.floor(Math.random() * 2 ** 32) });
};

/** @type {(tree: GameTree, terms: typeof match) => void} */
const playMatch = (tree, terms) => {
  Object.assign(match, terms);
  byId("sparring-title").textContent = `Against level ${match.level}`;
  pondered = null;
  openTree(tree, tree.mainLine().at(-1) ?? tree.root, SPARRING);
  seatBelow(match.side);
};
resumers.sparring = (terms) => playMatch(session.tree, terms);

/** @type {(change: () => MoveNode) => void} */
const interruptMatch = (change) => {
  thinking.stop();
  pondered = null;
  edit(change);
};

for (let level = 1; level <= 10; level++) {
  const note = /** @type {Record<number, string>} */ (LEVEL_NOTES)[level];
  byId("level").append(new Option(note ? `${level}: ${note}` : String(level), String(level), level === 3, level === 3));
}
on("arrive", showMatch);
onSubmit("sparring-form", startMatch);
onClick("take-back", () =>
  interruptMatch(() => {
    const node = beforeMyMove() ?? lastNode();
    node.children = [];
    session.tree.forgetResult();
    return node;
  }),
);
onClick("resign", () =>
  interruptMatch(() => {
    Object.assign(session.tree.header, { result: match.side === "white" ? "black" : "white", ending: "resignation" });
    session.tree.end = lastNode().parent && lastNode();
    return lastNode();
  }),
);
onClick("stop-sparring", async () => {
  await openTree(session.tree, session.node);
  await reviewGame();
});
