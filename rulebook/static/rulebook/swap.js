// What follows every htmx swap: speaking it, keeping the focus, moving cards, or saying it failed.

import { enliven } from "./motion.js";

const voice = document.getElementById("voice");
const trouble = document.getElementById("trouble");
const said = new WeakSet();

/** The result, if there is one and the pressed control has gone; else the first of `ids`. */
export function keepFocus(...ids) {
  if (document.activeElement !== document.body) return;
  const target = ["result", ...ids].map((id) => document.getElementById(id)).find(Boolean);
  target?.focus({ preventScroll: !target.closest(".end") });
}

function speak() {
  // One answer can swap several parts, and each would say it all again.
  const parts = [...document.querySelectorAll("[data-say]")].filter((part) => !said.has(part));
  if (!parts.length) return;
  for (const part of parts) said.add(part);
  // A new node every time, so the same words twice running are said twice.
  const line = document.createElement("p");
  line.textContent = parts.map((part) => part.textContent.trim()).join(" ");
  voice.replaceChildren(line);
}

const SLOW = "Waiting for the site to answer…";
document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  const sign = setTimeout(() => (trouble.textContent = SLOW), 800);
  xhr.addEventListener("loadend", () => {
    clearTimeout(sign);
    if (trouble.textContent === SLOW) trouble.textContent = "";
  });
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  trouble.textContent = "";
  speak();
  target.querySelectorAll(".table:not(.seen)").forEach(enliven);
});

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const ours = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  trouble.textContent = ours ? xhr.responseText.slice(0, 300) : trouble.dataset.failed;
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => (trouble.textContent = trouble.dataset.silent));
}
