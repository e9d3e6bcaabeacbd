/**
 * One Worker with one game's solver in it.
 *
 * @import { Variant } from "../rules/variant.js"
 * @import { Answer, Load, Question, Reason, Reply } from "./worker.js"
 */

/** A Worker that has not stopped its search by then cannot hear, and is ended. */
const STOP_WITHIN_MS = 40;
/** WebAssembly's memory never shrinks, so a Worker that has grown past this is replaced. */
const KEPT_BYTES = 24 * 2 ** 20;

/** This device cannot search, so the question is one for the server. */
export class SolverUnavailable extends Error {
  /** @param {Reason} reason @param {string} [detail] */
  constructor(reason, detail = reason) {
    super(detail);
    this.name = "SolverUnavailable";
    this.reason = reason;
  }
}

export class Thread {
  isEnded = false;
  #worker;
  /** Takes the reply to the message under way, or null if none will come.
   * @type {(reply: Reply | null) => void} */
  #receive = () => {};

  /** @param {Variant} variant */
  constructor({ id, family }) {
    if (!globalThis.WebAssembly || !globalThis.Worker) throw new SolverUnavailable("unsupported");
    this.variant = id;
    // Beside the bundle, and so of the same release.
    this.#worker = new Worker(new URL("solver-worker.js", import.meta.url));
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#receive({ failure: event.message ?? "The Worker did not load.", reason: "load" });
    };
    this.loaded = this.#send({ family, variant: id });
    this.loaded.catch(() => {}); // Whoever asks next hears of it.
  }

  /**
   * @param {Question} question
   * @param {AbortSignal} stop
   * @returns {Promise<Answer | null>} null if it was stopped
   */
  async ask(question, stop) {
    await this.loaded;
    if (stop.aborted) return null;
    let timer;
    const onStop = () => {
      this.#worker.postMessage("stop");
      timer = setTimeout(() => this.end(), STOP_WITHIN_MS);
    };
    stop.addEventListener("abort", onStop);
    try {
      const answer = await this.#send(question);
      if (answer && answer.bytes > KEPT_BYTES) this.end();
      return stop.aborted ? null : answer;
    } finally {
      clearTimeout(timer);
      stop.removeEventListener("abort", onStop);
    }
  }

  end() {
    this.isEnded = true;
    this.#worker.terminate();
    this.#receive(null);
  }

  /** @param {Load | Question} message */
  async #send(message) {
    /** @type {Reply | null} */
    const reply = await new Promise((resolve) => {
      this.#receive = resolve;
      this.#worker.postMessage(message);
    });
    if (!reply || "answer" in reply) return reply?.answer ?? null;
    this.end();
    const { failure, reason } = reply;
    throw reason ? new SolverUnavailable(reason, failure) : new Error(failure);
  }
}
