/**
 * @typedef {object} Asking
 * @property {(progress: any) => void} [progress]
 * @property {AbortSignal} [signal] Stops the server's work too.
 * @property {Blob | string} [file]
 */

/** The server's reason for not doing something. */
class Refusal extends Error {
  /** @param {{error: string, excerpt?: string[] | null}} line */
  constructor({ error, excerpt }) {
    super(error);
    this.excerpt = excerpt;
  }
}

class ServerGone extends Error {}

/** The parts of the page tell each other what has happened through this. */
const events = new EventTarget();
/** @type {(names: string, listener: () => void) => void} */
const on = (names, listener) => {
  for (const name of names.split(" ")) events.addEventListener(name, listener);
};
/** @type {(name: string) => void} */
const emit = (name) => void events.dispatchEvent(new Event(name));

const connection = { isLost: false };

/** @type {(isLost: boolean) => void} */
const noteConnection = (isLost) => {
  if (connection.isLost === isLost) return;
  connection.isLost = isLost;
  emit("connection");
};

/** @type {(response: Response, progress: Asking["progress"]) => Promise<any>} */
const readReply = async (response, progress) => {
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const texts = (unfinished + part.value).split("\n");
    unfinished = texts.pop() ?? "";
    for (const line of texts.map((text) => JSON.parse(text))) {
      if ("error" in line) throw new Refusal(line);
      if ("result" in line) return line.result;
      progress?.(line.progress);
    }
  }
  throw new Refusal({ error: "the server gave no answer" });
};

/**
 * Makes a call of `src/study/api.rs`.
 * @type {(name: string, request?: unknown, asking?: Asking) => Promise<any>}
 */
const ask = async (name, request = null, { progress, signal, file = "" } = {}) => {
  const line = `${JSON.stringify(request)}\n`;
  const body = file === "" ? line : new Blob([line, file]);
  const response = await fetch(`api/${name}`, { method: "POST", body, signal }).catch(() => null);
  signal?.throwIfAborted();
  // A new server on the same port has another secret.
  const isGone = response === null || response.status === 403;
  noteConnection(isGone);
  if (isGone) throw new ServerGone("hivetool is not running");
  try {
    const result = await readReply(response, (value) => signal?.aborted || progress?.(value));
    signal?.throwIfAborted();
    return result;
  } catch (error) {
    if (error instanceof Refusal || signal?.aborted) throw error;
    // The reply broke off. Another call shows whether the server is gone.
    await ask("hello");
    throw error;
  }
};

/** Work of which only the latest request matters. */
class Job {
  controller = new AbortController();

  /** With a delay in milliseconds, it lets more urgent work go first. */
  constructor(delay = 0) {
    this.delay = delay;
  }

  stop() {
    this.controller.abort();
  }

  /** @type {(name: string, request: unknown, progress?: Asking["progress"]) => Promise<any>} */
  async ask(name, request, progress) {
    this.stop();
    this.controller = new AbortController();
    const { signal } = this.controller;
    if (this.delay > 0) await pause(this.delay);
    return ask(name, request, { progress, signal });
  }
}
