// This device's language: its catalogue, and the wording of a message. See docs/languages.md.

/** @import { Message } from "./api.js" */
/** @typedef {Record<string, unknown>} Params */
/** @typedef {string | string[] | Record<string, string>} Entry */

const PARAMETER = /\{(\w+)(?::([\w:]+))?\}/;
// Letters that are written from the right, and the controls of direction.
const TURNS_TEXT = /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc]/;

export const language = {
  code: "en",
  locale: "en",
  /** Every language's name for itself. @type {Record<string, string>} */
  names: {},
};

/** @type {Record<string, Entry>} */
let messages = {};
/** @type {Map<string, Intl.NumberFormat>} */
const formats = new Map();
/** Which of an entry's lines was used last. @type {Map<string, number>} */
const lastLine = new Map();
let lists = new Intl.ListFormat();
let plurals = new Intl.PluralRules();

/** Takes the first of these that there is a catalogue for. @param {Array<string | null>} wanted */
export async function loadLanguage(wanted) {
  const query = new URLSearchParams(wanted.filter(Boolean).map((code) => ["language", `${code}`]));
  const found = await (await fetch(`/catalogue?${query}`)).json();
  messages = found.messages;
  const locale = t("language.locale");
  Object.assign(language, { code: found.language, locale, names: found.names });
  formats.clear();
  lists = new Intl.ListFormat(locale);
  plurals = new Intl.PluralRules(locale);
  document.documentElement.lang = found.language;
  document.title = t("page.title");
}

/**
 * @param {number} value
 * @param {number} [digits]
 * @param {Intl.NumberFormatOptions} [style]
 */
export function number(value, digits = 0, style = {}) {
  const options = { ...style, minimumFractionDigits: digits, maximumFractionDigits: digits };
  const key = JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.NumberFormat(language.locale, options);
  formats.set(key, format);
  const unsigned = Number(value.toFixed(digits)) || 0; // never "−0"
  return format.format(unsigned).replace("-", "−");
}

/** @type {Intl.NumberFormatOptions} */
const POUNDS = { style: "currency", currency: "GBP", currencyDisplay: "narrowSymbol" };

/** @param {number} amount @param {number} [digits] */
export const pounds = (amount, digits) => number(amount, digits, POUNDS);

/** With its sign. @param {number} amount @param {number} [digits] */
export const gain = (amount, digits) =>
  number(amount, digits, { ...POUNDS, signDisplay: "exceptZero" });

/** @param {number} value */
export const signed = (value) => number(value, 0, { signDisplay: "exceptZero" });

/**
 * Never rounds the possible to 0% or the uncertain to 100%.
 * @param {number} chance
 * @param {number} [digits]
 */
export function percent(chance, digits = 0) {
  const step = 10 ** -(digits + 2);
  /** @param {number} share */
  const written = (share) => number(share * 100, digits, { style: "unit", unit: "percent" });
  if (chance > 0 && chance < step) return `<${written(step)}`;
  return chance < 1 && chance > 1 - step ? `>${written(1 - step)}` : written(chance);
}

/** @param {string} time such as 2026-12-24T19:30 */
export function dated(time) {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return time;
  return date.toLocaleString(language.locale, { dateStyle: "medium", timeStyle: "short" });
}

/** Keeps a name's own direction from spreading to the words around it. @param {string} text */
function isolated(text) {
  if (!TURNS_TEXT.test(text)) return text;
  return `\u2068${text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "")}\u2069`;
}

/** @param {string[]} items */
export const listed = (items) => lists.format(items.map(isolated));

/** One of the game's words, such as a colour. @param {string} group @param {unknown} name */
export const term = (group, name) =>
  /** @type {Record<string, string>} */ (messages[`term.${group}`])[`${name}`] ?? `${name}`;

/** @param {string} name */
export const colour = (name) => term("colour", name);

/** @param {string} text */
export const capital = (text) => text.replace(/^[¿¡]?\p{L}/u, (start) => start.toUpperCase());

/**
 * @param {any} value
 * @param {string[]} styles
 * @returns {any} text, or the value itself if it is part of the page
 */
function worded(value, styles) {
  const [style] = styles.filter((one) => one !== "commas");
  if (Array.isArray(value)) {
    const items = value.map((item) => worded(item, styles));
    return styles.includes("commas") ? items.join(", ") : listed(items);
  }
  if (value?.isNode) return value;
  if (value?.code) return say(value);
  if (style === "money") return pounds(value);
  if (style) return term(style, value);
  return typeof value === "number" ? number(value) : isolated(`${value}`);
}

/** @param {string} code @param {Params} params */
function template(code, params) {
  const entry = messages[code] ?? code; // a page may outlive an upgrade of the server
  if (typeof entry === "string") return entry;
  if (!Array.isArray(entry)) return entry[plurals.select(Number(params.count))] ?? entry.other;
  const step = 1 + Math.floor(Math.random() * (entry.length - 1)); // never the same line twice
  const line = ((lastLine.get(code) ?? -1) + step) % entry.length;
  lastLine.set(code, line);
  return entry[line];
}

/** A message whose parameters may be parts of the page. @param {string} code @param {Params} params */
export function rich(code, params) {
  const pieces = template(code, params).split(PARAMETER); // text, name, styles, text, ...
  return pieces.flatMap((piece, n) => {
    if (n % 3 === 1) return [worded(params[piece], pieces[n + 1]?.split(":") ?? [])];
    return n % 3 ? [] : [piece];
  });
}

/** @param {string} code @param {Params} [params] @returns {string} */
export const t = (code, params = {}) => rich(code, params).join("");

/** What the server has to say. @param {Message} message */
export const say = ({ code, params }) => t(code, params);

/** With a capital and a full stop. @param {Message} message */
export function sentence(message) {
  const text = capital(say(message));
  return /[.?!]$/.test(text) ? text : `${text}.`;
}
