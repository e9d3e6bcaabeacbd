/**
 * Sentences in the page's language. Each is a whole literal with named values, as in
 * `gettext("Column %(column)s is empty.", { column })`, so that `make messages` finds it.
 *
 * @typedef {Record<string, string | number>} Values
 * @typedef {object} Catalogue
 * @property {(text: string) => string} gettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 * @property {(context: string, text: string) => string} pgettext
 */

/** @type {Catalogue} */
const ENGLISH = {
  gettext: (text) => text,
  ngettext: (one, many, count) => (count === 1 ? one : many),
  pgettext: (_context, text) => text,
};
/** A page in another language has loaded Django's catalogue before this script. */
const catalogue = /** @type {{django?: Catalogue}} */ (globalThis).django ?? ENGLISH;

/**
 * @param {string} template
 * @param {Values} values
 */
function fill(template, values) {
  return template.replace(/%\((\w+)\)s|%%/g, (_, name) => (name ? String(values[name]) : "%"));
}

/**
 * @param {string} text
 * @param {Values} [values]
 */
export function gettext(text, values = {}) {
  return fill(catalogue.gettext(text), values);
}

/**
 * Wording that depends on a number, which it can name as `%(count)s`.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} [values]
 */
export function ngettext(one, many, count, values = {}) {
  return fill(catalogue.ngettext(one, many, count), { count, ...values });
}

/**
 * For words that are the same in English but may differ elsewhere, such as "Deal".
 * @param {string} context
 * @param {string} text
 * @param {Values} [values]
 */
export function pgettext(context, text, values = {}) {
  return fill(catalogue.pgettext(context, text), values);
}

/**
 * As a sentence lists them: "1, 2 and 3".
 * @param {readonly (string | number)[]} items
 */
export function listed(items) {
  const [others, last] = [items.slice(0, -1).join(", "), String(items.at(-1))];
  return others ? gettext("%(others)s and %(last)s", { others, last }) : last;
}
