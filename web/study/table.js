const stage = new Stage(byId("table"));

/** What is drawn on top of the position. */
const overlay = {
  /** @type {string | null} The piece that has been picked up. */
  selected: null,
  /** Whether its targets have numbers, to be typed. */
  isNumbered: false,
  /** @type {Step[]} The engine's moves, the best first. */
  suggested: [],
  /** @type {Step | null} The move under the pointer, in a list. */
  previewed: null,
};

/**
 * Where the selected piece can go, in the order in which one reads the board.
 * @type {() => (Choice & {step: Step})[]}
 */
const targets = () => {
  const own = session.mode.choices().flatMap(({ step, ...rest }) => (step?.[0] === overlay.selected ? [{ ...rest, step }] : []));
  /** @type {(choice: {step: Step}) => number} */
  const rank = ({ step: [, q, r] }) => 1e4 * stage.centre(q, r).y + stage.centre(q, r).x;
  return own.sort((a, b) => rank(a) - rank(b));
};

/** @type {(kind: string, pieces: string[], places: Map<string, Step>) => Mark[]} */
const marksOn = (kind, pieces, places) =>
  [...new Set(pieces)].flatMap((piece) => {
    const place = places.get(piece);
    return place ? [/** @type {Mark} */ ([kind, place[1], place[2]])] : [];
  });

/** @type {(steps: (Step | null)[]) => Mark[]} */
const currentMarks = (steps) => {
  const { selected } = overlay;
  const places = placesAfter(steps);
  const isGame = !session.mode.scene;
  const throwable = session.mode.choices().flatMap(({ step, throwers }) => (step && throwers.includes(selected ?? "") ? [step[0]] : []));
  const cells = targets().filter((choice) => !choice.needsDrag);
  return [
    ...marksOn("pinned", isGame && isPressed("pins") ? (session.node.view?.pinned ?? []) : [], places),
    ...(isGame && session.node.parent ? lastMoveMarks(steps) : []),
    ...marksOn("option", throwable, places),
    ...marksOn("chosen", selected ? [selected] : [], places),
    ...cells.map(({ step }) => /** @type {Mark} */ (["target", step[1], step[2]])),
  ];
};

const arrowsAndNumbers = () => {
  const steps = overlay.previewed ? [overlay.previewed] : overlay.selected ? [] : overlay.suggested;
  // On the empty board all first pieces lie on one cell.
  const shown = steps.filter((step, rank) => stage.placeOf(step[0]) || steps.findIndex(([, q, r]) => q === step[1] && r === step[2]) === rank);
  const suggestions = shown.map((step, rank) => stage.suggestion(step, rank === 0 ? "first" : "second")).reverse();
  const drawn = (session.mode.scene ? [] : session.node.arrows).map(([from, to]) => {
    const figure = String(from) === String(to) ? stage.mark(["ring", to[1], to[2]]) : stage.arrow(from, to);
    figure.classList.add("drawn");
    return figure;
  });
  const numbers = (overlay.isNumbered ? targets() : []).map(({ step: [, q, r] }, index) => {
    const { x, y } = stage.centre(q, r);
    return Object.assign(shape("text", { class: "number", x, y: y + 7 }), { textContent: String(index + 1) });
  });
  return [...suggestions, ...drawn, ...numbers];
};

/** Draws only the overlay again, so that a gliding piece is not disturbed. */
const redrawArrows = () => stage.hive.querySelector(".overlay")?.replaceChildren(...arrowsAndNumbers());

/** @type {(hands: string[][], movable: Set<string | undefined>) => void} */
const drawHands = (hands, movable) => {
  for (const [index, side] of ["white", "black"].entries()) {
    const hand = byId(`${side}-hand`);
    stage.drawHand(hand, hands[index]);
    for (const top of hand.querySelectorAll("[data-piece]")) {
      const piece = top.getAttribute("data-piece") ?? "";
      top.classList.add(movable.has(piece) ? "movable" : "idle");
      if (piece === overlay.selected) hand.append(shape("use", { href: "#hexagon", class: "chosen", x: top.getAttribute("x") ?? 0, y: 33, "pointer-events": "none" }));
    }
    byId(`${side}-name`).textContent = (!session.mode.scene && session.tree.header[side]) || capitalized(side);
    byId(`${side}-name`).classList.toggle("to-move", !session.mode.scene && session.tree.sideAfter(session.node.ply) === side);
  }
};

/**
 * The position after a move, as far as it is known before the server has answered.
 * @type {(node: MoveNode) => PlaceView | undefined}
 */
const provisionalView = ({ parent, text }) => {
  const before = parent?.view;
  const step = before?.legal.find((choice) => choice.text === text)?.step;
  if (!before || !step) return undefined;
  return { ...before, ending: null, steps: [...before.steps, step], hands: before.hands.map((hand) => hand.filter((piece) => piece !== step[0])) };
};

const redraw = () => {
  const view = session.node.view ?? provisionalView(session.node);
  const scene = session.mode.scene?.() ?? (view && { steps: [...view.setup, ...view.steps], hands: view.hands });
  if (!scene) return;
  const choices = session.mode.choices();
  const movable = new Set(choices.map(({ step }) => step?.[0]));
  stage.show(scene.steps, currentMarks(scene.steps), [shape("g", { class: "overlay" })]);
  for (const cell of stage.hive.querySelectorAll(".cell")) {
    cell.classList.toggle("movable", movable.has(cell.getAttribute("data-stack")?.split(" ").at(-1)));
  }
  redrawArrows();
  drawHands(scene.hands, movable);
  byId("pass").hidden = choices.length !== 1 || choices[0].step !== null;
  const isBlank = stage.pieces.length === 0 && choices.length > 0 && !overlay.selected;
  const banner = (!session.mode.scene && view?.ending) || (isBlank ? "Take a piece from the hand to begin" : "");
  byId("banner").textContent = banner;
  byId("banner").hidden = banner === "";
};

/**
 * Shows a move on the board while the pointer or the focus is on a control.
 * @type {(control: HTMLElement, step: Step | null) => HTMLElement}
 */
const previewing = (control, step) => {
  for (const [name, shown] of Object.entries({ mouseenter: step, focusin: step, mouseleave: null, focusout: null })) {
    control.addEventListener(name, () => {
      overlay.previewed = shown;
      redrawArrows();
    });
  }
  return control;
};

/** @param {string} side */
const seatBelow = (side) => byId("centre").classList.toggle("black-below", side === "black");

/** Whether the last move was dragged to its cell, and so need not glide there. */
let wasDropped = false;

on("depart", () => Object.assign(overlay, { selected: null, isNumbered: false, suggested: [], previewed: null }));
on("open", () => {
  // The user sits at the bottom.
  const black = session.tree.header.black?.toLowerCase();
  seatBelow(black && black === settings.player?.toLowerCase() ? "black" : "white");
  stage.pieces = [];
  stage.refit();
});
on("depart arrive", () => {
  const before = stage.pieces;
  redraw();
  const moved = before.filter((place) => String(stage.placeOf(place[0]) ?? place) !== String(place));
  if (moved.length === 1 && !wasDropped) stage.glide(moved[0]);
  wasDropped = false;
});

const viewActions = {
  turn: () => {
    stage.turns = (stage.turns + 1) % 6;
    redraw();
    stage.refit();
  },
  "zoom-in": () => stage.zoom(1.25),
  "zoom-out": () => stage.zoom(0.8),
  "zoom-fit": () => stage.refit(),
  pins: () => {
    setPressed("pins", !isPressed("pins"));
    redraw();
  },
};
for (const [id, action] of Object.entries(viewActions)) onClick(id, action);
bindKeys({ f: viewActions.turn, "+": viewActions["zoom-in"], "=": viewActions["zoom-in"], "-": viewActions["zoom-out"], 0: viewActions["zoom-fit"], x: viewActions.pins });
stage.canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  stage.zoom(event.deltaY < 0 ? 1.1 : 1 / 1.1);
}, { passive: false });
