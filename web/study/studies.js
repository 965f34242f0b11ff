/** The list of saved studies. */
import { byId, element, pressable } from "../shared/dom.js";
import { counted, joined, timeInWords } from "../shared/words.js";
import { ask } from "./api.js";
import { onOpen } from "./dialogs.js";
import { accept, open, showBoard } from "./game.js";
import { removeButton } from "./removing.js";
import { state } from "./state.js";

/** @import {StudyRow} from "../types" */

/** Gives what undoes it. @param {string} name */
const deleteStudy = async (name) => {
  const board = state.board?.file === name ? state.board.id : undefined;
  const deleted = await ask("delete_study", name);
  if (board) accept(await ask("open", { board }));
  return async () => {
    const study = await ask("restore_study", deleted);
    const { moves } = state.tree.place(state.node);
    if (board === state.board?.id)
      showBoard(await ask("open", { study }), (tree) => tree.find(moves), { dialog: state.dialog });
    await listStudies();
  };
};

/** @type {(study: StudyRow) => HTMLElement} */
const studyRow = ({ name, title, plies, changed }) =>
  element(
    "tr",
    element(
      "td",
      Object.assign(
        pressable(title, () => open({ study: name })),
        { title: name },
      ),
    ),
    element("td.figure", plies === null ? "no valid game" : counted(plies, "ply", "plies")),
    element("td.faint", timeInWords(changed)),
    element(
      "td.figure",
      removeButton("Delete", () => deleteStudy(name)),
    ),
  );

const listStudies = async () => {
  const studies = await ask("studies", null);
  byId("folder").textContent = joined(
    studies.length === 0 && "There is none yet.",
    `Every game that you change is saved as PGN, in ${state.hello.folder}.`,
  );
  byId("study-rows").replaceChildren(...studies.map(studyRow));
};

onOpen("studies-dialog", () => {
  byId("study-rows").replaceChildren();
  return listStudies();
});
