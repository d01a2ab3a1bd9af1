// Playing by itself; and a queue, so that no press is lost.

import { timeToRead } from "./motion.js";
import { keepFocus } from "./swap.js";

const phone = matchMedia("(width < 40rem), (height < 30rem)");
const queue = [];
let busy = false;
let playing = false;
let timer;

/** Each step stays long enough for its words to be read. A question waits for its answer. */
export function play(on) {
  clearTimeout(timer);
  const button = document.getElementById("autoplay");
  playing = on && Boolean(button);
  if (button) button.textContent = playing ? "Pause" : "Play by itself";
  if (!playing || document.querySelector(".question[data-say]")) return;
  const words = [...document.querySelectorAll("#stepper [data-say]")].map((p) => p.textContent);
  timer = setTimeout(() => press("next"), timeToRead(words.join("")));
}

function bringIntoView() {
  // In a frame it would scroll somebody else's page; under a rule, the reader may have moved on.
  const stepper = document.querySelector("#stepper:not(.running *)");
  if (top === self && (phone.matches || stepper?.matches(".compared"))) stepper?.scrollIntoView();
}

function press(id) {
  if (busy) queue.push(id);
  else document.getElementById(id)?.click();
}

const steps = (control) => control.closest(".stepper, .moments");

document.addEventListener("htmx:confirm", (event) => {
  const { elt } = event.detail;
  if (!busy || !steps(elt)) return;
  event.preventDefault();
  if (["prev", "next"].includes(elt.id)) queue.push(elt.id);
});

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, elt } }) => {
  if (!steps(elt)) return;
  busy = true;
  const focused = steps(document.activeElement);
  xhr.addEventListener("loadend", () => {
    busy = false;
    if (xhr.status !== 200) queue.length = 0;
    if (focused) keepFocus("next");
    if (!playing) bringIntoView();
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
  if (target.closest("#autoplay")) {
    play(!playing);
    if (playing) bringIntoView();
  }
  if (target.closest("#prev")) play(false);
});
// After the browser has scrolled to whatever has autofocus.
if (location.search.includes("step=") && !location.hash) requestAnimationFrame(bringIntoView);
