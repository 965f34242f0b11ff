/** A pointer that moves by fewer pixels has only tapped. */
const LEAST_DRAG = 6;

/** @type {(piece: string | null | undefined, isNumbered?: boolean) => void} */
const select = (piece, isNumbered = false) => {
  const isUseful = session.mode.choices().some(({ step, throwers }) => step?.[0] === piece || throwers.includes(piece ?? ""));
  Object.assign(overlay, { selected: isUseful ? piece : null, isNumbered });
  redraw();
};

/** @type {(cell: [number, number] | null) => Choice | undefined} */
const choiceAt = (cell) => targets().find(({ step: [, q, r] }) => q === cell?.[0] && r === cell[1]);

/**
 * Follows a pointer until it is lifted. `end` hears whether it has been dragged.
 * @type {(down: PointerEvent, drag: (event: PointerEvent, last: PointerEvent) => void, end: (event: PointerEvent, isDragged: boolean) => void) => void}
 */
const track = (down, drag, end) => {
  const tracking = new AbortController();
  const { signal } = tracking;
  let last = down;
  addEventListener("pointermove", (event) => {
    const isStill = last === down && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < LEAST_DRAG;
    if (isStill || event.pointerId !== down.pointerId) return;
    drag(event, last);
    last = event;
  }, { signal });
  /** @param {PointerEvent} event */
  const finish = (event) => {
    tracking.abort();
    byId("carried").style.display = "";
    stage.hive.querySelector(".lifted")?.classList.remove("lifted");
    stage.hive.classList.remove("dragged");
    if (event.type === "pointerup") end(event, last !== down);
  };
  addEventListener("pointerup", finish, { signal });
  addEventListener("pointercancel", finish, { signal });
};

/** @type {(down: PointerEvent, piece: string) => void} */
const pickUp = (down, piece) => {
  const wasSelected = overlay.selected === piece;
  select(piece);
  if (overlay.selected !== piece) return;
  const carried = byId("carried");
  carried.replaceChildren(tile(piece, 0, 0, 1));
  /** @param {PointerEvent} event */
  const carry = ({ clientX, clientY }) => {
    stage.hive.querySelector(`.cell [href="#${piece}"]`)?.classList.add("lifted");
    Object.assign(carried.style, { display: "block", width: `${56 * stage.camera.scale}px`, transform: `translate(${clientX}px, ${clientY}px)` });
  };
  track(down, carry, (event, isDragged) => {
    const cell = stage.cellAt(event);
    const choice = isDragged && choiceAt(cell);
    if (choice) {
      wasDropped = true;
      session.mode.take(choice.text);
    } else if (isDragged && !cell && session.mode.discard) session.mode.discard(piece);
    else if (isDragged || wasSelected) select(null);
  });
};

/** @type {(down: PointerEvent, cell: [number, number]) => void} */
const drawArrow = (down, cell) => {
  const earlier = session.node.arrows;
  /** @param {PointerEvent} event */
  const update = (event) => {
    /** @type {[Step, Step]} */
    const arrow = [["", ...cell], ["", ...(stage.cellAt(event) ?? cell)]];
    const others = earlier.filter((other) => String(other) !== String(arrow));
    // Drawn a second time, an arrow is rubbed out.
    session.node.arrows = others.length < earlier.length ? others : [...earlier, arrow];
    redrawArrows();
  };
  track(down, update, update);
};

/** @param {PointerEvent} down */
const shiftTable = (down) => {
  /** @type {(event: PointerEvent, last: PointerEvent) => void} */
  const shift = (event, last) => {
    stage.hive.classList.add("dragged");
    stage.shift(event.clientX - last.clientX, event.clientY - last.clientY);
  };
  track(down, shift, (_, isDragged) => {
    if (isDragged) return;
    if (!overlay.selected) session.node.arrows = [];
    select(null);
  });
};

stage.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
stage.canvas.addEventListener("pointerdown", (event) => {
  const cell = stage.cellAt(event);
  if (!cell || !event.isPrimary) return;
  // The element under a finger is drawn anew, and its events would be lost with it.
  stage.canvas.setPointerCapture(event.pointerId);
  const choice = choiceAt(cell);
  const piece = stage.topAt(cell);
  if (event.button === 2 || event.shiftKey) drawArrow(event, cell);
  else if (choice && !choice.needsDrag) session.mode.take(choice.text);
  else if (piece) pickUp(event, piece);
  else shiftTable(event);
});
for (const hand of [byId("white-hand"), byId("black-hand")]) {
  hand.addEventListener("pointerdown", (event) => {
    const piece = /** @type {Element} */ (event.target).getAttribute("data-piece");
    hand.setPointerCapture(event.pointerId);
    if (piece && event.button === 0) pickUp(event, piece);
  });
}
onClick("pass", () => session.mode.take(session.mode.choices()[0].text));

/**
 * Reads a piece with or without its colour and number, and perhaps the number of a target: `a1 3`.
 * @type {(text: string) => {piece: string | undefined, number: number} | null}
 */
const readShortMove = (text) => {
  const parts = /^([wb](?=[a-z]))?([a-z])([123])?(?:\s+(\d*))?$/.exec(text.trimStart().toLowerCase());
  if (!parts) return null;
  const [, colour = session.node.view?.side[0], kind, copy = "", number] = parts;
  const pieces = session.mode.choices().flatMap(({ step }) => (step?.[0].startsWith(colour + kind.toUpperCase() + copy) ? [step[0]] : []));
  // Without its number, it is the one in hand.
  return { piece: pieces.find((piece) => !stage.placeOf(piece)) ?? pieces[0], number: Number(number) };
};

const playTyped = async () => {
  const typed = field("typed");
  const short = readShortMove(typed.value);
  if (short) select(short.piece, true);
  let text = short?.piece && targets()[targets().length === 1 ? 0 : short.number - 1]?.text;
  if (short && !short.piece) return notify("That piece has no move here.");
  if (short && !text) return notify(`After the piece and a space, type the number of a target, from 1 to ${targets().length}.`);
  if (!text && typed.value.trim() && !session.mode.scene) {
    const { start, moves } = here();
    text = (await ask("place", { start, moves: [...moves, typed.value.trim()] })).last;
  }
  if (!text || !session.mode.choices().some((choice) => choice.text === text)) return;
  typed.value = "";
  session.mode.take(text);
};

onSubmit("typing", playTyped);
byId("typed").addEventListener("input", () => select(readShortMove(field("typed").value)?.piece, true));
byId("typed").addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  field("typed").value = "";
  byId("typed").blur();
  select(null);
});
bindKeys({ m: () => byId("typed").focus(), Escape: () => select(null) });
