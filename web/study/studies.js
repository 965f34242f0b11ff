/** @typedef {{name: string, title: string | null, plies: number | null, changed: number}} SavedStudy */

/**
 * The latest first.
 * @type {() => Promise<SavedStudy[]>}
 */
const savedStudies = async () => /** @type {SavedStudy[]} */ (await ask("studies")).sort((a, b) => b.changed - a.changed);

/** @type {(seconds: number) => string} */
const timeInWords = (seconds) => new Date(1000 * seconds).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} name */
const deleteStudy = async (name) => {
  const bin = await ask("delete", name);
  if (session.tree.file?.name === name) session.tree.file = null;
  notify(`${name} is now in ${bin}.`);
  showSaving();
  await listStudies();
};

/** @type {(study: SavedStudy) => HTMLElement} */
const studyRow = ({ name, title, plies, changed }) =>
  element(
    "tr",
    element("td", pressable(title ?? name, async () => takeImport(await ask("load", name)))),
    styled("figure", "td", plies === null ? "no valid game" : counted(plies, "ply", "plies")),
    element("td", timeInWords(changed)),
    styled("faint", "td", name),
    styled("figure", "td", pressable("Delete", () => deleteStudy(name))),
  );

const listStudies = async () => {
  const studies = await savedStudies();
  byId("folder").textContent = joined(studies.length === 0 ? "There is none yet." : "", `Every game that you change is saved as PGN in ${settings.folder}.`);
  byId("study-rows").replaceChildren(...studies.map(studyRow));
};

on("studies-dialog", listStudies);
