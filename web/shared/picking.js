/** Which of the offered moves a tap or a typed text means. */
import { isAt } from "./hive.js";

/** @import {Choice} from "../types" */
/** @import {Cell, Step} from "./hive.js" */
/** @typedef {Choice & {needsDrag?: boolean}} Offer With `needsDrag`, a tap on its cell does not make it. */

/** @type {(offers: Offer[], piece: string | undefined) => (Offer & {step: Step})[]} */
export const movesOf = (offers, piece) =>
  offers.flatMap((offer) => (offer.step && offer.step[0] === piece ? [{ ...offer, step: offer.step }] : []));

/** The pieces that one can throw. @type {(offers: Offer[], piece: string | undefined) => string[]} */
export const throwableBy = (offers, piece) => [
  ...new Set(offers.flatMap(({ step, throwers }) => (step && piece && throwers.includes(piece) ? [step[0]] : []))),
];

/** The pieces that can move or throw. @type {(offers: Offer[]) => Set<string>} */
export const usable = (offers) => new Set(offers.flatMap(({ step, throwers }) => (step ? [step[0], ...throwers] : [])));

/**
 * What a tap on a cell can mean while a piece is selected: its move there, a throw of the piece that is
 * there, or either.
 * @type {(offers: Offer[], selected: string | undefined, cell: Cell | undefined, top: string | undefined) => {move?: Offer, thrown?: string}}
 */
export const meaningsOfTap = (offers, selected, cell, top) => ({
  move: movesOf(offers, selected).find(({ step, needsDrag }) => isAt(step, cell) && !needsDrag),
  thrown: throwableBy(offers, selected).find((piece) => piece === top),
});

/**
 * Reads a piece with or without its colour and number, and perhaps the number of a target: `a1 3`.
 * Without its number, it is the one in hand.
 * @type {(text: string, offers: Offer[], side: string, isPlaced: (piece: string) => boolean) => {piece?: string, target: number} | null}
 */
export const readShortMove = (text, offers, side, isPlaced) => {
  const parts = /^([wb](?=[a-z]))?([a-z])([123])?(?:\s+(\d*))?$/.exec(text.trimStart().toLowerCase());
  if (!parts) return null;
  const [, colour = side[0], kind, copy = "", target] = parts;
  const pieces = offers.flatMap(({ step }) =>
    step?.[0].startsWith(colour + kind.toUpperCase() + copy) ? [step[0]] : [],
  );
  return { piece: pieces.find((piece) => !isPlaced(piece)) ?? pieces[0], target: Number(target) };
};
