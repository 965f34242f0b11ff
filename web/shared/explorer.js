/** The table of the moves that were played from a position. */
import { onKey } from "./controls.js";
import { byId, element, shape } from "./dom.js";
import { counted } from "./words.js";

/** @import {Tally} from "../types" */
/** @import {Step} from "./hive.js" */

/**
 * @typedef {object} ExplorerRow
 * @property {string} text
 * @property {Step | null} step
 * @property {Tally} tally
 * @property {number} share Of the games that reach the position.
 * @property {string} [remark]
 * @property {HTMLElement[]} cells Those that only one page has.
 * @property {() => unknown} follow
 */

/** @type {(results: number[]) => SVGElement} */
const resultBar = (results) => {
  const total = results.reduce((sum, count) => sum + count) || 1;
  let left = 0;
  const parts = results.map((count, index) => {
    const width = (100 * count) / total;
    const area = shape("rect", { x: `${left}%`, width: `${width}%`, height: "100%" });
    const label = shape("text", { x: `${left + width / 2}%`, y: 12 }, width >= 28 ? `${Math.round(width)}%` : "");
    left += width;
    return shape("g", { class: ["won", "drew", "lost"][index] }, area, label);
  });
  return shape("svg", { class: "results", role: "img", "aria-label": results.join(", ") }, ...parts);
};

/** @type {(share: number) => string} */
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** @type {(score: [string, string]) => string} */
const scoreInWords = ([estimate, interval]) => (interval ? `${estimate} (95% interval ${interval})` : estimate);

/** The games and the score of a second player. @type {(tally: Tally) => HTMLElement} */
export const againstCell = ({ games, score }) =>
  element("td.figure", games.toLocaleString("en"), element("small", score ? `scores ${score[0]}` : ""));

/** @type {(tally: Tally, scorer: string) => string} */
export const reachedInWords = ({ games, score }, scorer) => {
  const subject = games === 0 ? "None of the games reaches" : counted(games, "game reaches", "games reach");
  return `${subject} this position${score ? `, and ${scorer} scores ${scoreInWords(score)}` : ""}.`;
};

/**
 * Shows a move on the board while the pointer or the focus is on a control.
 * @type {(control: HTMLElement, step: Step | null, preview: (step: Step | null) => void) => HTMLElement}
 */
export const previewing = (control, step, preview) => {
  for (const [name, shown] of Object.entries({ mouseenter: step, focusin: step, mouseleave: null, focusout: null })) {
    control.addEventListener(name, () => preview(shown));
  }
  return control;
};

/** @type {(rows: ExplorerRow[], preview: (step: Step | null) => void) => void} */
export const drawExplorer = (rows, preview) => {
  const drawn = rows.map(({ text, step, tally, share, remark = "", cells, follow }) => {
    const row = element(
      "tr",
      element("td", element("button", text), element("small", remark)),
      element("td.figure", tally.games.toLocaleString("en"), element("small", percent(share))),
      element("td", resultBar(tally.results)),
      ...cells,
    );
    row.title = tally.score ? `Score ${scoreInWords(tally.score)}` : "";
    row.addEventListener("click", follow);
    return previewing(row, step, preview);
  });
  byId("moves").replaceChildren(...drawn);
};

export const followMostPlayed = () => byId("moves").querySelector("tr")?.click();
onKey({ j: followMostPlayed });
