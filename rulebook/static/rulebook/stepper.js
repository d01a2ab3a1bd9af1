// Keys, a presenter's remote, playing by itself; and a queue, so that no press is lost.

import { timeToRead } from "./motion.js";
import { keepFocus } from "./swap.js";

const phone = matchMedia("(max-width: 40rem), (max-height: 30rem)");
const queue = [];
let busy = false;
let playing = false;
let timer;

/** Each step stays long enough for its words to be read. A question waits for its answer. */
function play(on) {
  clearTimeout(timer);
  const button = document.getElementById("autoplay");
  playing = on && Boolean(button);
  if (button) button.textContent = playing ? "Pause" : "Play by itself";
  if (!playing || document.querySelector(".choice")) return;
  const words = [...document.querySelectorAll("#stepper [data-say]")].map((p) => p.textContent);
  timer = setTimeout(() => press("next"), timeToRead(words.join("")));
}

function bringIntoView() {
  // In a frame it would scroll somebody else's page.
  if (phone.matches && top === self) document.getElementById("stepper").scrollIntoView();
}

function press(id) {
  if (busy) queue.push(id);
  else document.getElementById(id)?.click();
}

document.addEventListener("htmx:confirm", (event) => {
  const { id } = event.detail.elt;
  if (!busy) return;
  event.preventDefault();
  if (["prev", "next"].includes(id)) queue.push(id);
});

document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  busy = true;
  xhr.addEventListener("loadend", () => {
    busy = false;
    if (xhr.status !== 200) queue.length = 0;
    keepFocus("next");
    bringIntoView();
    play(playing && xhr.status === 200);
    while (queue.length && !busy) press(queue.shift());
  });
});

// Keep htmx from a click that asks for a new tab or window.
document.addEventListener(
  "click",
  (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) event.stopPropagation();
  },
  true,
);

document.addEventListener("click", ({ target }) => {
  if (target.closest("#autoplay")) play(!playing);
  if (target.closest("#prev")) play(false);
});
if (location.search.includes("step=") && !location.hash) bringIntoView();
