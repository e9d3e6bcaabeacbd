/** A stopwatch on the browser's steady clock, which a change of the system's time cannot upset. */
export class Clock {
  /** @type {number | null} */
  #since = null;
  #earlier;

  /** @param {number} elapsed milliseconds already played */
  constructor(elapsed) {
    this.#earlier = elapsed;
  }

  get elapsed() {
    return Math.round(this.#earlier + (this.#since === null ? 0 : performance.now() - this.#since));
  }

  get running() {
    return this.#since !== null;
  }

  set running(running) {
    if (running === this.running) return;
    this.#earlier = this.elapsed;
    this.#since = running ? performance.now() : null;
  }
}
