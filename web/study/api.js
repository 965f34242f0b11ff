/** The calls of `src/study/api.rs`. */
import { state, update } from "./state.js";

/** @import {Calls, Refusal} from "../types" */

/** The server's reason for not doing something. */
export class Refused extends Error {
  /** @param {Refusal} refusal */
  constructor(refusal) {
    super(refusal.error);
    this.refusal = refusal;
  }
}

/** Gives the error if it is a refusal, and throws any other again. @param {unknown} error */
export const refused = (error) => {
  if (error instanceof Refused) return error.refusal;
  throw error;
};

export class ServerGone extends Error {}

/** @type {(milliseconds: number) => Promise<void>} */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The lines of a reply, as they come. @param {Response} response */
async function* linesOf(response) {
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const texts = (unfinished + part.value).split("\n");
    unfinished = texts.pop() ?? "";
    yield* texts.map((text) => JSON.parse(text));
  }
}

/**
 * A signal stops the server's work too.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name]["request"]} request
 * @param {{progress?: (value: Calls[Name]["progress"]) => void, signal?: AbortSignal, file?: BlobPart}} options
 * @returns {Promise<Calls[Name]["result"]>}
 */
export const ask = async (name, request, { progress, signal, file } = {}) => {
  const line = `${JSON.stringify(request)}\n`;
  const body = file === undefined ? line : new Blob([line, file]);
  const response = await fetch(`api/${name}`, { method: "POST", body, signal }).catch(() => null);
  signal?.throwIfAborted();
  // A new server on the same port has another secret.
  const isLost = response === null || response.status === 403;
  if (isLost !== state.isLost) update({ isLost });
  if (isLost) throw new ServerGone();
  try {
    for await (const reply of linesOf(response)) {
      signal?.throwIfAborted();
      if ("error" in reply) throw new Refused(reply);
      if ("result" in reply) return reply.result;
      progress?.(reply.progress);
    }
  } catch (error) {
    if (!(error instanceof TypeError) || signal?.aborted) throw error;
  }
  // The reply broke off. Another call shows whether the server is gone.
  if (name !== "hello") await ask("hello", null);
  throw new Refused({ error: "hivetool gave no answer", excerpt: null, is_unsaved: false });
};

/** Work of which only the latest request matters. */
export class Job {
  controller = new AbortController();

  /** With a delay in milliseconds, it lets more urgent work go first. */
  constructor(delay = 0) {
    this.delay = delay;
  }

  stop() {
    this.controller.abort();
  }

  /**
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Calls[Name]["request"]} request
   * @param {(value: Calls[Name]["progress"]) => void} [progress]
   */
  async ask(name, request, progress) {
    this.stop();
    this.controller = new AbortController();
    const { signal } = this.controller;
    if (this.delay > 0) await pause(this.delay);
    return ask(name, request, { progress, signal });
  }
}
