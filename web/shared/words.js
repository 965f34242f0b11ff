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

/** `4:57`, `1:04:57`, or from two days on `3d`. @type {(seconds: number) => string} */
export const onAClock = (seconds) => {
  const [hours, ...rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  if (hours >= 48) return `${Math.floor(hours / 24)}d`;
  const parts = hours ? [hours, ...rest] : rest;
  return parts.map((part, place) => String(part).padStart(place ? 2 : 1, "0")).join(":");
};

/** `0.4s` or `75s`; a longer time is cut to whole minutes, hours or days. @type {(seconds: number) => string} */
export const asSpent = (seconds) => {
  if (seconds < 1) return `${seconds}s`;
  if (seconds < 180) return `${Math.floor(seconds)}s`;
  if (seconds < 3 * 3600) return `${Math.floor(seconds / 60)}m`;
  return seconds < 48 * 3600 ? `${Math.floor(seconds / 3600)}h` : onAClock(seconds);
};
