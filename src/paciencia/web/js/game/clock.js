/** A stopwatch on the browser's steady clock, which a change of the system's time cannot upset. */
export class Clock {
  /** @type {number | null} */
  #since = null;
  #banked;

  /** @param {number} elapsed milliseconds already played */
  constructor(elapsed) {
    this.#banked = elapsed;
  }

  get elapsed() {
    return Math.round(this.#banked + (this.#since === null ? 0 : performance.now() - this.#since));
  }

  get running() {
    return this.#since !== null;
  }

  set running(running) {
    if (running === this.running) return;
    this.#banked = this.elapsed;
    this.#since = running ? performance.now() : null;
  }
}
