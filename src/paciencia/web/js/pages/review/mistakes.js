/**
 * What a review lists: the moves that lost the game, and then its detours, the largest first.
 *
 * @import { Move } from "../../rules/position.js"
 * @import { Scene } from "./scenes.js"
 * @import { Findings } from "./api.js"
 *
 * @typedef {object} Mistake
 * @property {"losing" | "doubtful" | "detour"} kind
 * @property {number} at the step before it
 * @property {number} until the step after it
 * @property {number} cost in moves, of a detour
 * @property {Move | undefined} move its first, unless it began with an undo or a restart
 * @property {Move[]} line the best known win from before it
 */
import { readMove } from "../../rules/notation.js";

/** @param {Findings} findings @param {Scene[]} scenes @returns {Mistake[]} */
export function mistakesIn({ turning_points: points, detours }, scenes) {
  // A costly move lies within a detour, which says more.
  const losses = points.flatMap(({ slip, at, line }) =>
    slip === "costly" ? [] : [{ kind: slip, at, until: at + 1, cost: 0, line }],
  );
  const largestFirst = [...detours]
    .sort((a, b) => b.cost - a.cost)
    .map((detour) => ({ kind: /** @type {const} */ ("detour"), ...detour }));
  // A loss that was undone is part of a detour, and matters less than the one that stood.
  return [...losses.reverse(), ...largestFirst].map((it) => ({
    ...it,
    move: scenes[it.at + 1].move,
    line: it.line.map(readMove),
  }));
}
