// Search in an export. INDEX has each word's root and places, in the order that the server gives.

const WORD = new RegExp(`${INDEX.joined}|[\\p{L}\\p{N}]+(?:['’‘ʼ][\\p{L}\\p{N}]+)*|†`, "giu");
const roots = new Map(Object.entries(INDEX.roots));
const found = new Map(Object.entries(INDEX.found));
const places = INDEX.places.map(([section, verbatim, isProse, kind, game, title, url, text, ...stops]) =>
  ({ section, verbatim, isProse, kind, game, title, url, text, stops }));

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
  const inSheet = ({ section, game }, root) => (byNumber || section === "added") && rootsIn(game).includes(root);
  const has = (n, root) => found.get(root)?.includes(n) || inSheet(places[n], root);
  const count = (n) => wanted.filter((root) => has(n, root)).length;
  const titleSays = (place, words) => !place.verbatim && says(place.title, words); // A rule's title is not the sheet's.
  const hasQuoted = (n) => quoted.every((words) => says(places[n].text, words) || titleSays(places[n], words));
  const some = [...new Set(wanted.flatMap((root) => found.get(root) ?? []))].filter(hasQuoted);
  const most = Math.max(...some.map(count));
  const merit = (place) => (titleSays(place, phrase) ? 2 : Number(says(place.text, phrase)));
  const best = some.filter((n) => count(n) === most).map((n) => places[n]);
  return { hits: best.sort((a, b) => merit(b) - merit(a)), partial: most < wanted.length };
}

/** The wanted words of `text`; and where the phrase begins, or else the stretch with most of them. */
function marksIn(text, phrase, wanted) {
  const words = [...text.matchAll(WORD)];
  const marks = words.filter(([written]) => wanted.includes(rootOf(written)));
  const near = (at) => marks.filter(({ index }) => index >= at.index && index < at.index + 170);
  const variety = (at) => new Set(near(at).map(([written]) => rootOf(written))).size;
  const whole = words.find((_, at) => phrase.every((root, n) => root === rootOf(words[at + n]?.[0] ?? "")));
  const best = whole ?? [...marks].sort((a, b) => variety(b) - variety(a))[0];
  return { marks, at: best?.index };
}

/** The address of the very words, unless the place was asked for by its title or its number. */
function urlAt({ verbatim, isProse, title, url, text, stops }, at, wanted) {
  const titled = wanted.filter((root) => rootsIn(title).includes(root));
  if (at === undefined || titled.some((root) => root.startsWith("rule "))) return url;
  if (!verbatim && titled.length === wanted.length) return url;
  const [start, stop] = stops.findLast(([start]) => start <= at) ?? [0, url];
  if (!isProse || at - start <= INDEX.near) return stop;
  const [words] = [...text.matchAll(/[\p{L}\p{N}_ ,’“”-]+/gu)].find((run) => run.index + run[0].length > at) ?? [""];
  return `${stop}${stop.includes("#") ? "" : "#"}:~:text=${encodeURIComponent(words.trim()).replaceAll("-", "%2D")}`;
}

/** `text` as nodes, with its marks; if it is long, only the part round `at`. */
function excerpt(text, marks, at = 0) {
  const long = text.length > 350;
  let done = long ? text.lastIndexOf(" ", at - 90) + 1 : 0;
  const end = long ? `${text} `.indexOf(" ", Math.min(done + 260, text.length)) : text.length;
  const nodes = [done ? "… " : ""];
  for (const { 0: written, index } of marks.filter(({ index }) => index >= done && index < end)) {
    nodes.push(text.slice(done, index), Object.assign(document.createElement("mark"), { textContent: written }));
    done = index + written.length;
  }
  return [...nodes, text.slice(done, end), end < text.length ? " …" : ""];
}

function show(section, hits, phrase, wanted) {
  section.hidden = !hits.length;
  for (const place of hits) {
    const { kind, game, title, text } = place;
    const { marks, at } = marksIn(text, phrase, wanted);
    const hit = document.getElementById(place.verbatim ? "verbatim-hit" : "hit").content.firstElementChild.cloneNode(true);
    hit.firstElementChild.textContent = game ? `${kind} · ${game}` : kind;
    Object.assign(hit.querySelector("a"), { href: urlAt(place, at, wanted), textContent: title });
    hit.lastElementChild.append(...excerpt(text, marks, at));
    section.append(hit);
  }
}

function answer(query) {
  const phrase = rootsIn(query.replace(new RegExp(INDEX.byNumber, "gi"), "$1 rule $2"));
  const telling = phrase.filter((root) => !INDEX.little.includes(root));
  const wanted = [...new Set(telling.length ? telling : phrase)];
  const quoted = [...query.matchAll(new RegExp(INDEX.quoted, "g"))].map(([, part]) => rootsIn(part));
  const { hits, partial } = lookUp(phrase, wanted, quoted.filter((words) => words.length > 1));
  const counts = [...document.querySelectorAll("#results > section")].flatMap((section) => {
    const own = hits.filter((hit) => section.id === `in-${hit.section}`);
    show(section, own, phrase, wanted);
    return own.length ? `${own.length} ${section.firstElementChild.textContent.toLowerCase()}` : [];
  });
  const opening = partial ? "No place has all of those words. With some of them:" : "Found";
  return hits.length ? `${opening} ${counts.join("; ")}.` : `We found nothing for “${query}”. Try the index of words.`;
}

const box = document.getElementById("words");
box.value = (new URLSearchParams(location.search).get("q") ?? "").trim().slice(0, box.maxLength);
if (box.value) document.getElementById("outcome").textContent = answer(box.value);
else box.focus();
