/** @typedef {{games: number, results: number[], score: {estimate: number, low: number, high: number} | null}} Tally */

/**
 * @typedef {object} Exploration
 * @property {Tally} record
 * @property {{text: string, step: Step | null, record: Tally}[]} moves
 * @property {GameRow[]} examples
 * @property {number} in_other_variants
 * @property {number} all
 * @property {boolean} is_loading
 */

/** While the inputs are still being read, lists are renewed so often. */
const LOADING_DELAY = 400;
const exploring = new Job();
const appraising = new Job(AFTERTHOUGHT);
let explorerTimer = 0;

/** @type {(share: number) => string} */
const percent = (share) => `${Math.round(100 * share)}%`;

/** @type {(tally: Tally, scorer: string) => string} */
const scoreInWords = ({ score }, scorer) => (score ? `${scorer} scores ${percent(score.estimate)} (95% interval ${percent(score.low)} to ${percent(score.high)})` : "");

/** @type {(found: Exploration, scorer: string) => string} */
const reachedInWords = ({ record, in_other_variants, all, is_loading }, scorer) => {
  if (all === 0 && !is_loading) return "There are no games to explore. Drop files on this page, or name them after hivetool study.";
  const games = record.games === 0 ? "None of the games reaches" : counted(record.games, "game reaches", "games reach");
  const score = scoreInWords(record, scorer);
  const others = in_other_variants > 0 ? `Not counted: ${counted(in_other_variants, "game")} of other variants.` : "";
  return joined(`${games} this position${score && `, and ${score}`}.`, others, is_loading ? "Still reading…" : "");
};

/** @type {(game: GameRow) => HTMLElement} */
const exampleEntry = (game) => {
  const entry = pressable("", () => openGame(game));
  entry.title = game.address;
  entry.append(element("span", playersOf(game)), element("span", game.score ?? ""), styled("faint", "span", game.date ?? ""));
  return entry;
};

/** @type {(found: Exploration, player: string | null) => void} */
const showExploration = (found, player) => {
  const scorer = player ?? "White";
  const rows = found.moves.map(({ text, step, record }) => {
    const share = element("small", percent(record.games / found.record.games));
    const cells = [element("td", element("button", text)), styled("figure", "td", record.games.toLocaleString("en"), share), element("td", resultBar(record.results)), styled("figure worth", "td")];
    const row = previewing(element("tr", ...cells), step);
    row.title = scoreInWords(record, scorer);
    row.addEventListener("click", () => playMoves([text]));
    return row;
  });
  byId("reached").textContent = reachedInWords(found, scorer);
  byId("results-heading").textContent = player ? "Won, drawn, lost" : "White, draw, Black";
  byId("worth-heading").textContent = isEngineOn() ? "Engine: White" : "";
  byId("book-table").hidden = rows.length === 0;
  byId("book-table").classList.toggle("personal", player !== null);
  byId("moves").replaceChildren(...rows);
  byId("examples").replaceChildren(...found.examples.map(exampleEntry));
};

const explore = async () => {
  clearTimeout(explorerTimer);
  exploring.stop();
  appraising.stop();
  if (!isAnalysing()) return;
  const whose = field("whose").value;
  byId("whose-side").hidden = whose === "all";
  byId("whose-name").hidden = whose === "all" || (whose === "me" && settings.player !== null);
  const player = (whose === "all" ? "" : byId("whose-name").hidden ? settings.player : field("whose-name").value.trim()) || null;
  const place = here();
  /** @type {Exploration} */
  const found = await exploring.ask("explore", { place, player, side: (player && field("whose-side").value) || null });
  showExploration(found, player);
  const moves = found.moves.map(({ text }) => text);
  if (found.is_loading) explorerTimer = setTimeout(explore, LOADING_DELAY);
  if (found.is_loading || !isEngineOn() || moves.length === 0) return;
  await appraising.ask("appraise", { place, moves }, (worth) => {
    byId("moves").children[moves.indexOf(worth.move)]?.querySelector(".worth")?.replaceChildren(odds(worth));
  });
};

on("depart engine library", explore);
for (const id of ["whose", "whose-side", "whose-name"]) byId(id).addEventListener("input", explore);
