/** The list of saved studies. */
import { byId, element, pressable } from "../shared/dom.js";
import { counted, joined, timeInWords } from "../shared/words.js";
import { ask } from "./api.js";
import { onOpen, removeButton } from "./dialogs.js";
import { open, refresh } from "./game.js";
import { state } from "./state.js";

/** @import {StudyRow} from "../types" */

/** Gives what undoes it. @param {string} name */
const deleteStudy = async (name) => {
  const board = state.board?.file === name ? state.board.id : undefined;
  const deleted = await ask("delete_study", name);
  await refresh();
  return async () => {
    const study = await ask("restore_study", deleted);
    const { moves } = state.tree.place(state.node);
    if (board === state.board?.id) await open({ study }, (tree) => tree.find(moves), { dialog: state.dialog });
    await listStudies();
  };
};

/** @type {(study: StudyRow) => HTMLElement} */
const studyRow = ({ name, title, plies, changed }) => {
  const opener = pressable(title, () => open({ study: name }));
  const remover = removeButton("Delete", () => deleteStudy(name));
  return element(
    "tr",
    element("td", Object.assign(opener, { title: name })),
    element("td.figure", plies === null ? "no valid game" : counted(plies, "ply", "plies")),
    element("td.faint", timeInWords(changed)),
    element("td.figure", remover),
  );
};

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
