/** The list of games of a site, with its search, filters and order. */
import { address, byId, element, field, link, pressable, remember } from "../shared/dom.js";
import { counted } from "../shared/words.js";

/**
 * @typedef {object} Game
 * @property {string | null} page A game without moves has none.
 * @property {(string | number)[]} cells
 * @property {Record<number, string>} links
 * @property {(string | null)[]} players The pages of White and of Black.
 * @property {string} result Such as `1-0`.
 * @property {boolean} isBye
 */

/** @type {{root: string, owner: string | null, headings: string[], games: Game[]}} */
const list = JSON.parse(byId("list").dataset.games ?? "");
/** @type {(id: string) => HTMLSelectElement} */
const menu = (id) => /** @type {HTMLSelectElement} */ (byId(id));
const FILTERS = ["player", "outcome", "result"];
const search = field("search");
const sorter = menu("sort");
/** More rows than this at once would make typing slow. */
const PAGE_ROWS = 100;
const collator = new Intl.Collator(undefined, { numeric: true });

/** @type {(text: string) => string} */
const folded = (text) => text.replaceAll("½", "1/2").normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @type {(text: string) => string[]} */
const wordsOf = (text) =>
  folded(text)
    .split(/[\s,]+/)
    .filter(Boolean);

/**
 * A word such as `Anne-Marie` or `(1800)` is also known by its parts. A date or a result is not.
 * @type {(word: string) => string[]}
 */
const withParts = (word) =>
  /^[\d/-]+$/.test(word) ? [word] : [word, ...word.split(/[^\p{L}\p{N}]+/u).filter(Boolean)];
const headings = list.headings.map(folded);
/**
 * The words of a cell, and each two that follow each other, as in `ann lee`.
 * @type {(cell: string | number) => string[]}
 */
const wordsOfCell = (cell) =>
  wordsOf(String(cell)).flatMap((word, index, all) => [
    ...withParts(word),
    ...(index > 0 ? [`${all[index - 1]} ${word}`] : []),
  ]);
const wordsInCells = new Set(list.games.flatMap((game) => game.cells.flatMap(wordsOfCell)));

/**
 * Each word of a game is there alone and after its heading, as in `round 3`.
 * @type {(game: Game) => string[]}
 */
const wordsOfGame = (game) =>
  game.cells.flatMap((cell, column) => wordsOfCell(cell).flatMap((word) => [word, `${headings[column]} ${word}`]));
const words = new Map(list.games.map((game) => [game, wordsOfGame(game)]));
const allWords = new Set([...words.values()].flat());

/**
 * A word is joined to the one before it if some cell has the two, or if that is a heading and no name.
 * @type {(text: string) => string[]}
 */
const searchTerms = (text) =>
  wordsOf(text).map((word, index, all) => {
    const before = all[index - 1];
    const pair = `${before} ${word}`;
    return wordsInCells.has(pair) || (headings.includes(before) && !wordsInCells.has(before)) ? pair : word;
  });

/**
 * A word that some game has must match whole, so that Ann is not Anna. Any other may be unfinished.
 * @type {(game: Game, typed: string) => boolean}
 */
const hasWord = (game, typed) =>
  words.get(game)?.some((word) => (allWords.has(typed) ? word === typed : word.startsWith(typed))) ?? false;

/** @type {(game: Game, player: string) => string | undefined} */
const outcomeFor = (game, player) =>
  ({ 1: "won", "1/2": "drawn", 0: "lost" })[game.result.split("-")[game.players.indexOf(player)]];

/** @type {(game: Game) => boolean} */
const passesFilters = (game) => {
  const player = list.owner ?? menu("player").value;
  const outcome = menu("outcome").value;
  const result = menu("result").value;
  if (player && !game.players.includes(player)) return false;
  if (player && outcome && outcomeFor(game, player) !== outcome) return false;
  return !result || result === (game.result || "*");
};

/** The first column sorts the games as they were given. */
const places = new Map(list.games.map((game, place) => [game, place]));
let order = { column: 0, isFalling: false };
let shown = PAGE_ROWS;

const sort = () => {
  const { column, isFalling } = order;
  /** @type {(a: Game, b: Game) => number} */
  const byPlace = (a, b) => Number(places.get(a)) - Number(places.get(b));
  /** @type {(a: Game, b: Game) => number} */
  const byCell = (a, b) =>
    (isFalling ? -1 : 1) *
    (column === 0 ? byPlace(a, b) : collator.compare(String(a.cells[column]), String(b.cells[column])));
  // What is unknown comes last either way.
  list.games.sort(
    (a, b) => Number(a.cells[column] === "") - Number(b.cells[column] === "") || byCell(a, b) || byPlace(a, b),
  );
  sorter.value = String(column);
  field("turn").textContent = isFalling ? "Falling" : "Rising";
  for (const [index, heading] of [...byId("headings").children].entries()) {
    heading.setAttribute("aria-sort", index !== column ? "none" : isFalling ? "descending" : "ascending");
  }
};

/** @type {(game: Game) => HTMLElement} */
const gameRow = (game) => {
  const cells = game.cells.map((value, column) => {
    const href = column === 0 ? game.page : game.links[column];
    const text = String(value);
    const cell = element("td", href ? link(text, list.root + href) : text);
    if (column > 0 && value !== "") cell.dataset.heading = list.headings[column];
    if (column > 0 && typeof value === "number") cell.className = "figure";
    return cell;
  });
  return element("tr", ...cells);
};

/**
 * Such as `70 games and 7 byes`, as the other pages count them.
 * @type {(games: Game[]) => string}
 */
const countOf = (games) => {
  const byes = games.filter((game) => game.isBye).length;
  return counted(games.length - byes, "game") + (byes > 0 ? ` and ${counted(byes, "bye")}` : "");
};

const show = () => {
  const typed = searchTerms(search.value);
  const found = list.games.filter((game) => passesFilters(game) && typed.every((word) => hasWord(game, word)));
  menu("outcome").disabled = !(list.owner ?? menu("player").value);
  menu("outcome").title = menu("outcome").disabled ? "Choose a player first" : "";
  byId("rows").replaceChildren(...found.slice(0, shown).map(gameRow));
  byId("count").textContent =
    found.length < list.games.length ? `Found ${countOf(found)}, of ${countOf(list.games)}` : countOf(found);
  field("more-rows").hidden = found.length <= shown;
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
  byId("headings").append(
    element(
      "th",
      pressable(heading, () => reorder(column, column === order.column && !order.isFalling)),
    ),
  );
}
search.addEventListener("input", change);
sorter.addEventListener("change", () => reorder(Number(sorter.value), false));
field("turn").addEventListener("click", () => reorder(order.column, !order.isFalling));
field("more-rows").addEventListener("click", () => showRows(shown + 5 * PAGE_ROWS));
for (const id of FILTERS) menu(id).addEventListener("change", change);
addEventListener("hashchange", followAddress);
followAddress();
