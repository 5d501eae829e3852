// node .ci/safari.mjs FOLDER: fails if the page uses anything that Safari 15.0 on an iPad lacks.
// FOLDER has MDN's compatibility data and PostCSS installed. tsc's "lib" guards the language itself.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

const require = createRequire(resolve(process.argv[2], "index.js"));
const [data, postcss] = [require("@mdn/browser-compat-data"), require("postcss")];
const { builtins } = data.javascript;
const PAGE = "companion/web/static";
const OLDEST = 15;
// These do nothing on an older Safari, or are used only where they exist.
const HARMLESS = new Set(["inert", "vibrate", "cursor", "outline", "user-select"]);

function supported(feature) {
  const versions = [feature?.__compat?.support.safari_ios ?? { version_added: "1" }].flat();
  const since = (one) => Number.parseFloat(`${one.version_added}`.replace("≤", ""));
  return versions.some((one) => !one.prefix && !one.alternative_name && since(one) <= OLDEST);
}

/** Every feature of that name, at any depth. */
function named(tree, name) {
  const parts = Object.entries(tree).filter(([key]) => key !== "__compat");
  return parts.flatMap(([key, part]) => (key === name ? [part] : named(part, name)));
}

const lacking = (features) => features.length > 0 && !features.some(supported);
const captures = (text, pattern) => [...text.matchAll(pattern)].map((found) => found[1]);

function* inStyleSheet(text) {
  const nodes = [];
  postcss.parse(text).walk((node) => void nodes.push(node));
  for (const node of nodes) {
    let guarded = false;
    for (let at = node; at; at = at.parent) guarded ||= at.name === "supports";
    if (guarded) continue;
    if (node.type === "atrule" && !supported(data.css["at-rules"][node.name])) yield node.name;
    if (node.type === "rule") {
      if (node.parent.type === "rule") yield "nesting";
      const pseudos = captures(node.selector, /:([a-z-]+)/g);
      yield* pseudos.filter((name) => !supported(data.css.selectors[name]));
    }
    if (node.type !== "decl") continue;
    const property = data.css.properties[node.prop];
    if (!supported(property)) yield node.prop;
    for (const word of captures(node.value, /(?<![\w-])([a-z][a-z-]+)(?![\w(-])/g)) {
      if (!HARMLESS.has(node.prop) && !supported(property?.[word])) yield `${node.prop}: ${word}`;
    }
    const calls = captures(node.value, /([a-z-]+)\(/g);
    yield* calls.filter((name) => lacking(named(data.css.types, name)));
    yield* captures(node.value, /\d([dsl]v[hw]|cq[hwib]|r?lh)\b/g);
  }
}

const files = readdirSync(PAGE, { recursive: true }).filter((file) => /\.(css|js)$/.test(file));
const read = (file) => readFileSync(join(PAGE, file), "utf8");
const everything = files.map(read).join("\n");
const ownMethods = new Set(captures(everything, /^ {2}(\w+)\(.*\) \{$/gm));
const ownNames = new Set(captures(everything, /(?:function|const|let) (\w+)/g));

/** A method counts as lacking only if everything of that name in any browser's API is. */
function* inScript(text) {
  const owners = [data.api, builtins, builtins.Intl].flatMap(Object.values);
  for (const name of new Set(captures(text, /[\w)\]]\??\.(\w+)(?:\?\.)?\(/g))) {
    const members = owners.flatMap((owner) => owner[name] ?? owner[`${name}_static`] ?? []);
    if (!ownMethods.has(name) && lacking(members)) yield name;
  }
  const globals = captures(text, /(?:new |[^\w.])(\w+)\(/g).filter((name) => !ownNames.has(name));
  yield* globals.filter((name) => data.api[name] && !supported(data.api[name]));
  yield* captures(text, /\bh\(\s*["`](\w+)/g).filter((tag) => !supported(data.html.elements[tag]));
  yield* captures(text, /(\(\?<[=!])/g);
}

const KNOWN_FAULTS = [
  ...inStyleSheet("a:has(b) { overflow-wrap: anywhere; accent-color: red; height: 1dvh }"),
  ...inScript('list.at(-1); structuredClone(x); h("dialog"); one.showModal(); /(?<=a)/'),
];
if (KNOWN_FAULTS.length !== 9) throw new Error(`this check has gone blind: ${KNOWN_FAULTS}`);

for (const file of files) {
  const found = new Set((file.endsWith(".css") ? inStyleSheet : inScript)(read(file)));
  for (const name of [...found].filter((one) => !HARMLESS.has(one))) {
    console.error(`${file}: Safari ${OLDEST}.0 lacks ${name}`);
    process.exitCode = 1;
  }
}
