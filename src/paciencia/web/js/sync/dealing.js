// Deals that need no server.

import { gettext } from "../i18n.js";
import { dealBoard, randomDealNumber } from "../rules/deals.js";
import { readBoard, writeMove } from "../rules/notation.js";
import { SolverUnavailable, solve } from "../solver/index.js";

/** @typedef {import("./api.js").Deal} Deal */
/** @typedef {import("../rules/variant.js").Variant} Variant */

/** As the server proves a deal. Hint follows the line, so some time goes to shortening it. */
const PROOF = { seconds: 2, shortenFor: 0.15 };
const MOST_SHUFFLES = 12;

/** @param {Variant} variant @param {string} [number] a random one, if none is given
 * @returns {Deal} */
export function numberedDeal(variant, number = String(randomDealNumber())) {
  if (!/^[1-9]\d{0,19}$/.test(number)) throw new Error(gettext("That is not a deal number."));
  const board = dealBoard(variant, BigInt(number));
  return { variant: variant.id, deal: number, board, line: null };
}

/** Shuffle until this device's solver wins. The server grades the deal once it is played.
 * @param {Variant} variant @returns {Promise<Deal | undefined>} none if the device cannot search */
export async function proveDeal(variant) {
  try {
    for (let shuffles = 0; shuffles < MOST_SHUFFLES; shuffles += 1) {
      const deal = numberedDeal(variant);
      const { verdict, moves } = await solve(readBoard(variant, deal.board), PROOF);
      if (verdict === "winnable") return { ...deal, line: moves.map(writeMove) };
    }
  } catch (error) {
    if (!(error instanceof SolverUnavailable)) throw error;
  }
  return undefined;
}

/** The moves of the win that proved a deal. One that came unproved is proved now, if it can be.
 * @param {Variant} variant @param {Deal} deal @param {AbortSignal} signal
 * @returns {Promise<number | undefined>} */
export async function parOf(variant, { board, line }, signal) {
  if (line) return line.length;
  try {
    const { verdict, moves } = await solve(readBoard(variant, board), { ...PROOF, signal });
    return verdict === "winnable" ? moves.length : undefined;
  } catch (error) {
    if (signal.aborted || error instanceof SolverUnavailable) return undefined;
    throw error;
  }
}
