// The demo on the home page runs round and round, until it is paused.

import { enliven, still, timeToRead } from "./motion.js";

const pause = document.getElementById("pause");
let timer;

function step() {
  const now = document.querySelector(".frame.now");
  const next = now.nextElementSibling ?? now.parentElement.firstElementChild;
  now.classList.remove("now");
  next.classList.add("now");
  enliven(next.firstElementChild);
  run(true);
}

function run(on) {
  clearTimeout(timer);
  const words = document.querySelector(".frame.now > p").innerText;
  timer = on ? setTimeout(step, timeToRead(words)) : null;
  pause.textContent = on ? "Pause" : "Run it";
}

if (pause) {
  pause.onclick = () => run(!timer);
  run(!still.matches);
}
