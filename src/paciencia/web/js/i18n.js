/**
 * Sentences in the page's language. Each is a whole literal with named values, as in
 * `gettext("Column %(column)s is empty.", { column })`, so that `make messages` finds it.
 *
 * @typedef {string | number | Name} Value
 * @typedef {Record<string, Value | Value[]>} Values a list reads "1, 2 and 3"
 * @typedef {object} Catalogue
 * @property {(count: number) => number} plural which of a message's wordings goes with a number
 * @property {Record<string, string | string[]>} messages by their English
 */

/** A page in any language but English has loaded its own before this script. */
const { CATALOGUE } = /** @type {{CATALOGUE?: Catalogue}} */ (globalThis);

/** @param {string} text @param {string} [key] */
const lookUp = (text, key = text) => [CATALOGUE?.messages[key] ?? text].flat()[0];

/** @param {string} one @param {string} many @param {number} count */
function lookUpPlural(one, many, count) {
  const wordings = CATALOGUE?.messages[one];
  if (CATALOGUE && Array.isArray(wordings)) return wordings[CATALOGUE.plural(count)];
  return count === 1 ? one : many;
}

/**
 * A card or a pile within a sentence, whose translation chooses its article and case by asking for
 * a form, as in "%(card:dat)s". The twin of `Message.render` in Python, which has the syntax.
 * @typedef {{inForm: (form: string) => string, toString: () => string}} Name
 */

/**
 * @param {string} translation
 * @param {Values} values
 * @param {string} [form] which the values take, if the translation has no such form itself
 * @returns {string}
 */
function fill(translation, values, form = "") {
  const [plain, ...forms] = translation.split(" | ");
  const own = forms.find((it) => it.startsWith(`${form}: `))?.slice(form.length + 2);
  return (own ?? plain).replace(/%\((\w+)(?::(\w+))?\)s|%%/g, (_, name, asked) => {
    if (!name) return "%";
    const words = listed(
      [values[name.toLowerCase()]]
        .flat()
        .map((it) => (typeof it === "object" ? it.inForm(asked ?? (own ? "" : form)) : it)),
    );
    return name === name.toLowerCase() ? words : words.charAt(0).toUpperCase() + words.slice(1);
  });
}

/** @param {string} translation @param {Values} values @returns {Name} */
const nameFrom = (translation, values) => ({
  inForm: (form) => fill(translation, values, form),
  toString: () => fill(translation, values),
});

/** As `gettext`, for a name. @param {string} text @param {Values} [values] */
export const named = (text, values = {}) => nameFrom(lookUp(text), values);

/**
 * As `ngettext`, for a name.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} [values]
 */
export const namedPlural = (one, many, count, values = {}) =>
  nameFrom(lookUpPlural(one, many, count), { count, ...values });

/**
 * @param {string} text
 * @param {Values} [values]
 */
export function gettext(text, values = {}) {
  return fill(lookUp(text), values);
}

/**
 * Wording that depends on a number, which it can name as `%(count)s`.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} [values]
 */
export function ngettext(one, many, count, values = {}) {
  return fill(lookUpPlural(one, many, count), { count, ...values });
}

/**
 * For words that are the same in English but may differ elsewhere, such as "Deal".
 * @param {string} context
 * @param {string} text
 * @param {Values} [values]
 */
export function pgettext(context, text, values = {}) {
  return fill(lookUp(text, `${context}\x04${text}`), values);
}

/**
 * As a sentence lists them: "1, 2 and 3". By the catalogue, so that the server's lists read the same.
 * @param {readonly (string | number)[]} items
 */
export function listed(items) {
  const [others, last] = [items.slice(0, -1).join(", "), String(items.at(-1) ?? "")];
  return others ? gettext("%(others)s and %(last)s", { others, last }) : last;
}
