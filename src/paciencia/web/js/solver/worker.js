/**
 * The host of the solver's kernels, as `solver/host.py` is in Python: it lends them memory and
 * tells them the time. It is sent one `Load`, then `Question`s one at a time, and answers each.
 *
 * @typedef {{family: string, variant: string}} Load
 * @typedef {object} Question
 * @property {"solve" | "plan_fairly" | "set_up"} entry
 * @property {number[]} cards in the form of `Job.cards`
 * @property {number} seconds this and the next two may be infinite
 * @property {number} positions
 * @property {number} shortenFor
 * @property {number} megabytes
 * @typedef {object} Answer
 * @property {number} outcome
 * @property {number} obstacle
 * @property {number[]} line
 * @property {number} seconds
 * @property {number} positions
 * @property {number} bytes of the Worker's memory
 * @typedef {"unsupported" | "memory" | "load"} Reason why there is no solver to be had
 * @typedef {{answer: Answer} | {failure: string, reason?: Reason}} Reply
 */

const PAGE_BYTES = 1 << 16;
const ALIGNMENT = 64;
const MOST_CARDS = 128;
/** How long a search runs between looks for a message, where the browser can suspend it. */
const LISTEN_EVERY_MS = 8;
const { Suspending, promising } = /** @type {any} */ (globalThis.WebAssembly ?? {});

/** @type {Record<string, any>} */
let kernels;
/** Where each field of the job lies, by its name in `solver/job.py`. @type {Record<string, number>} */
let at;
let [job, settings, arena] = [0, 0, 0];
let [started, listened, isStopping] = [0, 0, false];

self.onmessage = async (/** @type {MessageEvent<Load | Question | "stop">} */ { data }) => {
  isStopping = data === "stop";
  if (data === "stop") return;
  try {
    self.postMessage({ answer: await ("entry" in data ? answer(data) : load(data)) });
  } catch (error) {
    const reason = error instanceof RangeError ? "memory" : /** @type {Error} */ (error).cause;
    self.postMessage({ failure: String(error), reason });
  }
};

/** @param {Load} game */
async function load({ family, variant }) {
  const module = await compile(family);
  const env = { host_clock: Suspending ? new Suspending(listen) : clock, host_reserve: reserve };
  kernels = (await WebAssembly.instantiate(module, { env })).exports;

  const section = (/** @type {string} */ name) =>
    new Uint8Array(WebAssembly.Module.customSections(module, name)[0]);
  const { offsets, jobSize, settingsSize } = JSON.parse(
    new TextDecoder().decode(section("layout")),
  );
  job = aligned(kernels.__heap_base.value);
  settings = aligned(job + jobSize);
  arena = aligned(settings + settingsSize);
  at = Object.fromEntries(Object.entries(offsets).map(([name, offset]) => [name, job + offset]));
  reserve(arena);
  new Uint8Array(kernels.memory.buffer).set(section(variant), settings);
  const budget = { seconds: Infinity, positions: Infinity, shortenFor: 0, megabytes: 0 };
  return kernels.set_up ? answer({ entry: "set_up", cards: [], ...budget }) : {};
}

/** @param {string} family */
async function compile(family) {
  let cause = "load";
  try {
    const response = await fetch(`../solver/${family}.wasm`);
    if (!response.ok) throw new Error(`${response.url} answered ${response.status}.`);
    const bytes = await response.arrayBuffer();
    cause = "unsupported";
    return await WebAssembly.compile(bytes);
  } catch (error) {
    throw new Error(String(error), { cause });
  }
}

/** @param {Question} question @returns {Promise<Answer>} */
async function answer({ entry, cards, seconds, positions, shortenFor, megabytes }) {
  started = listened = performance.now();
  new Uint8Array(kernels.memory.buffer, at.cards, MOST_CARDS).set(cards);
  let view = new DataView(kernels.memory.buffer);
  const numbers = { settings, arena, arena_size: megabytes * 2 ** 20 };
  const results = { used: 0, outcome: 0, obstacle: 0, positions: 0, length: 0 };
  for (const [name, value] of Object.entries({ ...numbers, ...results })) {
    view.setBigInt64(at[name], BigInt(value), true);
  }
  view.setFloat64(at.deadline, seconds, true);
  view.setFloat64(at.most_positions, positions, true);
  view.setFloat64(at.shorten_for, shortenFor, true);
  view.setUint8(at.stopped, 0);

  const run = promising?.(kernels[entry]) ?? kernels[entry];
  const hasRaised = await run(at.outcome, at.exception, job);

  view = new DataView(kernels.memory.buffer);
  if (hasRaised && !view.getUint8(at.stopped)) throw new Error("A kernel has failed.");
  const read = (/** @type {string} */ name) => Number(view.getBigInt64(at[name], true));
  return {
    outcome: read("outcome"),
    obstacle: read("obstacle"),
    line: [...new Int16Array(view.buffer, at.moves, read("length"))],
    seconds: (performance.now() - started) / 1000,
    positions: read("positions"),
    bytes: view.byteLength,
  };
}

function clock() {
  return isStopping ? Infinity : (performance.now() - started) / 1000;
}

/** The clock, which now and then lets messages in. Chromium also needs that to end a Worker. */
function listen() {
  if (performance.now() - listened < LISTEN_EVERY_MS) return clock();
  return new Promise((resolve) => {
    // A timer would wait 4 ms each time.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      listened = performance.now();
      resolve(clock());
    };
    port2.postMessage(null);
  });
}

/** Grows the memory up to an address, or throws a RangeError. @param {number | bigint} end */
function reserve(end) {
  const missing = Number(end) - kernels.memory.buffer.byteLength;
  if (missing > 0) kernels.memory.grow(Math.ceil(missing / PAGE_BYTES));
}

/** @param {number} address */
function aligned(address) {
  return Math.ceil(address / ALIGNMENT) * ALIGNMENT;
}

export {}; // A module, so that its types can be imported.
