// Search in an export. INDEX has each word's root and places, in the order that the server gives.

const WORD = new RegExp(`${INDEX.joined}|[\\p{L}\\p{N}]+(?:['’‘ʼ][\\p{L}\\p{N}]+)*|†`, "giu");
const roots = new Map(Object.entries(INDEX.roots));
const found = new Map(Object.entries(INDEX.found));
const places = INDEX.places.map(([onSheet, kind, game, title, url, text]) => ({ onSheet, kind, game, title, url, text }));

function rootOf(written) {
  const plain = written.normalize("NFKD").toLowerCase();
  const form = plain.replace(/['’‘ʼ]s$|['’‘ʼ\s\p{M}]/gu, "").replace(/^rules?(?=\d)/, "rule ");
  return roots.get(form) ?? form;
}

const rootsIn = (text) => (text.match(WORD) ?? []).map(rootOf);
const says = (text, phrase) => phrase.length > 1 && `|${rootsIn(text).join("|")}|`.includes(`|${phrase.join("|")}|`);

/** The places with the most of the words. Those with the very phrase come first. */
function lookUp(phrase, wanted, quoted) {
  const byNumber = wanted.some((root) => root.startsWith("rule "));
  const has = (n, root) => found.get(root)?.includes(n) || (byNumber && root === places[n].game.toLowerCase());
  const count = (n) => wanted.filter((root) => has(n, root)).length;
  const titleSays = (place, words) => !place.onSheet && says(place.title, words); // A rule's title is not the sheet's.
  const hasQuoted = (n) => quoted.every((words) => says(places[n].text, words) || titleSays(places[n], words));
  const some = [...new Set(wanted.flatMap((root) => found.get(root) ?? []))].filter(hasQuoted);
  const most = Math.max(...some.map(count));
  const merit = (place) => (titleSays(place, phrase) ? 2 : Number(says(place.text, phrase)));
  const best = some.filter((n) => count(n) === most).map((n) => places[n]);
  return { hits: best.sort((a, b) => merit(b) - merit(a)), partial: most < wanted.length };
}

/** `text` as nodes, with the wanted words marked; if it is long, only the part round the first. */
function excerpt(text, wanted) {
  const marks = [...text.matchAll(WORD)].filter(([written]) => wanted.includes(rootOf(written)));
  const long = text.length > 350;
  let done = long ? text.lastIndexOf(" ", (marks[0]?.index ?? 0) - 90) + 1 : 0;
  const end = long ? `${text} `.indexOf(" ", Math.min(done + 260, text.length)) : text.length;
  const nodes = [done ? "… " : ""];
  for (const { 0: written, index } of marks.filter(({ index }) => index < end)) {
    nodes.push(text.slice(done, index), Object.assign(document.createElement("mark"), { textContent: written }));
    done = index + written.length;
  }
  return [...nodes, text.slice(done, end), end < text.length ? " …" : ""];
}

function show(section, hits, wanted) {
  section.querySelector(":scope > p").hidden = hits.length > 0;
  for (const { kind, game, title, url, text } of hits) {
    const hit = section.querySelector("template").content.firstElementChild.cloneNode(true);
    hit.firstElementChild.textContent = game ? `${kind} · ${game}` : kind;
    Object.assign(hit.querySelector("a"), { href: url, textContent: title });
    hit.lastElementChild.append(...excerpt(text, wanted));
    section.append(hit);
  }
}

function answer(query) {
  const phrase = rootsIn(query.replace(new RegExp(INDEX.byNumber, "gi"), "$1 rule $2"));
  const telling = phrase.filter((root) => !INDEX.little.includes(root));
  const wanted = [...new Set(telling.length ? telling : phrase)];
  const quoted = [...query.matchAll(new RegExp(INDEX.quoted, "g"))].map(([, part]) => rootsIn(part));
  const { hits, partial } = lookUp(phrase, wanted, quoted.filter((words) => words.length > 1));
  const [sheets, ours] = [true, false].map((onSheet) => hits.filter((hit) => hit.onSheet === onSheet));
  show(document.getElementById("in-sheets"), sheets, wanted);
  show(document.getElementById("in-ours"), ours, wanted);
  document.getElementById("results").hidden = !hits.length;
  const counts = `${sheets.length} passage${sheets.length === 1 ? "" : "s"} of the sheets, and ${ours.length} of ours.`;
  const opening = partial ? "No place has all of those words. With some of them:" : "Found in";
  return hits.length ? `${opening} ${counts}` : `We found nothing for “${query}”. Try the index of words.`;
}

const box = document.getElementById("words");
box.value = (new URLSearchParams(location.search).get("q") ?? "").trim().slice(0, box.maxLength);
if (box.value) document.getElementById("outcome").textContent = answer(box.value);
else box.focus();
