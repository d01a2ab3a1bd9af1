// The arrow keys; and a queue, so that no press is lost while a step is on its way.

import { isShortcut, keepFocus } from "./swap.js";

const ARROWS = { ArrowLeft: "prev", ArrowRight: "next" };
const phone = matchMedia("(max-width: 40rem)");
const queue = [];
let busy = false;

function press(id) {
  if (busy) queue.push(id);
  else document.getElementById(id)?.click();
}

document.addEventListener("htmx:confirm", (event) => {
  const { id } = event.detail.elt;
  if (!busy) return;
  event.preventDefault();
  if (Object.values(ARROWS).includes(id)) queue.push(id);
});

document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  busy = true;
  xhr.addEventListener("loadend", () => {
    busy = false;
    if (xhr.status !== 200) queue.length = 0;
    keepFocus("next");
    if (phone.matches) document.querySelector(".one-way")?.scrollIntoView();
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

document.addEventListener("keydown", (event) => {
  if (!ARROWS[event.key] || event.shiftKey || !isShortcut(event)) return;
  event.preventDefault();
  if (!(event.repeat && busy)) press(ARROWS[event.key]);
});
