/** The list of moves, with the buttons and the menu that change it. */
import { onClick, onKey } from "../shared/controls.js";
import { byId, element, field, pressable, setEnabled, setShown } from "../shared/dom.js";
import { MoveList } from "../shared/moves.js";
import { edit, goTo } from "./game.js";
import { canEdit, state, watch } from "./state.js";

const MENU = { promote: "Promote this line", "make-main": "Make it the main line", delete: "Delete from here" };
const list = new MoveList((node) => (node === state.node ? openMenu() : goTo(node)));
const markButtons = [...byId("marks").querySelectorAll("button")];

/** Opens the menu of the current move, below it. */
const openMenu = () => {
  const [menu, entry] = [byId("move-menu"), list.entry(state.node)];
  if (!entry || !canEdit()) return;
  const usable = Object.entries(MENU).filter(([id]) => !field(id).disabled);
  const items = usable.map(([id, label]) => pressable(label, () => byId(id).click()));
  const marks = markButtons.map((button) => pressable(button.textContent ?? "", () => button.click(), "button.framed"));
  const comment = pressable("Comment", () => setTimeout(() => byId("comment").focus()));
  menu.replaceChildren(...items, comment, element("div.row", ...marks));
  menu.showPopover();
  const { left, bottom } = entry.getBoundingClientRect();
  menu.style.left = `${Math.min(left, innerWidth - menu.offsetWidth - 4)}px`;
  menu.style.top = `${Math.max(Math.min(bottom, innerHeight - menu.offsetHeight - 4), 0)}px`;
  items[0].focus();
};

/** @param {Event} event */
const openMenuOf = (event) => {
  const id = /** @type {Element} */ (event.target).closest("[data-node]")?.getAttribute("data-node");
  const node = id && state.tree.nodes.get(Number(id));
  if (!node) return;
  event.preventDefault();
  goTo(node);
  openMenu();
};

watch(
  () => [state.node, state.board, state.mode, state.isLost],
  () => {
    const { tree, node, board, mode } = state;
    list.show(tree, node, board?.result && mode !== "drill" ? [element("p.result", board.result)] : []);
    const isMove = canEdit() && node.before;
    const isSideLine = canEdit() && !tree.isInGame(node);
    setEnabled({ promote: isSideLine, "make-main": isSideLine, delete: isMove });
    setEnabled({ undo: canEdit() && board?.can_undo, redo: canEdit() && board?.can_redo });
    setShown({ save: canEdit() && !board?.file && tree.nodes.size > 1 });
    for (const button of markButtons) {
      button.disabled = !isMove;
      button.ariaPressed = String(node.marks?.includes(button.textContent ?? "") ?? false);
    }
  },
);

for (const button of markButtons) button.addEventListener("click", () => edit({ mark: button.textContent ?? "" }));
onClick({
  promote: () => edit("promote"),
  "make-main": () => edit("make_main"),
  delete: () => edit("delete"),
  undo: () => edit("undo"),
  redo: () => edit("redo"),
  save: () => edit("save"),
  "move-menu": () => byId("move-menu").hidePopover(),
});
onKey({ o: openMenu });
byId("plies").addEventListener("contextmenu", openMenuOf);
// The menu closes at a press elsewhere, and when the board moves on.
addEventListener(
  "pointerdown",
  ({ target }) => byId("move-menu").contains(/** @type {Node} */ (target)) || byId("move-menu").hidePopover(),
);
byId("move-menu").addEventListener("keydown", ({ key }) => key === "Escape" && byId("move-menu").hidePopover());
watch(
  () => [state.place, state.dialog],
  () => byId("move-menu").hidePopover(),
);
