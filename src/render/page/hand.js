/** @type {(id: string, pieces: string[]) => void} */
const drawHand = (id, pieces) => {
  const nothing = shape("text", { x: 0, y: 40 });
  nothing.textContent = "nothing in hand";
  const tiles = pieces.map((piece, index) => shape("use", { href: `#${piece}`, "data-piece": piece, x: 28 + 55 * index, y: 32 }));
  byId(id).replaceChildren(...(tiles.length > 0 ? tiles : [nothing]));
};
