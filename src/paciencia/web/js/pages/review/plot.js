/**
 * The picture behind the slider: a graph of the moves left where the game could be won, bands
 * where it could not or nobody can tell, and the mistakes.
 *
 * @import { Verdict } from "../../coach/knowledge.js"
 * @import { Findings } from "./api.js"
 * @import { Mistake } from "./mistakes.js"
 */
import { addBox, update } from "../../dom.js";

const SVG = "http://www.w3.org/2000/svg";
/** The graph's height, of 100. The rest is left for the mistakes' numbers. */
const TOP = 78;
/** More numbers would hide one another on a phone. */
const MOST_NUMBERS = 6;

/** @param {Verdict[]} verdicts @returns {{verdict: Verdict, first: number, last: number}[]} */
function runsOf(verdicts) {
  const firsts = verdicts.flatMap((verdict, at) => (verdict === verdicts[at - 1] ? [] : [at]));
  return firsts.map((first, nth) => ({
    verdict: verdicts[first],
    first,
    last: (firsts[nth + 1] ?? verdicts.length) - 1,
  }));
}

/** @param {HTMLElement} plot @param {Findings} findings @param {Mistake[]} mistakes */
export function drawPlot(plot, { verdicts, moves_left: movesLeft }, mistakes) {
  const end = Math.max(1, verdicts.length - 1);
  const highest = movesLeft.reduce((/** @type {number} */ most, it) => Math.max(most, it ?? 0), 1);
  /** @param {number} step */
  const x = (step) => (100 * Math.max(0, Math.min(end, step))) / end;
  /** @param {number} step */
  const y = (step) => 100 - (TOP * (movesLeft[step] ?? 0)) / highest;

  const svg = plot.appendChild(document.createElementNS(SVG, "svg"));
  update(svg, { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  for (const { verdict, first, last } of runsOf(verdicts)) {
    // A verdict changes during a move, so halfway between two steps.
    const [left, right] = [x(first - 0.5), last === verdicts.length - 1 ? 100 : x(last + 0.5)];
    if (verdict !== "winnable") {
      const { style } = addBox(`band ${verdict}`, plot);
      Object.assign(style, { left: `${left}%`, width: `${right - left}%` });
      continue;
    }
    const steps = Array.from({ length: last - first + 1 }, (_, nth) => first + nth);
    const ridge = `${left},${y(first)} ${steps.map((at) => `${x(at)},${y(at)}`).join(" ")} ${right},${y(last)}`;
    const shapes = { polygon: `${left},100 ${ridge} ${right},100`, polyline: ridge };
    for (const [shape, corners] of Object.entries(shapes)) {
      svg.appendChild(document.createElementNS(SVG, shape)).setAttribute("points", corners);
    }
  }
  mistakes.forEach(({ kind, at, until }, nth) => {
    if (kind === "detour") {
      const { style } = addBox("band detour", plot);
      Object.assign(style, { left: `${x(at)}%`, width: `${x(until) - x(at)}%` });
    }
    if (nth >= MOST_NUMBERS) return;
    const badge = addBox(`badge ${kind}`, plot);
    badge.textContent = String(nth + 1);
    badge.style.left = `${x(kind === "detour" ? (at + until) / 2 : at)}%`;
    badge.style.zIndex = String(MOST_NUMBERS - nth);
  });
}
