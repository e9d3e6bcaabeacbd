/**
 * The win: the cards spiral off the foundations into a wreath.
 *
 * @import { Drawing } from "./drawing.js"
 * @import { Rect } from "./layout.js"
 */
import { motionAllowed, translation } from "./sprite.js";

/** Spider's two packs go round twice. */
const CARDS_A_LAP = 52;

/**
 * @param {Drawing} drawing showing a won position
 * @param {HTMLElement} panel which the wreath surrounds or, on a small table, stays clear of
 * @returns {() => void} ends the celebration
 */
export function celebrate(drawing, panel) {
  if (!motionAllowed()) return () => {};
  const { card } = drawing.grid;
  const stage = stageBeside(drawing.table, panel);
  const reach = Math.min(stage.width, stage.height) / 2 - drawing.grid.margin;
  const scale = Math.min(1, (0.36 * reach) / card.height);
  const radius = reach - (scale * card.height) / 2;
  const centre = translation({
    x: stage.x + (stage.width - card.width) / 2,
    y: stage.y + (stage.height - card.height) / 2,
  });
  const sprites = drawing.laidPiles.flatMap(({ pile, cards }) =>
    drawing.spritesAt({ pile, count: cards.length }),
  );
  // Both ends list the same functions, so each is interpolated by itself and the path curls.
  const flights = sprites.map((sprite, index) => {
    sprite.pose = "lying";
    const turn = 1 + index / CARDS_A_LAP;
    const transform = [
      `${translation(sprite.at)} rotate(0turn) translateY(0) scale(1)`,
      `${centre} rotate(${turn}turn) translateY(${-radius}px) scale(${scale})`,
    ];
    const delay = 1100 * (1 - index / sprites.length);
    const easing = "cubic-bezier(0.35, 0, 0.15, 1)";
    return sprite.element.animate(
      { transform },
      { duration: 2400, delay, easing, fill: "forwards" },
    );
  });
  drawing.table.classList.add("celebrating");
  const end = () => {
    panel.classList.remove("celebrated");
    drawing.table.classList.remove("celebrating");
    for (const flight of flights) flight.cancel();
    removeEventListener("resize", end);
  };
  addEventListener("resize", end);
  return end;
}

/**
 * @param {HTMLElement} table
 * @param {HTMLElement} panel
 * @returns {Rect} the whole table if the panel is in its middle; else the room above or beside it
 */
function stageBeside(table, panel) {
  const outer = table.getBoundingClientRect();
  const inner = panel.getBoundingClientRect();
  // Unlike its rectangle, the panel's offset is not moved by the animation that brings it in.
  const [above, below] = [panel.offsetTop, outer.bottom - inner.bottom];
  const [left, right] = [inner.left - outer.left, outer.right - inner.right];
  const width = left > 2 * right ? left : outer.width;
  return { x: 0, y: 0, width, height: above > 2 * below ? above : outer.height };
}
