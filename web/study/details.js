/** A field with a capital is a tag, and the others are keys of the game. */
const detailFields = [...byId("details").querySelectorAll("input")];

/** @type {(name: string) => Record<string, any>} */
const holderOf = (name) => {
  const { header } = session.tree;
  header.tags ??= {};
  return /^[A-Z]/.test(name) ? header.tags : header;
};

const showHeading = () => {
  const { variant, date, event, site, tags } = session.tree.header;
  byId("title").textContent = session.tree.title();
  byId("facts").textContent = [variant, date, event, tags?.Round && `round ${tags.Round}`, site].filter(Boolean).join(", ");
  document.title = `${session.tree.title()} - hivetool`;
};

const showDetails = () => {
  const { result, ending } = session.tree.header;
  for (const input of detailFields) input.value = holderOf(input.name)[input.name] ?? "";
  field("stated-result").value = result ? `${result} ${ending}` : "";
};

const saveDetails = () => {
  edit(() => {
    const { tree } = session;
    // The snapshot for undoing shares the old tags.
    tree.header = structuredClone(tree.header);
    for (const { name, value } of detailFields) {
      if (value.trim()) holderOf(name)[name] = value.trim();
      else delete holderOf(name)[name];
    }
    const [result, ending] = field("stated-result").value.split(" ");
    if (result) Object.assign(tree.header, { result, ending });
    // Nothing is selected for a result that the list does not have, and that result stays.
    else if (byId("stated-result").querySelector(":checked")) tree.forgetResult();
    return session.node;
  });
  closeDialogs();
};

/** Where the board decides a game, a result that was stated gives way. */
const followBoard = () => {
  const { tree, node } = session;
  const isOver = node.view?.legal.length === 0;
  if (!isOver || !tree.header.result || tree.end || tree.mainLine().at(-1) !== node) return;
  tree.forgetResult();
  afterEdit(undefined);
};

const newGame = () => {
  const tree = GameTree.of({ start: field("new-variant").value, moves: [] });
  return openTree(tree, tree.root);
};

/** Today where the user is, as `2024-03-09`. */
const today = () => new Date(Date.now() - 60_000 * new Date().getTimezoneOffset()).toISOString().slice(0, 10);

on("tree", showHeading);
on("arrive", followBoard);
on("details-dialog", showDetails);
on("new-dialog", () => {
  field("new-variant").value = session.tree.header.variant;
});
onSubmit("details", saveDetails);
onClick("new-board", newGame);
onClick("new-record", () => {
  switchEngine(false);
  newGame();
  session.tree.header.date = today();
  openDialog("details-dialog");
});
