/** What was played from the position on the board. */
import { byId, element, field, pressable, setShown, setTexts } from "../shared/dom.js";
import { againstCell, drawExplorer, reachedInWords } from "../shared/explorer.js";
import { counted, joined } from "../shared/words.js";
import { Job } from "./api.js";
import { isEngineOn, LESS_URGENT, odds } from "./engine.js";
import { follow } from "./game.js";
import { LOADING_DELAY, NO_GAMES, openGame } from "./games.js";
import { canEdit, state, update, watch } from "./state.js";

/** @import {ExplorerRequest, ExplorerView, GameRow, Side} from "../types" */

const exploring = new Job();
const appraising = new Job(LESS_URGENT);
let timer = 0;

/** @type {(game: GameRow) => HTMLElement} */
const example = (game) => {
  const entry = pressable("", () => openGame(game));
  entry.title = game.address;
  entry.append(element("span", game.title), element("span", game.score ?? ""), element("span.faint", game.date ?? ""));
  return entry;
};

/** @type {(found: ExplorerView, request: ExplorerRequest) => void} */
const draw = ({ tally, against, moves, examples, in_other_variants, has_games, is_loading }, request) => {
  const { player, opponent, place } = request;
  const rows = moves.map(([{ text, step }, own, theirs]) => ({
    text,
    step,
    tally: own,
    share: own.games / (tally.games || 1),
    cells: [...(theirs ? [againstCell(theirs)] : []), element("td.figure.worth")],
    // A row is of no use once the board has moved on.
    follow: () => state.place === place && canEdit() && follow([text]),
  }));
  drawExplorer(rows, (previewed) => update({ previewed: state.place === place ? previewed : null }));
  const others = in_other_variants > 0 && `Not counted: ${counted(in_other_variants, "game")} of other variants.`;
  const theirGames = against && `Of the games of ${opponent}, ${counted(against.games, "does", "do")}.`;
  setTexts({
    "against-heading": opponent ?? "",
    reached:
      has_games || is_loading
        ? joined(reachedInWords(tally, player ?? "White"), theirGames, others, is_loading && "Still reading…")
        : NO_GAMES,
    "results-heading": player ? "Won, drawn, lost" : "White, draw, Black",
    "worth-heading": state.hasEngine ? "Engine: White" : "",
  });
  setShown({ "book-table": rows.length > 0, "against-heading": against });
  byId("book-table").classList.toggle("personal", player !== null);
  byId("examples").replaceChildren(...examples.map(example));
};

const explore = async () => {
  const { place, hello } = state;
  clearTimeout(timer);
  exploring.stop();
  appraising.stop();
  if (!place || !canEdit()) return;
  const whose = field("whose").value;
  const isAgainst = whose === "against";
  const isTyped = whose === "other" || (whose === "me" && !hello.player);
  setShown({ "whose-side": whose !== "all", "whose-name": isTyped || isAgainst });
  if (isAgainst) field("whose-side").value ||= "white";
  if (isAgainst && !hello.player) {
    setShown({ "book-table": false });
    return setTexts({ reached: "First give your own name, under Practise.", examples: "" });
  }
  const typed = field("whose-name").value.trim() || null;
  const player = isTyped ? typed : whose === "all" ? null : hello.player;
  const side = /** @type {Side | ""} */ (field("whose-side").value) || null;
  const request = { place, player, side, opponent: isAgainst ? typed : null };
  const found = await exploring.ask("explore", request);
  draw(found, request);
  const moves = found.moves.map(([{ text }]) => text);
  if (found.is_loading) timer = setTimeout(explore, LOADING_DELAY);
  if (found.is_loading || !isEngineOn() || moves.length === 0) return;
  await appraising.ask("appraise", { place, moves }, ([move, worth]) => {
    byId("moves").children[moves.indexOf(move)]?.querySelector(".worth")?.replaceChildren(odds(worth));
  });
};

/** Sets an opponent's games beside the user's. @type {(opponent: string, side: Side) => void} */
export const exploreAgainst = (opponent, side) => {
  field("whose").value = "against";
  field("whose-name").value = opponent;
  field("whose-side").value = side;
};

watch(() => [state.place, canEdit(), isEngineOn(), state.library, state.hello.player], explore);
for (const id of ["whose", "whose-side", "whose-name"]) byId(id).addEventListener("input", explore);
