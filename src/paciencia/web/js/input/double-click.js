/**
 * Makes a double click do one thing. The first click often puts something else under the pointer,
 * such as a dialog or the card that a button covered, and the second must not reach it.
 */

export const DOUBLE_CLICK_MS = 400;
/** Two taps of one finger land about this many pixels apart, at most. */
const SAME_SPOT = 16;
/** What is meant to be pressed again and again, such as Undo, or judges that itself: the table. */
const REPEATABLE = "[data-repeats], label";

export function ignoreSecondClicks() {
  /** @type {{x: number, y: number, time: number} | null} */
  let lastClick = null;
  /** @type {Element | null} the repeatable element on which the latest press began */
  let pressed = null;
  let isSecond = false;

  /** @param {PointerEvent} event */
  const press = (event) => {
    const { clientX, clientY, timeStamp, target } = event;
    const repeatable = target instanceof Element ? target.closest(REPEATABLE) : null;
    isSecond =
      lastClick !== null &&
      timeStamp - lastClick.time < DOUBLE_CLICK_MS &&
      Math.hypot(clientX - lastClick.x, clientY - lastClick.y) < SAME_SPOT &&
      !(repeatable && repeatable === pressed);
    if (isSecond) event.stopImmediatePropagation();
    else pressed = repeatable;
  };

  /** @param {PointerEvent} event */
  const release = ({ clientX, clientY, timeStamp }) => {
    if (!isSecond) lastClick = { x: clientX, y: clientY, time: timeStamp };
  };

  /** @param {MouseEvent} event */
  const click = (event) => {
    // A click from a key or a screen reader has no count.
    if (!isSecond || !event.detail) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  addEventListener("pointerdown", press, { capture: true });
  addEventListener("pointerup", release, { capture: true });
  addEventListener("click", click, { capture: true });
  addEventListener("keydown", () => {
    lastClick = null;
  });
}
