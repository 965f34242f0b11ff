/** Numbers and texts in words. */

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** A piece and the program keep their small letter. @type {(text: string) => string} */
export const capitalized = (text) =>
  /^[wb][A-Z]|^hivetool/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(text: string) => string} */
export const sentence = (text) => capitalized(text) + (/[.?!]$/.test(text) ? "" : ".");

/** Joins the parts that are there. @type {(...parts: unknown[]) => string} */
export const joined = (...parts) => parts.filter(Boolean).join(" ");

/** The class of a move with this mark, if the mark calls it bad. @type {(mark?: string) => string} */
export const gradeOf = (mark) => ({ "?!": "dubious", "?": "mistake", "??": "blunder" })[mark ?? ""] ?? "";

/** A time in seconds since 1970. @type {(seconds: number) => string} */
export const timeInWords = (seconds) =>
  new Date(1000 * seconds).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Today where the user is, as `2024-03-09`. */
export const today = () => new Date(Date.now() - 60_000 * new Date().getTimezoneOffset()).toISOString().slice(0, 10);
