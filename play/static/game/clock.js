// The table's own time. The server says how long a card stays, or that the table waits.
// A call is timed from the painting of its card, so a slow network costs nothing.

const button = document.getElementById("pause");
const more = document.getElementById("more");
const game = () => document.getElementById("game").dataset;

let paused = game().position !== "0" && "after" in game(); // A reload never hurries anyone.
let seen = game().position; // A race that has been seen before is never timed.
let paintedAt = null;
let timer;
let frame;
let goOn;

const reading = () => more.checkVisibility?.() && more.matches(":popover-open");

export function stop() {
  clearTimeout(timer);
  cancelAnimationFrame(frame);
}

/** Start the time of the table on view. `press` goes on, once that time is up. */
export function run(press = goOn) {
  goOn = press;
  stop();
  const { position, after, judged } = game();
  const unseen = position !== seen;
  seen = position;
  paused ||= document.hidden && after !== undefined;
  button.hidden = "closed" in game();
  button.firstElementChild.textContent = paused ? "Resume" : "Pause";
  document.body.classList.toggle("paused", paused && !button.hidden);
  // A verdict keeps its card's time, for a call that comes just too late.
  if ((unseen && !judged) || paused || reading()) paintedAt = null;
  if (paused || reading()) return;
  frame = requestAnimationFrame(() => {
    if (unseen && !judged) paintedAt = performance.now();
    if (after) timer = setTimeout(goOn, Number(after));
  });
}

export function pause(on) {
  paused = on;
  run();
}

/** Whoever presses wants to play on. */
export function wake() {
  stop();
  paused = false;
}

export const elapsed = () => (paintedAt === null ? "" : Math.round(performance.now() - paintedAt));

button.addEventListener("click", () => pause(!paused));
more.addEventListener("toggle", () => run());
document.addEventListener("visibilitychange", () => document.hidden && pause("after" in game()));
