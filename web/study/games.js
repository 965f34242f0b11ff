/**
 * @typedef {object} GameRow
 * @property {number} number
 * @property {number | null} ply Where to open it.
 * @property {string | null} white
 * @property {string | null} black
 * @property {string | null} score
 * @property {string} ending
 * @property {string | null} date
 * @property {number} plies
 * @property {string | null} event
 * @property {string | null} variant
 * @property {string} address
 */

const TYPING_DELAY = 200;
const MAX_FILE = 64 * 2 ** 20 - 4096;
const PASTED = "the pasted text";
const LISTS = ["player", "variant", "result", "ending"];
const SWITCHES = ["no_bots", "dedupe"];
const listing = new Job();
let listTimer = 0;

/** @type {(game: GameRow) => string} */
const playersOf = ({ white, black, address }) => (white || black ? `${white ?? "?"} vs ${black ?? "?"}` : (address.split(/[\\/]/).at(-1) ?? ""));

/** @param {GameRow} game */
const openGame = async ({ number, ply }) => openDocument(await ask("game", number), ply);

/** The filters, under the names of the server's `Selection`. */
const selection = () => {
  const form = new FormData(/** @type {HTMLFormElement} */ (byId("filters")));
  /** @param {string} name */
  const values = (name) => form.getAll(name).map((value) => String(value).trim()).filter(Boolean);
  /** @param {string} name */
  const chosen = (name) => (SWITCHES.includes(name) ? true : LISTS.includes(name) ? values(name) : values(name)[0]);
  const position = field("filter-position").checked ? session.node.view?.string : undefined;
  const where = [field("query").value].filter((text) => text.trim());
  return { ...Object.fromEntries([...form.keys()].map((name) => [name, chosen(name)])), position, where };
};

/** @type {(game: GameRow) => HTMLElement} */
const gameRow = (game) => {
  const texts = [game.date, game.variant, game.event].map((text) => element("td", text ?? ""));
  const row = element("tr", element("td", element("button", playersOf(game))), element("td", game.score ?? ""), element("td", game.ending), styled("figure", "td", String(game.plies)), ...texts);
  row.title = game.address;
  row.addEventListener("click", () => openGame(game));
  return row;
};

/** @param {unknown} error */
const showFilterError = (error) => {
  if (!(error instanceof Refusal)) throw error;
  const [before, word, after] = error.excerpt ?? [];
  const excerpt = error.excerpt ? [element("code", before, element("mark", word || " "), after)] : [];
  byId("filter-error").replaceChildren(error.message, ...excerpt);
  byId("game-count").textContent = "";
  byId("game-rows").replaceChildren();
  byId("more-games").hidden = true;
};

/** Lists the games from an offset on, after those that are shown. */
const listGames = async (offset = 0) => {
  clearTimeout(listTimer);
  const request = { selection: selection(), sort: field("sort").value, offset };
  const found = await listing.ask("games", request).catch(showFilterError);
  if (!found) return;
  const { rows, selected, unjudged, all, is_loading, complaints, notes } = found;
  const list = byId("game-rows");
  list.replaceChildren(...[...list.children].slice(0, offset), ...rows.map(gameRow));
  const count = all === 0 ? "There are no games yet. Drop files on this page, or name them after hivetool study." : `${selected.toLocaleString("en")} of ${counted(all, "game")}.`;
  const lacking = unjudged > 0 ? `${counted(unjudged, "game lacks", "games lack")} what a filter asks about.` : "";
  byId("game-count").textContent = is_loading ? `Still reading: ${counted(all, "game")} so far.` : joined(count, ...complaints.map(sentence));
  byId("left-out-text").textContent = joined(lacking, ...notes.map(sentence));
  byId("left-out").hidden = byId("left-out-text").textContent === "";
  byId("filter-error").replaceChildren();
  byId("more-games").hidden = list.children.length >= selected;
  if (is_loading && dialog("games-dialog").open) listTimer = setTimeout(listGames, LOADING_DELAY);
};

/**
 * Opens the game or the position that the server has read, or shows the list if it has added games.
 * @type {(read: {document?: GameDocument, file?: GameTree["file"], added?: boolean, remarks: string[]}) => void}
 */
const takeImport = ({ document, file, added, remarks }) => {
  if (document) openDocument(document, null, file);
  if (added) {
    /** @type {HTMLFormElement} */ (byId("filters")).reset();
    emit("library");
    openDialog("games-dialog");
  }
  if (remarks.length > 0) notify(remarks.join("\n").replaceAll(`${PASTED}#1: `, ""));
};

/** @param {File[]} files */
const importFiles = async (files) => {
  /** @type {string[]} */
  const remarks = [];
  for (const file of files) {
    try {
      if (file.size > MAX_FILE) throw new Refusal({ error: `${file.name} has more than 64 MiB; name it after hivetool study instead` });
      const read = await ask("import", { name: file.name, is_one_of_many: files.length > 1 }, { file });
      remarks.push(...read.remarks);
      takeImport({ ...read, remarks: [] });
    } catch (error) {
      remarks.push(error instanceof Refusal ? `${error.message}.` : `${file.name} could not be sent. For a folder, drop its files or a zip of it.`);
    }
  }
  if (remarks.length > 0) notify(remarks.join("\n"));
};

/** @param {string} text */
const importText = async (text) => {
  if (text.trim()) takeImport(await ask("import", { name: PASTED, is_one_of_many: false }, { file: `${text.trim()}\n` }));
};

on("games-dialog", () => listGames());
byId("filters").addEventListener("input", () => {
  clearTimeout(listTimer);
  listTimer = setTimeout(listGames, TYPING_DELAY);
});
onSubmit("filters", () => listGames());
onClick("more-games", () => listGames(byId("game-rows").children.length));
onClick("open-pasted", () => importText(field("pasted").value));
byId("files").addEventListener("change", async () => {
  await importFiles([...(field("files").files ?? [])]);
  field("files").value = "";
});
document.addEventListener("paste", (event) => {
  if (!isTyping(event)) importText(event.clipboardData?.getData("text") ?? "");
});
for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", name === "dragover");
    if (name === "drop") importFiles([...event.dataTransfer.files]);
  });
}
bindKeys({ g: () => openDialog("games-dialog") });
