/** The shuffle behind deal numbers. It must give the same order as `paciencia.deals`, for ever. */

const STATE_WORDS = 624;
const TWIST_OFFSET = 397;

/**
 * @template T
 * @param {readonly T[]} pack
 * @param {bigint} number
 * @param {boolean} isClassic whether the number follows the generator of Microsoft's FreeCell
 * @returns {T[]}
 */
export function shuffled(pack, number, isClassic) {
  const below = isClassic ? classicGenerator(Number(number)) : pythonGenerator(number);
  const cards = [...pack];
  for (let i = cards.length - 1; i > 0; i -= 1) {
    const j = below(i + 1);
    [cards[i], cards[j]] = [cards[j], cards[i]];
  }
  return cards;
}

/** @param {number} state @returns {(limit: number) => number} */
function classicGenerator(state) {
  return (limit) => {
    state = (Math.imul(214013, state) + 2531011) >>> 0;
    return ((state >>> 16) & 0x7fff) % limit;
  };
}

/** `int(random.Random(seed).random() * limit)`, which takes 53 bits from two words.
 * @param {bigint} seed @returns {(limit: number) => number} */
function pythonGenerator(seed) {
  const next = mersenneTwister(seed);
  return (limit) => Math.floor((((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53) * limit);
}

/** MT19937, a word at a time. @param {bigint} seed */
function mersenneTwister(seed) {
  const state = seededState(seed);
  let index = 0;
  return () => {
    const at = (/** @type {number} */ ahead) => state[(index + ahead) % STATE_WORDS];
    const joined = (at(0) & 0x80000000) | (at(1) & 0x7fffffff);
    let word = at(TWIST_OFFSET) ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
    state[index] = word;
    index = (index + 1) % STATE_WORDS;
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return (word ^ (word >>> 18)) >>> 0;
  };
}

/** As Python seeds it: from the number's 32-bit words, lowest first. @param {bigint} seed */
function seededState(seed) {
  const key = [];
  for (let rest = seed; rest > 0n; rest >>= 32n) key.push(Number(BigInt.asUintN(32, rest)));
  const state = new Uint32Array(STATE_WORDS);
  /** @type {(index: number, factor: number) => number} */
  const spread = (index, factor) => Math.imul(state[index] ^ (state[index] >>> 30), factor);
  state[0] = 19650218;
  for (let i = 1; i < STATE_WORDS; i += 1) state[i] = spread(i - 1, 1812433253) + i;

  let index = 1;
  /** @type {(factor: number, addend: number) => void} */
  const mix = (factor, addend) => {
    state[index] = (state[index] ^ spread(index - 1, factor)) + addend;
    index += 1;
    if (index === STATE_WORDS) [state[0], index] = [state[STATE_WORDS - 1], 1];
  };
  for (let n = 0; n < STATE_WORDS; n += 1) mix(1664525, key[n % key.length] + (n % key.length));
  for (let n = 1; n < STATE_WORDS; n += 1) mix(1566083941, -index);
  state[0] = 0x80000000;
  return state;
}
