const SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** Put the deck's drawings in the page. Call once, before any face is shown. */
export function loadArt() {}

/**
 * @param {string} face such as "QH"
 * @returns {string}
 */
export function faceMarkup(face) {
  const suit = /** @type {keyof typeof SIGNS} */ (face[1]);
  const rank = face[0] === "T" ? "10" : face[0];
  return `<svg class="suit-${suit}" viewBox="0 0 250 350" aria-hidden="true"><text x="14" y="84" font-size="96">${rank}${SIGNS[suit]}</text></svg>`;
}
