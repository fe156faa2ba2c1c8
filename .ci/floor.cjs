// Fails if the page's scripts or styles use what iOS 14 or Chrome 86 lacks, by MDN's data.
// The usual linters miss methods of elements, and the forms of a media query.

const { readFileSync } = require("node:fs");
const acorn = require("acorn");
const walk = require("acorn-walk");
const csstree = require("css-tree");
const { api, css, javascript } = require("@mdn/browser-compat-data");

const FLOOR = { safari_ios: 14, chrome_android: 86 };
const SYNTAX = 2021; // both read all of it
// The page tests for these before it uses them, or loses only some polish without them.
const OPTIONAL = new Set([
  ...["vibrate", "audioSession", "AudioContext"],
  ...["focus-visible", "cursor", "user-select", "-webkit-touch-callout"],
]);

/** Whether a browser at the floor lacks a feature. One that MDN does not list is not judged. */
function lacked(feature) {
  const has = ([browser, version]) =>
    [feature.__compat.support[browser]]
      .flat()
      .some(
        (each) =>
          each &&
          !(each.prefix || each.alternative_name || each.flags) &&
          Number.parseFloat(String(each.version_added).replace("≤", "")) <= version &&
          !(Number.parseFloat(each.version_removed) <= version),
      );
  return Boolean(feature?.__compat) && !Object.entries(FLOOR).every(has);
}

const own = (object, key) => (object && Object.hasOwn(object, key) ? object[key] : undefined);
const OWNERS = [...Object.values(api), ...Object.values(javascript.builtins)];
const GLOBALS = { navigator: api.Navigator, document: api.Document, crypto: api.Crypto };

const FILES = process.argv.slice(2).map((file) => [file, readFileSync(file, "utf8")]);
const OWN_METHODS = FILES.flatMap(([, text]) => text.match(/(?<=^ {2})\w+(?=\(.*\) \{$)/gm) ?? []);

function scriptFaults(source) {
  const [found, globals, declared] = [[], [], new Set()];
  const tree = acorn.parse(source, { ecmaVersion: SYNTAX, sourceType: "module" });
  walk.full(tree, (node) => {
    if (node.type === "ImportSpecifier") declared.add(node.local.name);
    if (node.id?.name) declared.add(node.id.name);
    if (node.regex?.pattern.match(/\(\?<[=!]/)) found.push("a lookbehind");
    if (node.type === "Identifier") {
      const global = [api, javascript.builtins, api.Window].map((each) => own(each, node.name));
      if (/^[A-Z]/.test(node.name) && global.some(lacked)) globals.push(node.name);
    }
    if (node.type === "NewExpression") {
      const { name } = node.callee;
      if (lacked(own(own(api, name), name))) globals.push(name);
    }
    if (node.type === "MemberExpression" && !node.computed) {
      const { name } = node.object;
      const owner = own(GLOBALS, name) ?? own(javascript.builtins, name);
      if (lacked(own(owner, node.property.name))) found.push(node.property.name);
    }
    if (node.type === "CallExpression") {
      // Types are not known here, so a call is at fault if all that have its name are too new.
      const name = node.callee.name ?? node.callee.property?.name;
      const owners = node.callee.name ? [api, api.Window] : OWNERS;
      const namesakes = owners.map((each) => own(each, name)).filter((each) => each?.__compat);
      const tooNew = namesakes.length && namesakes.every(lacked) && !OWN_METHODS.includes(name);
      if (tooNew) (node.callee.name ? globals : found).push(name);
    }
  });
  return [...found, ...globals.filter((name) => !declared.has(name))];
}

function styleFaults(source) {
  const found = [];
  const check = (name, feature) => lacked(feature) && found.push(name);
  const tree = csstree.parse(source, { parseCustomProperty: true });
  csstree.walk(tree, function (node) {
    const { name, property } = node;
    if (node.type === "Atrule") check(name, css["at-rules"][name]);
    if (node.type === "Feature") check(name, css["at-rules"].media[name]);
    if (node.type === "FeatureRange") found.push("a range in a media query");
    if (node.type === "Condition") {
      const isNew = (part) => part.type === "Condition" || ["not", "or"].includes(part.name);
      if (node.children.some(isNew)) found.push("not, or or brackets in a media query");
    }
    if (node.type === "NestingSelector") found.push("nesting");
    if (node.type.startsWith("Pseudo")) {
      check(name, css.selectors[name]);
      const inside = name === "not" && node.children.first.children;
      if (inside && (inside.size > 1 || inside.first.children.size > 1)) {
        found.push("more than one simple selector in :not()");
      }
    }
    if (node.type === "Declaration") check(property, css.properties[property]);
    if (node.type === "Identifier" && this.declaration && !OPTIONAL.has(this.declaration.property)) {
      check(name, own(css.properties[this.declaration.property], name));
    }
    if (node.type === "Function") check(name, css.types[name] ?? css.types.color[name]);
    if (node.type === "Dimension" && /^(cq|[dsl]v|r?lh)/.test(node.unit)) found.push(node.unit);
  });
  // iOS has a gap between flex items only from 14.5. A class or id may be a flex box in one rule
  // and get its gap in another.
  const rules = csstree.findAll(tree, (node) => node.type === "Rule");
  const targets = (pattern) =>
    rules
      .filter((rule) => pattern.test(csstree.generate(rule.block)))
      .flatMap((rule) => rule.prelude.children.toArray().map((each) => csstree.generate(each)))
      .map((selector) => selector.split(/[ >~+]/).pop());
  const flex = targets(/display:(inline-)?flex/);
  for (const target of targets(/[{;](row-|column-)?gap:(?!0[;}])/)) {
    if (flex.includes(target) && !/^[a-z]/.test(target)) found.push(`a gap in ${target}`);
  }
  for (const rule of rules) {
    const block = csstree.generate(rule.block);
    if (/display:flex/.test(block) && /gap:/.test(block)) found.push("a gap in a flex box");
  }
  return found;
}

function faults(name, source) {
  try {
    const found = name.endsWith(".css") ? styleFaults(source) : scriptFaults(source);
    return [...new Set(found)].filter((each) => !OPTIONAL.has(each));
  } catch (error) {
    if (error instanceof SyntaxError) return [error.message];
    throw error;
  }
}

// The check must itself be able to fail.
const TOO_NEW = {
  ".js": [
    ...["let at; x.at(-1)", "structuredClone(1)", "new OscillatorNode()", "navigator.wakeLock"],
    ...["x.checkVisibility()", "Object.hasOwn(x, 1)", "/(?<=a)/", "class A { #a }"],
  ],
  ".css": [
    ...[":is(a){}", "a:has(b){}", ":not(a,b){}", "a{inset:0}", "a{width:1cqw}", "a{height:1dvh}"],
    ...["a{display:flex;gap:1px}", ".a{display:flex}b .a{gap:1px}", "a{overflow-x:clip}"],
    ...["@media not ((min-width:1px) and (min-height:1px)){}", "@media (width<1px){}"],
  ],
};
for (const [kind, samples] of Object.entries(TOO_NEW)) {
  for (const sample of samples) {
    if (!faults(kind, sample).length) throw new Error(`This was not noticed: ${sample}`);
  }
}

for (const [file, text] of FILES) {
  for (const fault of faults(file, text)) {
    console.error(`${file}: too new for iOS 14 or Chrome 86: ${fault}`);
    process.exitCode = 1;
  }
}
