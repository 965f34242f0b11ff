/**
 * @typedef {object} Replay
 * @property {Step[]} setup The pieces before the first ply.
 * @property {{text: string, step: Step | null, side: string}[]} plies
 * @property {string[]} comments By the number of plies before them.
 * @property {string[]} pieces All that are in play.
 * @property {Mark[]} fault What to mark on the last position.
 * @property {number} ply The one to show first.
 */

/** @type {Replay} */
const replay = JSON.parse(byId("replay").dataset.game ?? "");
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const steps = [...replay.setup, ...replay.plies.map((ply) => ply.step)];
let shown = 0;

/** @type {(id: string, pieces: string[]) => void} */
const drawHand = (id, pieces) => {
  const nothing = shape("text", { x: 0, y: 40 });
  nothing.textContent = "nothing";
  const tiles = pieces.map((piece, index) => shape("use", { href: `#${piece}`, x: 28 + 55 * index, y: 32 }));
  byId(id).replaceChildren(...(tiles.length > 0 ? tiles : [nothing]));
};

/** @type {(ply: number) => void} */
const show = (ply) => {
  shown = Math.max(0, Math.min(ply, replay.plies.length));
  const played = steps.slice(0, replay.setup.length + shown);
  const last = replay.plies[shown - 1];
  const isEnd = shown === replay.plies.length;
  /** @type {Mark[]} */
  const marks = isEnd ? [...replay.fault] : [];
  if (last?.step && marks.length === 0) {
    const origin = standing(played.slice(0, -1)).get(last.step[0]);
    if (origin) marks.push(["vacated", origin[1], origin[2]]);
    marks.push(["last", last.step[1], last.step[2]]);
  }
  // Framing the plies round this one keeps the view steady, even if the hive wanders far.
  const chapter = replay.setup.length + shown - (shown % 200);
  drawBoard(played, marks, steps.slice(chapter, chapter + 200));

  const placed = standing(played);
  for (const [id, letter] of [["white-hand", "w"], ["black-hand", "b"]]) {
    drawHand(id, replay.pieces.filter((piece) => piece.startsWith(letter) && !placed.has(piece)));
  }
  const count = `Ply ${shown} of ${replay.plies.length}`;
  byId("status").textContent = last ? `${count}: ${last.side} played ${last.text}` : count;
  byId("comment").textContent = replay.comments[shown];
  byId("ending").hidden = !isEnd;
  slider.value = String(shown);
  button("first").disabled = button("previous").disabled = shown === 0;
  button("next").disabled = button("last").disabled = isEnd;

  const list = byId("plies");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = /** @type {HTMLElement | undefined} */ (list.children[shown - 1]);
  current?.setAttribute("aria-current", "true");
  list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 2;
};

replay.plies.forEach((ply, index) => {
  const entry = element("button", element("small", `${index + 1}.`), ply.text);
  entry.addEventListener("click", () => show(index + 1));
  byId("plies").append(entry);
});
const jumps = {
  first: () => show(0),
  previous: () => show(shown - 1),
  next: () => show(shown + 1),
  last: () => show(replay.plies.length),
};
for (const [id, jump] of Object.entries(jumps)) button(id).addEventListener("click", jump);
bindKeys({ Home: jumps.first, ArrowLeft: jumps.previous, ArrowRight: jumps.next, End: jumps.last });
slider.addEventListener("input", () => show(Number(slider.value)));
show(replay.ply);
