/** @type {Step[]} The pieces that have been set up, each stack from the bottom. */
let arranged = [];
/** The position's string, if there is such a position. */
let arrangedString = "";
/** @type {Step[][]} For undoing. */
let earlierArrangements = [];
const checking = new Job();

const piecesInPlay = () => settings.variants.find(({ name }) => name === field("setup-variant").value)?.pieces ?? [];
const piecesInHands = () => ["w", "b"].map((colour) => piecesInPlay().filter((piece) => piece[0] === colour && !arranged.some(([name]) => name === piece)));

/** Any piece that is free to take may go next to any other, or on top of it. The server judges the result. */
const setupChoices = () => {
  const tops = [...new Map(arranged.map((step) => [`${step[1]},${step[2]}`, step[0]])).values()];
  const free = [...tops, ...piecesInHands().flat()];
  const near = arranged.flatMap(([, q, r]) => [[0, 0], ...NEIGHBOURS].map(([dq, dr]) => `${q + dq},${r + dr}`));
  const cells = [...new Set(near.length > 0 ? near : ["0,0"])].map((cell) => cell.split(",").map(Number));
  return free.flatMap((piece) =>
    cells.map(([q, r]) => {
      /** @type {Step} */
      const step = [piece, q, r];
      // A tap on another piece picks that one up.
      return { text: JSON.stringify(step), step, throwers: [], needsDrag: tops.includes(piece) && arranged.some((other) => other[1] === q && other[2] === r) };
    }),
  );
};

/** @type {(text: string, isGood: boolean) => void} */
const showSetupStatus = (text, isGood) => {
  Object.assign(byId("setup-status"), { textContent: text, className: isGood ? "good" : "bad" });
  button("setup-done").disabled = !isGood;
};

/** @param {Step[]} steps */
const arrange = async (steps) => {
  arranged = [...placesAfter(steps).values()].filter(([piece]) => piecesInPlay().includes(piece));
  const resting = arranged.find(([piece]) => piece === field("setup-resting").value)?.[0] ?? null;
  const options = arranged.map(([piece]) => piece).sort().map((piece) => new Option(piece, piece, false, piece === resting));
  byId("setup-resting").replaceChildren(new Option("any", ""), ...options);
  button("setup-done").disabled = true;
  select(null);
  keepDraft();
  const request = { variant: field("setup-variant").value, white_moves: field("setup-side").value === "White", pieces: arranged, resting };
  try {
    arrangedString = await checking.ask("setup", request);
    showSetupStatus("This position can be studied.", true);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showSetupStatus(sentence(error.message), false);
  }
};

/** @param {Step[]} steps */
const changeArrangement = (steps) => {
  earlierArrangements.push(arranged);
  arrange(steps);
};

const undoArrangement = () => arrange(earlierArrangements.pop() ?? arranged);

/** @type {(piece: string | null) => void} */
const removePiece = (piece) => changeArrangement(arranged.filter(([name]) => name !== piece));

/** @type {Mode} */
const SETUP = {
  name: "setup",
  choices: setupChoices,
  take: (text) => changeArrangement([...arranged, JSON.parse(text)]),
  scene: () => ({ steps: arranged, hands: piecesInHands() }),
  discard: removePiece,
  undo: undoArrangement,
  leave: () => checking.stop(),
  state: () => ({ pieces: arranged, variant: field("setup-variant").value, side: field("setup-side").value }),
};

/** @param {{pieces: Step[], variant: string, side: string}} state */
const startSetup = ({ pieces, variant, side }) => {
  field("setup-variant").value = variant;
  field("setup-side").value = side;
  earlierArrangements = [];
  openTree(session.tree, session.node, SETUP);
  arrange(pieces);
};
resumers.setup = startSetup;

onClick("new-setup", () => startSetup({ pieces: stage.pieces, variant: field("new-variant").value, side: capitalized(session.node.view?.side ?? "white") }));
byId("setup").addEventListener("input", () => arrange(arranged));
onSubmit("setup", () => {
  const tree = GameTree.of({ start: arrangedString, moves: [] });
  openTree(tree, tree.root);
  emit("edit");
});
onClick("setup-remove", () => removePiece(overlay.selected));
onClick("setup-clear", () => changeArrangement([]));
onClick("setup-undo", undoArrangement);
onClick("setup-cancel", () => openTree(session.tree, session.node));
bindKeys({ Delete: () => session.mode === SETUP && removePiece(overlay.selected) });
