const MOVE_MARKS = { "!!": "brilliant", "!": "good", "!?": "interesting", "?!": "dubious", "?": "a mistake", "??": "a blunder" };
/** @type {Map<MoveNode, HTMLElement>} */
const entries = new Map();

/**
 * The user's mark of a move, or else the engine's.
 * @type {(node: MoveNode) => string}
 */
const markOf = (node) => node.marks.find((mark) => mark in MOVE_MARKS) ?? node.verdict?.mark ?? "";

/** @type {(node: MoveNode) => HTMLElement} */
const moveEntry = (node) => {
  const others = node.marks.filter((mark) => !(mark in MOVE_MARKS));
  const entry = pressable(joined(node.text + markOf(node), ...others), () => goTo(node));
  entry.prepend(element("small", `${node.ply}.`));
  entry.className = `${gradeOfMark(markOf(node))} ${session.tree.sideAfter(node.ply) === "black" ? "odd" : "even"}`;
  entries.set(node, entry);
  return entry;
};

/** @type {(text: string) => HTMLElement[]} */
const remark = (text) => (text.trim() ? [element("p", text)] : []);

/** @type {(nodes: MoveNode[]) => HTMLElement[]} */
const listNodes = (nodes) =>
  nodes.flatMap((node) => [
    ...remark(node.introduction),
    ...(node.parent ? [moveEntry(node)] : []),
    ...remark(node.comment),
    ...node.alternatives().map((other) => element("aside", ...listNodes(other.line()))),
  ]);

const listMoves = () => {
  const { tree } = session;
  entries.clear();
  const stated = [...byId("stated-result").children].find((option) => option.getAttribute("value") === `${tree.header.result} ${tree.header.ending}`);
  const result = stated ? [styled("result", "p", stated.textContent ?? "")] : [];
  const beyond = tree.end?.children[0] ? [element("aside", ...listNodes(tree.end.children[0].line()))] : [];
  byId("plies").replaceChildren(...listNodes(tree.mainLine()), ...result, ...beyond);
  showCurrent();
};

/**
 * The first move of the side line that a node is in.
 * @type {(node: MoveNode) => MoveNode | undefined}
 */
const branchOf = (node) => node.path().findLast((step) => step.parent?.children[0] !== step || step.parent === session.tree.end);

const showCurrent = () => {
  const { node, tree } = session;
  const list = byId("plies");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const entry = entries.get(node);
  entry?.setAttribute("aria-current", "true");
  const top = entry?.offsetTop ?? 0;
  const isHidden = top < list.scrollTop || top + (entry?.offsetHeight ?? 0) > list.scrollTop + list.clientHeight;
  if (isHidden) list.scrollTop = top - list.clientHeight / 2;
  button("first").disabled = button("previous").disabled = button("delete").disabled = !node.parent;
  button("next").disabled = button("last").disabled = node.children.length === 0;
  button("promote").disabled = button("make-main").disabled = !branchOf(node);
  button("undo").disabled = tree.history.undo.length === 0;
  button("redo").disabled = tree.history.redo.length === 0;
  if (field("comment").value !== node.comment) field("comment").value = node.comment;
  for (const control of byId("marks").querySelectorAll("button")) {
    control.disabled = !node.parent;
    control.setAttribute("aria-pressed", String(node.marks.includes(control.textContent ?? "")));
  }
};

/**
 * Changes the lines. If the game then ends elsewhere, its stated result no longer holds.
 * @type {(change: () => MoveNode | undefined) => void}
 */
const rearrange = (change) => {
  if (!isAnalysing()) return;
  edit(() => {
    const { tree } = session;
    const last = tree.mainLine().at(-1);
    const next = change();
    if (tree.header.result && tree.mainLine().at(-1) !== last) {
      tree.forgetResult();
      notify("The main line has changed, so its result is removed. Undo brings it back.");
    }
    return next;
  });
};

/**
 * Lets the side line of the current move take the place of the line that it leaves.
 * @type {() => boolean}
 */
const promote = () => {
  const branch = branchOf(session.node);
  if (!branch?.parent) return false;
  branch.parent.children = [branch, ...branch.parent.children.filter((other) => other !== branch)];
  if (branch.parent === session.tree.end) session.tree.end = null;
  return true;
};

const deleteMove = () => {
  const { node } = session;
  const { parent } = node;
  if (!parent) return;
  rearrange(() => {
    parent.children = parent.children.filter((other) => other !== node);
    return parent;
  });
};

/** @param {string} mark */
const toggleMark = (mark) =>
  edit(() => {
    const { node } = session;
    const others = node.marks.filter((other) => !(other in MOVE_MARKS));
    node.marks = node.marks.includes(mark) ? others : [mark, ...others];
  });

/** @param {number} offset */
const switchLine = (offset) => {
  const siblings = session.node.parent?.children ?? [];
  goTo(siblings[siblings.indexOf(session.node) + offset]);
};

/** @type {MoveNode | null} The node whose comment is being typed, which is one step to undo. */
let commented = null;
byId("comment").addEventListener("blur", () => {
  commented = null;
});
byId("comment").addEventListener("keydown", (event) => event.key === "Escape" && byId("comment").blur());
byId("comment").addEventListener("input", () => {
  const write = () => {
    session.node.comment = field("comment").value;
    return undefined;
  };
  if (commented === session.node) afterEdit(write());
  else edit(write);
  commented = session.node;
});

for (const [mark, meaning] of Object.entries(MOVE_MARKS)) {
  byId("marks").append(Object.assign(pressable(mark, () => toggleMark(mark)), { className: "framed", title: capitalized(meaning) }));
}
const walking = {
  first: () => goTo(session.tree.root),
  previous: () => goTo(session.node.parent),
  next: () => goTo(session.node.children[0]),
  last: () => goTo(session.node.line(session.node === session.tree.end ? null : session.tree.end).at(-1)),
};
for (const [id, action] of Object.entries(walking)) onClick(id, action);
onClick("promote", () => rearrange(() => void promote()));
onClick("make-main", () =>
  rearrange(() => {
    while (promote());
    return undefined;
  }),
);
onClick("delete", deleteMove);
onClick("undo", () => travel("undo", "redo"));
onClick("redo", () => travel("redo", "undo"));
bindKeys({ Home: walking.first, ArrowLeft: walking.previous, ArrowRight: walking.next, End: walking.last });
bindKeys({ ArrowUp: () => switchLine(-1), ArrowDown: () => switchLine(1), Delete: deleteMove, c: () => byId("comment").focus() });
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || isTyping(event) || !["z", "y"].includes(key)) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) travel("redo", "undo");
  else if (session.mode.undo) session.mode.undo();
  else travel("undo", "redo");
});
on("tree verdict", listMoves);
on("depart", showCurrent);
