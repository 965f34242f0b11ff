/** @typedef {{chance: number, proof: [side: string, plies: number] | null, moves: string[], step: Step | null}} EngineLine */

/** A search ends by itself, so that a page that is left open uses no processor. */
const SEARCH_SECONDS = { usual: 8, deeper: 60 };
const search = new Job();
/** The board, the lines and the explorer get the processor first. */
const AFTERTHOUGHT = 150;
const judging = new Job(AFTERTHOUGHT);
/** @type {EngineLine[]} */
let engineLines = [];

const isEngineOn = () => isPressed("engine-switch") && isAnalysing();

/**
 * A judged chance never reads as certain.
 * @type {(line: Pick<EngineLine, "chance" | "proof">) => string}
 */
const odds = ({ chance, proof }) => (proof ? (proof[0] === "white" ? "1-0" : "0-1") : `${Math.min(Math.max(Math.round(100 * chance), 1), 99)}%`);

/** @type {(line: EngineLine, old: Element | undefined) => Element} */
const lineRow = (line, old) => {
  const key = JSON.stringify(line.moves);
  // A row that stays the same is kept, so that a click on it is not lost.
  if (old?.getAttribute("data-line") === key) {
    old.firstElementChild?.replaceChildren(odds(line));
    return old;
  }
  const moves = line.moves.map((text, index) => pressable(text, () => playMoves(line.moves.slice(0, index + 1))));
  const row = previewing(element("div", element("strong", odds(line)), ...moves), line.step);
  row.dataset.line = key;
  return row;
};

/** @type {(found: {depth: number, lines: EngineLine[]} | null) => void} */
const showLines = (found) => {
  engineLines = found?.lines ?? [];
  const list = byId("lines");
  for (const [index, line] of engineLines.entries()) {
    const old = list.children[index];
    const row = lineRow(line, old);
    if (!old) list.append(row);
    else if (row !== old) old.replaceWith(row);
  }
  for (const surplus of [...list.children].slice(engineLines.length)) surplus.remove();
  const [best] = engineLines;
  const forced = best?.proof && `${capitalized(best.proof[0])} wins within ${counted(best.proof[1], "ply", "plies")}`;
  byId("standing").textContent = best ? (forced ?? `White ${odds(best)}`) : "";
  byId("depth").textContent = found ? `depth ${found.depth}` : "";
  if (best) byId("gauge-fill").style.height = `${100 * best.chance}%`;
  overlay.suggested = engineLines.flatMap(({ step }) => (step ? [step] : []));
  redrawArrows();
};

const stopEngine = () => {
  search.stop();
  byId("deeper").hidden = true;
  byId("depth").hidden = false;
};

/** @param {number} seconds */
const analyse = async (seconds) => {
  stopEngine();
  const { view } = session.node;
  if (!isEngineOn() || document.hidden || !view) return;
  if (view.ending) {
    byId("standing").textContent = "The game is over";
    byId("gauge-fill").style.height = `${100 * view.white_score}%`;
    return;
  }
  showLines(await search.ask("analyze", { place: here(), seconds }, showLines));
  byId("deeper").hidden = engineLines[0]?.proof !== null;
  byId("depth").hidden = !byId("deeper").hidden;
};

const showVerdict = () => {
  const { verdict, parent, text, ply } = session.node;
  if (!verdict || !parent) return byId("verdict").replaceChildren();
  const heading = styled(gradeOfMark(verdict.mark) || "good", "strong", `${ply}. ${text}${verdict.mark}`);
  const better = pressable(verdict.best[0], () => {
    playMoves(verdict.best, parent);
    goTo(parent.child(verdict.best[0]));
  });
  byId("verdict").replaceChildren(heading, ...(verdict.mark ? [" Better: ", better, "."] : []), " ", ...withWholeMoves(verdict.text));
};

/** A move that leaves a reviewed game is measured by that review. */
const judgeTriedMove = async () => {
  const { node, tree } = session;
  if (!isEngineOn() || !node.isTried || node.verdict || !node.parent) return;
  const reviewed = reviewedNodes();
  const last = reviewed.includes(node.parent) ? reviewed[reviewed.length - 1] : node.parent;
  node.verdict = await judging.ask("judge", { place: tree.place(last), ply: node.parent.ply, tried: node.text });
  emit("verdict");
};

/** @param {boolean} isOn */
const switchEngine = (isOn) => {
  setPressed("engine-switch", isOn);
  byId("lines").hidden = byId("gauge").hidden = !isOn;
  showLines(null);
  emit("engine");
};

on("depart", () => {
  stopEngine();
  judging.stop();
  showLines(null);
});
on("arrive engine", () => {
  analyse(SEARCH_SECONDS.usual);
  judgeTriedMove();
});
on("depart verdict", showVerdict);
onClick("engine-switch", () => switchEngine(!isPressed("engine-switch")));
onClick("deeper", () => analyse(SEARCH_SECONDS.deeper));
bindKeys({ e: () => byId("engine-switch").click(), b: () => engineLines[0] && playMoves(engineLines[0].moves.slice(0, 1)) });
document.addEventListener("visibilitychange", () => {
  if (byId("deeper").hidden) analyse(SEARCH_SECONDS.usual);
});
