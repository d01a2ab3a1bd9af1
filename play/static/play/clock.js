// The live pace: time from painting a card to the press, and go on when the wait is over.
// The network is outside both measures, so a slow one costs the visitor nothing.

const form = () => document.getElementById("moves");
const position = () => form().elements.position.value;

let paused = position() !== "0"; // Only a new game starts by itself.
let timedPosition = position(); // A race that has been seen before is never timed.
let paintedAt = null;
let pressedAt = 0;
let timer;
let frame;

function stop() {
  clearTimeout(timer);
  cancelAnimationFrame(frame);
}

function run() {
  stop();
  paintedAt = null;
  const button = document.getElementById("pause");
  if (!button) {
    paused = false; // Whoever next chooses the live pace wants it to run.
    timedPosition = position();
    return;
  }
  paused ||= document.hidden;
  button.hidden = false;
  button.firstElementChild.textContent = paused ? "Resume" : "Pause";
  button.classList.toggle("primary", paused);
  const unseen = position() !== timedPosition;
  timedPosition = position();
  if (paused) return;
  frame = requestAnimationFrame(() => {
    if (unseen) paintedAt = performance.now();
    const { wait } = form().dataset;
    if (wait) timer = setTimeout(() => document.getElementById("go").click(), Number(wait));
  });
}

function pause(on) {
  paused = on;
  run();
}

document.addEventListener(
  "click",
  (event) => {
    pressedAt = event.timeStamp;
    if (event.target.closest("#pause")) pause(!paused);
  },
  true,
);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  stop();
  if (paintedAt !== null) detail.parameters.ms = Math.max(0, Math.round(pressedAt - paintedAt));
});

document.addEventListener("visibilitychange", () => document.hidden && pause(true));
for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => pause(true));
}
document.addEventListener("htmx:afterSettle", run);
run();
