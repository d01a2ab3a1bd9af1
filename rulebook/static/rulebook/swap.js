// What follows every htmx swap: speaking it, keeping the focus, moving cards, or saying it failed.

const voice = document.getElementById("voice");
const trouble = document.getElementById("trouble");
const still = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether a key press is ours to act on, and not the browser's or a text field's. */
export function isShortcut(event) {
  const typing = event.target.closest("input:not([type=checkbox]), textarea, select, .scroll");
  return !(typing || event.ctrlKey || event.metaKey || event.altKey || event.isComposing);
}

/** The result, if there is one and the pressed control has gone; else the first of `ids`. */
export function keepFocus(...ids) {
  if (document.activeElement !== document.body) return;
  const target = ["result", ...ids].map((id) => document.getElementById(id)).find(Boolean);
  target?.focus({ preventScroll: target.id !== "result" });
}

function speak() {
  // A new node every time, so the same words twice running are said twice.
  const line = document.createElement("p");
  const parts = [...document.querySelectorAll("[data-say]")];
  line.textContent = parts.map((part) => part.textContent.trim()).join(" ");
  voice.replaceChildren(line);
}

function fly(felt, from, to) {
  if (!from || !to) return;
  const [table, start, end] = [felt, from, to].map((part) => part.getBoundingClientRect());
  const at = (box) => `${box.x - table.x}px ${box.y - table.y}px`;
  for (const delay of [0, 60, 120]) {
    const card = felt.appendChild(document.createElement("span"));
    card.className = "card back flying";
    card.style.cssText = `--card: ${Math.min(start.width, end.width)}px; inset: 0 auto auto 0`;
    const path = { translate: [at(start), at(end)], opacity: [1, 1, 0.2] };
    const timing = { duration: 380, delay, easing: "ease-in-out", fill: "both" };
    card.animate(path, timing).onfinish = () => card.remove();
  }
}

function travel(table) {
  const felt = table.querySelector(".felt");
  const hand = (place) => place?.querySelector(".hand .card, .slot, .back");
  const pile = (place) => place?.querySelector(".slot");
  const place = (number) => table.querySelector(`[data-place="${number}"]`);
  for (const pair of table.dataset.travel.split(" ").filter(Boolean)) {
    const [from, to] = pair.split(">").map(place);
    fly(felt, from?.matches(".gone") ? pile(from) : hand(from), hand(to));
  }
  for (const seat of table.querySelectorAll(".took-up")) fly(felt, pile(seat), hand(seat));
}

document.addEventListener("htmx:afterSettle", () => {
  trouble.textContent = "";
  speak();
  if (!still.matches) document.querySelectorAll(".table").forEach(travel);
});

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const ours = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  trouble.textContent = ours
    ? xhr.responseText.slice(0, 300)
    : "Something went wrong. Please try again.";
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => {
    trouble.textContent = "The site did not answer. Check your connection, then try again.";
  });
}
