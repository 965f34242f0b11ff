/** The list of games. */
import { onClick, onSubmit } from "../shared/controls.js";
import { byId, element, field, pressable, setShown, setTexts } from "../shared/dom.js";
import { counted, joined, sentence } from "../shared/words.js";
import { ask, Job, refused } from "./api.js";
import { onOpen, removeButton } from "./dialogs.js";
import { open } from "./game.js";
import { state, update, watch } from "./state.js";

/** @import {GameList, GameRow, Removal} from "../types" */

/** While the inputs are still being read, lists are renewed so often. */
export const LOADING_DELAY = 400;
export const NO_GAMES = "There are no games yet. Drop files or a folder of games on this page.";
const TYPING_DELAY = 200;
const LISTS = ["player", "variant", "result", "ending", "where"];
const filters = /** @type {HTMLFormElement} */ (byId("filters"));
const listing = new Job();
let timer = 0;

/** @param {GameRow} game */
export const openGame = ({ number, ply }) => open({ game: number }, (tree) => tree.mainLine[ply ?? -1]);

/** The filters that are filled in, under the names of the server's `Selection`. */
const selection = () => {
  /** @type {Record<string, unknown>} */
  const chosen = field("filter-position").checked ? { position: state.position?.string } : {};
  for (const { name, type, value, checked } of /** @type {HTMLInputElement[]} */ ([...filters.elements])) {
    if (!name || !value.trim() || (type === "checkbox" && !checked)) continue;
    const own = type === "checkbox" ? true : value.trim();
    chosen[name] = LISTS.includes(name) ? [chosen[name] ?? [], own].flat() : own;
  }
  return chosen;
};

/** @type {(removal: Removal) => HTMLElement} */
const removing = (removal) =>
  removeButton("Remove", async () => {
    const deleted = await ask("remove_games", removal);
    update({ library: state.library + 1 });
    return async () => {
      await ask("restore_games", deleted);
      update({ library: state.library + 1 });
      await listGames();
    };
  });

/** @type {(game: GameRow) => HTMLElement} */
const gameRow = (game) => {
  const { title, score, ending, plies, date, variant, event, drop, number } = game;
  const row = element(
    "tr",
    element("td", element("button", title)),
    ...[score, ending].map((text) => element("td", text ?? "")),
    element("td.figure", String(plies)),
    ...[date, variant, event].map((text) => element("td", text ?? "")),
    element("td", drop ? removing({ drop, number }) : ""),
  );
  row.title = game.address;
  row.addEventListener("click", () => row.classList.contains("removed") || openGame(game));
  return row;
};

/** @type {(found: GameList, offset: number) => void} */
const draw = ({ rows, selected, unjudged, all, is_loading, complaints, notes, drops }, offset) => {
  const list = byId("game-rows");
  list.replaceChildren(...[...list.children].slice(0, offset), ...rows.map(gameRow));
  const count = all === 0 ? NO_GAMES : `${selected.toLocaleString("en")} of ${counted(all, "game")}.`;
  const lacking = unjudged > 0 && `${counted(unjudged, "game lacks", "games lack")} what a filter asks about.`;
  const leftOut = joined(lacking, ...notes.map(sentence));
  setTexts({
    "game-count": is_loading
      ? `Still reading: ${counted(all, "game")} so far.`
      : joined(count, ...complaints.map(sentence)),
    "left-out-text": leftOut,
    "filter-error": "",
  });
  setShown({ "left-out": leftOut, "more-games": list.children.length < selected, drops: drops.length > 0 });
  const dropRows = drops.map(([drop, games]) =>
    element(
      "tr",
      element("td", drop),
      element("td.figure", counted(games, "game")),
      element("td.figure", removing({ drop, number: null })),
    ),
  );
  byId("drop-rows").replaceChildren(...dropRows);
};

/** @param {unknown} error */
const drawError = (error) => {
  const { error: reason, excerpt } = refused(error);
  const quote = excerpt && element("code", excerpt[0], element("mark", excerpt[1] || " "), excerpt[2]);
  byId("filter-error").replaceChildren(sentence(reason), quote ?? "");
  setTexts({ "game-count": "", "game-rows": "" });
  setShown({ "more-games": false });
};

/** @param {[number, number]} progress */
const drawProgress = ([done, all]) =>
  setTexts({
    "game-count": `The engine is judging: ${done.toLocaleString("en")} of ${counted(all, "game")} so far.`,
    "filter-error": "",
  });

/** Lists the games from an offset on, after those that are shown. */
const listGames = async (offset = 0) => {
  clearTimeout(timer);
  const found = await listing
    .ask("games", { selection: selection(), sort: field("sort").value, offset }, drawProgress)
    .catch(drawError);
  if (found) draw(found, offset);
  if (found?.is_loading && state.dialog === "games-dialog") timer = setTimeout(listGames, LOADING_DELAY);
};

/** Opens the list without filters. */
export const showAllGames = async () => {
  filters.reset();
  if (state.dialog === "games-dialog") await listGames();
  else update({ dialog: "games-dialog" });
};

onOpen("games-dialog", listGames);
watch(
  () => [state.hello.player],
  () => {
    field("filter-player").value = state.hello.player ?? "";
  },
);
filters.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(listGames, TYPING_DELAY);
});
for (const code of byId("query-examples").querySelectorAll("code")) {
  const text = code.textContent ?? "";
  const use = () => {
    field("query").value = text;
    return listGames();
  };
  code.replaceChildren(pressable(text, use, "button.framed"));
}
onSubmit({ filters: listGames });
onClick({ "more-games": () => listGames(byId("game-rows").querySelectorAll("tr:not(.removed)").length) });
