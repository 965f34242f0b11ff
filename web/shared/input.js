/** Making a move on a board: by tapping, by dragging, or with Tab and Enter. */
import { SIDES } from "./board.js";
import { onKey } from "./controls.js";
import { byId, pressable, shape } from "./dom.js";
import { followPointers } from "./gestures.js";
import { cellOf, isAt, marksOn } from "./hive.js";
import { meaningsOfTap, movesOf, throwableBy, usable } from "./picking.js";
import { hexagon, loneTile } from "./shapes.js";

/** @import {Board} from "./board.js" */
/** @import {Gesture} from "./gestures.js" */
/** @import {Cell} from "./hive.js" */
/** @import {Offer} from "./picking.js" */

const ROOM_FOR_TARGETS = 82;

/** @type {(control: Element, label: string | undefined) => void} */
const labelAsButton = (control, label) => {
  for (const [name, value] of Object.entries({ tabindex: "0", role: "button", "aria-label": label })) {
    if (label && value) control.setAttribute(name, value);
    else control.removeAttribute(name);
  }
};

export class MoveInput {
  /** @type {Offer[]} */
  offers = [];
  /** @type {string | undefined} */
  selected;
  /** Whether the targets have numbers, to be typed. */
  isNumbered = false;
  /** @type {(piece: string) => unknown} Hears of a piece that was dragged off the board. */
  discard = () => {};
  /** @type {(wanted: string | undefined) => unknown} Hears of each piece that is picked, even in vain. */
  afterSelecting = () => {};

  /** @param {Board} board @param {(offer: Offer) => unknown} take */
  constructor(board, take) {
    this.board = board;
    this.take = take;
    board.room = ROOM_FOR_TARGETS;
    board.press = (down) => this.press(down);
    board.afterDrawing = () => this.draw();
    for (const side of SIDES) followPointers(byId(`${side}-hand`), (down) => this.pickUp(this.pieceOf(down)));
    byId("table").addEventListener("keydown", (event) => this.pressEnter(event));
    onKey({ Escape: () => this.select(undefined) });
  }

  /** @param {Offer[]} offers */
  offer(offers) {
    Object.assign(this, { offers, selected: undefined });
    this.ask(offers.length === 1 && !offers[0].step ? { "No move is legal: pass": () => this.make(offers[0]) } : {});
    this.draw();
  }

  /** @param {string | undefined} piece */
  select(piece, isNumbered = false) {
    if (!this.offers.some(({ step }) => step)) return;
    Object.assign(this, { selected: usable(this.offers).has(piece ?? "") ? piece : undefined, isNumbered });
    this.ask({});
    this.draw();
    this.afterSelecting(piece);
  }

  /** Where the selected piece can go, in the order in which one reads the board. */
  targets() {
    const own = movesOf(this.offers, this.selected).map((move) => ({ move, ...this.board.centreOf(move.step) }));
    return own.sort((a, b) => a.y - b.y || a.x - b.x).map(({ move }) => move);
  }

  /** @param {Offer} offer */
  make(offer) {
    this.select(undefined);
    this.take(offer);
  }

  /** Shows buttons below the board. @param {Record<string, () => void>} answers */
  ask(answers) {
    const buttons = Object.entries(answers).map(([label, answer]) => pressable(label, answer, "button.primary"));
    for (const [index, button] of buttons.entries()) button.dataset.key = "yz"[index];
    byId("asking").replaceChildren(...buttons);
  }

  /** @param {Cell | undefined} cell */
  tap(cell) {
    const top = this.board.topAt(cell);
    const { move, thrown } = meaningsOfTap(this.offers, this.selected, cell, top);
    if (move && thrown)
      this.ask({ [`Throw ${top}`]: () => this.select(top), [`Climb onto ${top}`]: () => this.make(move) });
    else if (move) this.make(move);
    else this.select(top === this.selected ? undefined : top);
  }

  /** @type {(down: PointerEvent) => Gesture} */
  press(down) {
    const cell = this.board.cellAt(down);
    const top = this.board.topAt(cell);
    const isTarget = meaningsOfTap(this.offers, this.selected, cell, top).move !== undefined;
    if (!isTarget && usable(this.offers).has(top ?? "")) return this.pickUp(top);
    return { release: (_, isDragged) => isDragged || this.tap(cell) };
  }

  /** @type {(piece: string | undefined) => Gesture} */
  pickUp(piece) {
    const wasSelected = this.selected === piece;
    this.select(piece);
    if (!piece || this.selected !== piece) return {};
    const carried = Object.assign(loneTile(piece), { id: "carried" });
    return {
      drag: ({ clientX, clientY }) => {
        this.board.tileOf(piece)?.classList.add("lifted");
        Object.assign(carried.style, {
          width: `${56 * this.board.camera.scale}px`,
          left: `${clientX}px`,
          top: `${clientY}px`,
        });
        document.body.append(carried);
      },
      finish: () => {
        carried.remove();
        this.board.tileOf(piece)?.classList.remove("lifted");
      },
      release: (event, isDragged) => {
        const cell = this.board.cellAt(event);
        const move = isDragged && movesOf(this.offers, piece).find(({ step }) => isAt(step, cell));
        if (isDragged || wasSelected) this.select(undefined);
        if (isDragged && !cell) this.discard(piece);
        if (!move) return;
        this.board.dropped = piece;
        this.make(move);
      },
    };
  }

  /** @param {Event} event */
  pieceOf({ target }) {
    return /** @type {Element} */ (target).closest("[data-piece]")?.getAttribute("data-piece") ?? undefined;
  }

  /** @param {KeyboardEvent} event */
  pressEnter(event) {
    if (!(event.target instanceof SVGElement) || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    const cell = event.target.dataset.cell?.split(",").map(Number);
    if (cell) this.tap([cell[0], cell[1]]);
    else this.select(this.pieceOf(event));
    /** @type {HTMLElement | null} */ (
      byId("table").querySelector("#asking button") ?? byId("table").querySelector(".target")
    )?.focus();
  }

  draw() {
    const { board, selected } = this;
    const pieces = usable(this.offers);
    for (const control of byId("table").querySelectorAll(".cell, [data-piece]")) {
      const piece = (control.getAttribute("data-stack") ?? control.getAttribute("data-piece"))?.split(" ").at(-1) ?? "";
      control.classList.toggle("movable", pieces.has(piece));
      control.classList.toggle("held", piece === selected);
      labelAsButton(control, pieces.has(piece) ? piece : undefined);
    }
    const throwable = throwableBy(this.offers, selected).map((piece) => board.places.get(piece));
    const rings = [...marksOn("option", throwable), ...marksOn("chosen", [board.places.get(selected ?? "")])];
    const targets = this.targets().flatMap(({ step, needsDrag }, index) => {
      const { x, y } = board.centreOf(step);
      const target = hexagon("target", { x, y });
      target.dataset.cell = String(cellOf(step));
      labelAsButton(target, `${selected} to cell ${cellOf(step)}`);
      const number = this.isNumbered ? [shape("text", { class: "number", x, y: y + 7 }, String(index + 1))] : [];
      return needsDrag ? [] : [target, ...number];
    });
    board.layers.input.replaceChildren(...board.hexagons(rings), ...targets);
    byId("table").classList.toggle("picking", selected !== undefined);
  }
}
