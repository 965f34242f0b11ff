/**
 * @typedef {object} Game
 * @property {string | null} page A game without moves has none.
 * @property {(string | number)[]} cells
 * @property {Record<number, string>} links
 * @property {(string | null)[]} players The pages of White and of Black.
 * @property {string} result Such as `1-0`.
 */

/** @type {{root: string, owner: string | null, headings: string[], games: Game[]}} */
const list = JSON.parse(byId("list").dataset.games ?? "");
/** @type {(id: string) => HTMLSelectElement} */
const menu = (id) => /** @type {HTMLSelectElement} */ (byId(id));
const FILTERS = ["player", "outcome", "result"];
const search = /** @type {HTMLInputElement} */ (byId("search"));
const sorter = menu("sort");
/** More rows than this at once would make typing slow. */
const PAGE_ROWS = 100;
const collator = new Intl.Collator(undefined, { numeric: true });

/** @type {(text: string) => string} */
const folded = (text) => text.replaceAll("½", "1/2").normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @type {(text: string) => string[]} */
const wordsOf = (text) => folded(text).split(/[\s,]+/).filter(Boolean);

/**
 * A double name is also known by its parts. A date or a result is not.
 * @type {(word: string) => string[]}
 */
const withParts = (word) => (/\p{L}/u.test(word) ? [word, ...word.split(/[-_.]/)] : [word]);
const words = new Map(list.games.map((game) => [game, wordsOf(game.cells.slice(1).join(" ")).flatMap(withParts)]));
const allWords = new Set([...words.values()].flat());

/**
 * A word that some game has must match whole, so that Ann is not Anna. Any other may be unfinished.
 * @type {(game: Game, typed: string) => boolean}
 */
const hasWord = (game, typed) => words.get(game)?.some((word) => (allWords.has(typed) ? word === typed : word.startsWith(typed))) ?? false;

/** @type {(game: Game, player: string) => string | undefined} */
const outcomeFor = (game, player) => ({ 1: "won", "1/2": "drawn", 0: "lost" })[game.result.split("-")[game.players.indexOf(player)]];

/** @type {(game: Game) => boolean} */
const passesFilters = (game) => {
  const player = list.owner ?? menu("player").value;
  const outcome = menu("outcome").value;
  const result = menu("result").value;
  if (player && !game.players.includes(player)) return false;
  if (player && outcome && outcomeFor(game, player) !== outcome) return false;
  return !result || result === (game.result || "*");
};

let order = { column: 0, isFalling: false };
let shown = PAGE_ROWS;

const sort = () => {
  const { column, isFalling } = order;
  /** @type {(a: Game, b: Game) => number} */
  const byCell = (a, b) => (isFalling ? -1 : 1) * collator.compare(String(a.cells[column]), String(b.cells[column]));
  // What is unknown comes last either way.
  list.games.sort((a, b) => Number(a.cells[column] === "") - Number(b.cells[column] === "") || byCell(a, b) || Number(a.cells[0]) - Number(b.cells[0]));
  sorter.value = String(column);
  button("turn").textContent = isFalling ? "Falling" : "Rising";
  for (const [index, heading] of [...byId("headings").children].entries()) {
    heading.setAttribute("aria-sort", index !== column ? "none" : isFalling ? "descending" : "ascending");
  }
};

/** @type {(game: Game) => HTMLElement} */
const gameRow = (game) => {
  const cells = game.cells.map((value, column) => {
    const href = column === 0 ? game.page : game.links[column];
    const text = column === 0 ? `Game ${value}` : String(value);
    const cell = element("td", href ? link(text, list.root + href) : text);
    if (column > 0 && value !== "") cell.dataset.heading = list.headings[column];
    if (column > 0 && typeof value === "number") cell.className = "figure";
    return cell;
  });
  return element("tr", ...cells);
};

const show = () => {
  const typed = wordsOf(search.value);
  const found = list.games.filter((game) => passesFilters(game) && typed.every((word) => hasWord(game, word)));
  menu("outcome").disabled = !(list.owner ?? menu("player").value);
  menu("outcome").title = menu("outcome").disabled ? "Choose a player first" : "";
  byId("rows").replaceChildren(...found.slice(0, shown).map(gameRow));
  const all = `${list.games.length.toLocaleString("en")} ${list.games.length === 1 ? "game" : "games"}`;
  byId("count").textContent = found.length < list.games.length ? `${found.length.toLocaleString("en")} of ${all}` : all;
  button("more-rows").hidden = found.length <= shown;
};

/**
 * The address keeps the number of rows too, so that Back can return to the same place among them.
 * @type {(rows: number) => void}
 */
const showRows = (rows) => {
  shown = rows;
  show();
  const filters = Object.fromEntries(FILTERS.map((id) => [id, menu(id).value]));
  const sorting = { sort: order.column || "", falling: order.isFalling ? 1 : "" };
  remember({ search: search.value, ...filters, ...sorting, rows: shown > PAGE_ROWS ? shown : "" }, false);
};

const change = () => showRows(PAGE_ROWS);

/** @type {(column: number, isFalling: boolean) => void} */
const reorder = (column, isFalling) => {
  order = { column, isFalling };
  sort();
  change();
};

const followAddress = () => {
  const column = Number(address().get("sort"));
  search.value = address().get("search") ?? "";
  shown = Math.max(PAGE_ROWS, Number(address().get("rows")) || 0);
  for (const id of FILTERS) {
    menu(id).value = address().get(id) ?? "";
    menu(id).selectedIndex = Math.max(0, menu(id).selectedIndex);
  }
  order = { column: column in list.headings ? column : 0, isFalling: address().has("falling") };
  sort();
  show();
};

for (const [column, heading] of list.headings.entries()) {
  sorter.append(new Option(`By ${heading.toLowerCase()}`, String(column)));
  byId("headings").append(element("th", pressable(heading, () => reorder(column, column === order.column && !order.isFalling))));
}
search.addEventListener("input", change);
sorter.addEventListener("change", () => reorder(Number(sorter.value), false));
button("turn").addEventListener("click", () => reorder(order.column, !order.isFalling));
button("more-rows").addEventListener("click", () => showRows(shown + 5 * PAGE_ROWS));
for (const id of FILTERS) menu(id).addEventListener("change", change);
addEventListener("hashchange", followAddress);
followAddress();
