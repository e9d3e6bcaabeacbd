/** Small helpers for the page. */

/**
 * An element that the page is known to have.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @returns {T}
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return /** @type {T} */ (element);
}

/** @param {() => void} task which can wait until the player has seen the page as it now is */
export function afterNextFrame(task) {
  requestAnimationFrame(() => setTimeout(task));
}

/**
 * @param {string} className
 * @param {Element} parent
 */
export function addBox(className, parent) {
  const box = document.createElement("div");
  box.className = className;
  return parent.appendChild(box);
}

/**
 * Set attributes, leaving alone those that are already right; null removes one.
 * @param {Element} element
 * @param {Record<string, string | null>} attributes
 */
export function update(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) === value) continue;
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

/**
 * Set an element's text, without disturbing it if that is already right.
 * @param {string} id
 * @param {string | number} text
 */
export function write(id, text) {
  const element = byId(id);
  if (element.textContent !== String(text)) element.textContent = String(text);
}
