/** Files and folders that are dropped on the page, and text that is pasted. */
import { isElsewhere, onClick } from "../shared/controls.js";
import { field } from "../shared/dom.js";
import { counted, sentence } from "../shared/words.js";
import { ask, refused } from "./api.js";
import { showBoard } from "./game.js";
import { showAllGames } from "./games.js";
import { notify } from "./notice.js";
import { state, update } from "./state.js";

/** @import {Imported} from "../types" */

const MAX_FILE = 64 * 2 ** 20 - 4096;
const SHOWN_REMARKS = 8;

/** Opens a single game, and shows the list for several. @type {(results: Imported[], failures?: string[]) => Promise<void>} */
const showImported = async (results, failures = []) => {
  const added = results.reduce((sum, own) => sum + own.added, 0);
  const duplicates = results.reduce((sum, own) => sum + own.duplicates, 0);
  const faults = results.flatMap((own) => own.faults);
  const board = results[0]?.board;
  if (added > 0) update({ library: state.library + 1 });
  if (board) showBoard(board);
  else if (added + duplicates > 0) await showAllGames();
  const remarks = [...failures, ...faults, ...results.flatMap((own) => own.warnings)];
  const lines = [
    added > 0 && `Added ${counted(added, "game")} to your Games.`,
    duplicates > 0 && !board && `Left out ${counted(duplicates, "duplicate")}.`,
    faults.length > 0 &&
      added + duplicates > 0 &&
      `Left out ${counted(faults.length, "game that is", "games that are")} not valid.`,
    ...remarks.slice(0, SHOWN_REMARKS),
    remarks.length > SHOWN_REMARKS && `And ${counted(remarks.length - SHOWN_REMARKS, "more remark")}.`,
  ].filter(Boolean);
  if (lines.length > 0) notify(lines.join("\n"));
};

/** Gives what became of its games, or why it is not read. @type {(file: File, group: string | null) => Promise<Imported | string>} */
const importFile = async (file, group) => {
  const { name } = file;
  if (file.size > MAX_FILE) return `${name} has more than 64 MiB. Split it, or start hivetool with it.`;
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return `${name} cannot be read.`;
  return ask("import", { name, group }, { file: bytes }).catch((error) => {
    const { is_unsaved, error: reason } = refused(error);
    return is_unsaved ? `${name} is not saved: ${reason}` : sentence(reason);
  });
};

/** Several files are kept under one name. @type {(files: File[], folder?: string) => Promise<void>} */
const importFiles = async (files, folder) => {
  const group = folder ?? (files.length > 1 ? `${files[0].name} and others` : null);
  /** @type {(Imported | string)[]} */
  const results = folder && files.length === 0 ? [`The folder ${folder} has no files.`] : [];
  for (const [done, file] of files.entries()) {
    if (done % 20 === 19) notify(`Reading file ${done + 1} of ${files.length}…`);
    results.push(await importFile(file, group));
  }
  const failures = results.filter((own) => typeof own === "string");
  await showImported(
    results.filter((own) => typeof own !== "string"),
    failures,
  );
};

/** All files in a folder, at any depth, without the hidden ones. @type {(entry: FileSystemEntry) => Promise<File[]>} */
const filesIn = async (entry) => {
  if (entry.isFile)
    return [await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject))];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {() => Promise<FileSystemEntry[]>} A reader gives its entries in batches. */
  const rest = async () => {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    return batch.length > 0 ? [...batch, ...(await rest())] : [];
  };
  const visible = (await rest())
    .filter(({ name }) => !name.startsWith("."))
    .sort((a, b) => a.name.localeCompare(b.name));
  return (await Promise.all(visible.map(filesIn))).flat();
};

/** @param {DataTransfer} dropped */
const importDropped = async ({ items, files }) => {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const folder = entries.find((entry) => entry.isDirectory)?.name;
  if (!folder) return importFiles([...files]);
  const found = await Promise.all(entries.map(filesIn)).catch(() =>
    notify(`The browser cannot read the folder ${folder}. Drop a zip of it.`),
  );
  if (found) await importFiles(found.flat(), folder);
};

/** @param {string} text */
const importText = async (text) => {
  if (text.trim()) await showImported([await ask("import", { name: null, group: null }, { file: `${text.trim()}\n` })]);
};

onClick({ "open-pasted": () => importText(field("pasted").value) });
field("files").addEventListener("change", async () => {
  await importFiles([...(field("files").files ?? [])]);
  field("files").value = "";
});
document.addEventListener(
  "paste",
  (event) => isElsewhere(event) || importText(event.clipboardData?.getData("text") ?? ""),
);
for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", name === "dragover");
    if (name === "drop") importDropped(event.dataTransfer);
  });
}
