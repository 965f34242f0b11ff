/** @typedef {{page: string, cells: (string | number)[], links: Record<number, string>}} Game */

/** @type {{root: string, headings: string[], games: Game[]}} */
const list = JSON.parse(byId("list").dataset.games ?? "");
const search = /** @type {HTMLInputElement} */ (byId("search"));
const sorter = /** @type {HTMLSelectElement} */ (byId("sort"));
/** More rows than this at once would make typing slow. */
const PAGE_ROWS = 100;
const collator = new Intl.Collator(undefined, { numeric: true });

/** @type {(text: string) => string} */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const texts = new Map(list.games.map((game) => [game, folded(game.cells.slice(1).join(" "))]));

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
  const words = folded(search.value).split(/\s+/);
  const found = list.games.filter((game) => words.every((word) => texts.get(game)?.includes(word)));
  byId("rows").replaceChildren(...found.slice(0, shown).map(gameRow));
  const all = `${list.games.length.toLocaleString("en")} ${list.games.length === 1 ? "game" : "games"}`;
  byId("count").textContent = found.length < list.games.length ? `${found.length.toLocaleString("en")} of ${all}` : all;
  button("more-rows").hidden = found.length <= shown;
};

const change = () => {
  shown = PAGE_ROWS;
  show();
  remember({ search: search.value, sort: order.column || "", falling: order.isFalling ? 1 : "" }, false);
};

/** @type {(column: number, isFalling: boolean) => void} */
const reorder = (column, isFalling) => {
  order = { column, isFalling };
  sort();
  change();
};

const followAddress = () => {
  const column = Number(address().get("sort"));
  search.value = address().get("search") ?? "";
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
button("more-rows").addEventListener("click", () => {
  shown += 5 * PAGE_ROWS;
  show();
});
addEventListener("hashchange", followAddress);
followAddress();
