// Refuses whatever MDN's data says that one of the oldest browsers lacks. It goes by name, so it
// sees methods (`showPopover`), which eslint-plugin-compat does not, as well as CSS and HTML.

import { createRequire } from "node:module";
import css from "@eslint/css";
import html from "@html-eslint/parser";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = { safari: 16.4, safari_ios: 16.4, firefox: 121 };
const message = "Safari 16.4 or Firefox 121 lacks this.";

// Where one of these is lacking, nothing is lost but polish; or the code asks first.
const EXCUSED = new Set([
  ...["cursor", "forced-color-adjust", "hyphens", "overflow-anchor", "text-wrap", "ui-monospace", "autocapitalize"],
  ...["page", "size", "avoid", "details-content", "content-visibility"], // For paper.
  ...["share", "wakeLock"],
]);

const plain = (note) => !(note.prefix || note.alternative_name || note.flags);
const version = (text) => parseFloat(`${text}`.replace("≤", ""));
const holds = (note, oldest) => plain(note) && version(note.version_added) <= oldest && !(version(note.version_removed) <= oldest);
const works = ({ __compat }) =>
  !__compat || Object.entries(OLDEST).every(([browser, oldest]) => [__compat.support[browser]].flat().some((note) => holds(note, oldest)));
const parts = (...features) => features.flatMap((each) => Object.entries(each ?? {})).filter(([name]) => name !== "__compat");
const within = (features) => features.flatMap(([, feature]) => parts(feature));

/** A pattern for the names that belong to nothing that works. */
function lacking(features, ...others) {
  const sound = new Set([...features, ...others].filter(([, each]) => works(each)).map(([name]) => name));
  const names = features.map(([name]) => name).filter((name) => !sound.has(name) && !EXCUSED.has(name));
  return `/^(${[...new Set(names)].join("|")})$/`;
}

/** A selector for each feature that works, but has a part that does not. */
const partsLacking = (features, selector) =>
  features.filter(([, each]) => !parts(each).every(([, part]) => works(part))).filter(([name]) => !EXCUSED.has(name)).map(([name, each]) => selector(name, lacking(parts(each))));

const refuse = (...selectors) => ({ "no-restricted-syntax": ["error", ...selectors.flat().map((selector) => ({ selector, message }))] });

const objects = parts(mdn.api, mdn.javascript.builtins);
const types = [...parts(mdn.css.types), ...within(parts(mdn.css.types))];
const elements = parts(mdn.html.elements);
const inTemplate = (names) => names.replace("^", "(^|%})").replace("$", "($|{%)");
const ownerOf = (name) => (/^(Navigator|Document|History|Performance)$/.test(name) ? name.toLowerCase() : name);

export default [
  {
    files: ["**/*.js"],
    languageOptions: { ecmaVersion: 2022 },
    rules: refuse(
      `:matches(NewExpression, CallExpression)[callee.name=${lacking([...objects, ...parts(mdn.api.Window)])}]`,
      `MemberExpression[object.name=${lacking(objects.filter(([name]) => /^[A-Z]|^navigation$/.test(name)))}]`,
      `MemberExpression[property.name=${lacking(within(objects).filter(([name]) => /[A-Z]/.test(name)))}]`,
      partsLacking(objects, (name, names) => `MemberExpression[object.name=${ownerOf(name)}][property.name=${names.replaceAll("_static", "")}]`),
      `Literal[value=${lacking(parts(mdn.css.selectors)).replace("^", ":").replace("$", "(?![a-z-])")}]`,
    ),
  },
  {
    files: ["**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: refuse(
      "Rule :matches(Rule, Atrule, NestingSelector)",
      `Atrule[name=${lacking(parts(mdn.css["at-rules"]))}]`,
      `:matches(PseudoClassSelector, PseudoElementSelector)[name=${lacking(parts(mdn.css.selectors))}]`,
      `Declaration[property=${lacking(parts(mdn.css.properties))}]`,
      partsLacking(parts(mdn.css.properties), (name, values) => `Declaration[property=${name}] Identifier[name=${values}]`),
      `Function[name=${lacking(types)}]`,
      "Function > Identifier[name=from]",
      "Declaration[property=content] Operator[value='/']",
      "Declaration[property=text-decoration] > Value[children.length>1]", // Safari takes the line alone.
      `Dimension[unit=${lacking(parts(mdn.css.types.length))}]`,
    ),
  },
  {
    files: ["**/*.html"],
    languageOptions: { parser: html, parserOptions: { templateEngineSyntax: { "{{": "}}", "{%": "%}", "{#": "#}" } } },
    rules: refuse(
      `Tag[name=${lacking(elements)}]`,
      `Attribute[key.value=${inTemplate(lacking(parts(mdn.html.global_attributes)))}]`,
      partsLacking(parts(mdn.html.global_attributes), (name, values) => `Attribute[key.value=${name}][value.value=${values}]`),
      partsLacking(elements, (name, attributes) => `Tag[name=${name}] > Attribute[key.value=${inTemplate(attributes)}]`),
      `ScriptTag > Attribute[key.value=type][value.value=${lacking(parts(mdn.html.elements.script.type))}]`,
    ),
  },
];
