/**
 * The class of a move with this mark, if the mark calls it bad.
 * @type {(mark: string | undefined) => string}
 */
const gradeOfMark = (mark) => ({ "?!": "dubious", "?": "mistake", "??": "blunder" })[mark ?? ""] ?? "";

/**
 * White's chances fill the graph from below, and a dot stands for a marked move. There is one chance
 * for each position, and one grade for each move.
 * @type {(graph: HTMLElement, chances: number[], grades: string[], pick: (ply: number) => void) => void}
 */
const drawGraph = (graph, chances, grades, pick) => {
  const plies = grades.length;
  const down = chances.map((chance) => 100 - 100 * chance);
  const area = shape("svg", { viewBox: `0 0 ${plies} 100`, preserveAspectRatio: "none" });
  area.append(shape("polygon", { class: "area", points: `0,100 ${down.map((y, x) => `${x},${y}`).join(" ")} ${plies},100` }));
  const dots = grades.flatMap((grade, index) =>
    grade ? [shape("circle", { class: grade, cx: `${(100 * (index + 1)) / plies}%`, cy: `${4 + 0.92 * down[index + 1]}%`, r: 4 })] : [],
  );
  const middle = shape("line", { class: "rule", x1: 0, x2: "100%", y1: "50%", y2: "50%" });
  graph.replaceChildren(area, middle, shape("line", { class: "cursor", y1: 0, y2: "100%" }), ...dots);
  graph.onclick = (event) => {
    const { left, width } = graph.getBoundingClientRect();
    pick(Math.round(((event.clientX - left) / width) * plies));
  };
};

/** @type {(ply: number, plies: number) => void} */
const moveGraphCursor = (ply, plies) => {
  for (const end of ["x1", "x2"]) document.querySelector("#graph .cursor")?.setAttribute(end, `${(100 * ply) / plies}%`);
};

/** @type {(results: number[]) => SVGElement} */
const resultBar = (results) => {
  const bar = shape("svg", { class: "results", role: "img", "aria-label": results.join(", ") });
  const total = results.reduce((sum, count) => sum + count) || 1;
  let left = 0;
  results.forEach((count, index) => {
    const width = (100 * count) / total;
    const part = shape("g", { class: ["won", "drawn", "lost"][index] });
    const label = shape("text", { x: `${left + width / 2}%`, y: 12 });
    label.textContent = width >= 28 ? `${Math.round(width)}%` : "";
    part.append(shape("rect", { x: `${left}%`, width: `${width}%`, height: "100%" }), label);
    bar.append(part);
    left += width;
  });
  return bar;
};
