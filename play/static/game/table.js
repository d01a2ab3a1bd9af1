// The table in the browser: one state, the events that change it, and one function that draws it.
// Every decision is the server's. It says how long a card stays, or that the table waits.

import { fly, still } from "../rulebook/motion.js";
import { keepFocus } from "../rulebook/swap.js";
import { stayAwake } from "./awake.js";
import { askTable, sayLost } from "./polling.js";
import { sound } from "./sounds.js";

const RETRY_MS = 500;
const END_MS = 700; // How long the end screen ignores a finger that was still playing.
const [pause, more, shutMore] = ["pause", "more", "shut-more"].map((id) => document.getElementById(id));
const game = () => document.getElementById("game");
const told = () => game().dataset;
const story = () => (more.offsetWidth ? { story: "yes" } : {});
const now = () => performance.now();
const shared = () => "poll" in told(); // Then the table goes on for everyone, and nobody can pause it.
const reading = () => !shared() && (shutMore.offsetWidth > 0 || document.querySelector("dialog[open]"));
const covered = () => state.stoppedAt !== null && told().phase === "race";
const onALink = () => game().querySelector("a:focus-visible"); // It must not go from under the keyboard.

const state = {
  paused: told().position !== "0" && "after" in told(), // A reload never hurries anyone.
  presses: [], // In the order of their touches. The first is on its way.
  failed: false, // That one got no answer.
  held: [], // What shows each press that a shared table has yet to judge.
  drawn: game(),
  position: told().position,
  race: told().race,
  // When this race's card was painted, if it is timed. A shared table's clock outlives a reload.
  paintedAt: shared() ? now() - Number(told().silent) : null,
  stoppedAt: null, // When that clock was stopped, for as long as it is.
  shownAt: -Infinity, // When the table last changed.
  since: now(), // When its wait began.
  focused: game().contains(document.activeElement) && document.activeElement,
  timer: null,
};

/** While the clock is stopped the cards are hidden, so a pause neither costs time nor wins it. */
function keepTime() {
  const stopped = state.paintedAt !== null && !shared() && (state.paused || reading());
  if (!stopped && state.stoppedAt !== null && state.paintedAt !== null) state.paintedAt += now() - state.stoppedAt;
  state.stoppedAt = stopped ? (state.stoppedAt ?? now()) : null;
  document.body.classList.toggle("covered", covered());
}

function draw() {
  keepTime();
  const { phase, settle, after } = told();
  const over = phase === "over";
  const settlesIn = state.shownAt + (over ? END_MS : Number(settle)) - now();
  document.body.classList.toggle("just-ended", over && settlesIn > 0);
  document.body.classList.toggle("paused", state.paused && !over);
  stayAwake(!over && !state.paused && phase !== "room");
  if (pause) Object.assign(pause, { hidden: over, ariaPressed: state.paused });
  for (const button of game().querySelectorAll(":is(.go, .turn):is(.settling, :not([aria-disabled]))")) {
    button.ariaDisabled = button.classList.toggle("settling", settlesIn > 0) ? "true" : null;
  }
  const running = after && !state.paused && !reading() && !onALink() && !state.presses.length;
  const dueIn = running ? state.since + Number(after) - now() : Infinity;
  clearTimeout(state.timer);
  if (settlesIn > 0 && settlesIn < dueIn) state.timer = setTimeout(draw, settlesIn);
  else if (running) state.timer = setTimeout(() => queue({ move: told().by, position: state.position }), dueIn);
}

function queue(values) {
  if (state.presses.push(values) === 1) send();
  draw();
}

async function send() {
  const source = document.getElementById("moves") ?? game();
  const values = { ...state.presses[0], ...story() };
  state.failed = false;
  await htmx.ajax("post", location.pathname, { source, values, target: "#game", swap: "outerHTML" }).catch(() => {});
  if (state.failed && shared()) {
    sayLost();
    return setTimeout(send, RETRY_MS); // It is never judged twice.
  }
  if (!state.held.length) takeBack();
  state.presses.shift();
  if (state.presses.length) send();
  draw();
}

/** Ask whether a shared table has changed, and tell it how long this screen has been silent. */
async function poll() {
  const [began, { seen, race }] = [now(), told()];
  if (!state.presses.length && !(document.hidden && told().phase !== "room")) {
    const silent = Math.floor(began - state.paintedAt);
    const asked = game();
    const html = await askTable({ seen, race, silent, ...story() });
    // An answer that a press has overtaken is out of date.
    if (html && asked === game() && !state.presses.length) htmx.swap(asked, html, { swapStyle: "outerHTML" });
  }
  setTimeout(poll, began + Number(told().poll) - now());
}

/** A call is timed from the painting of its card, so a slow network costs nothing. */
export function press(button) {
  const { form, value: move } = button;
  const seat = form.elements.seat?.value ?? "1";
  const isCall = button.matches(".call");
  const doubled = state.presses.some((other) => !isCall || (other.move === move && other.seat === seat));
  if (doubled || button.hasAttribute("aria-disabled")) return;
  // Whoever presses wants to play on, but must first see the cards.
  if (covered()) return interrupt(false);
  const time = state.paintedAt === null ? {} : { ms: Math.round((state.stoppedAt ?? now()) - state.paintedAt) };
  state.paused = false;
  queue({ move, seat, position: form.elements.position.value, ...time, csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value });
  const { plays } = form.dataset;
  if (button.matches(".turn, [value=turn]")) hope((fresh) => lift(plays, fresh));
  else if (isCall && shared()) hope(() => cry(plays, button.querySelector("b").textContent));
}

/** Show a press at once. A shared table holds it for the others, and may be drawn again meanwhile. */
function hope(show) {
  if (shared()) state.held.push(show);
  show(true);
}

function takeBack() {
  state.held = [];
  for (const sign of game().querySelectorAll(".hoped")) sign.remove();
}

function cry(seat, textContent) {
  const bubble = Object.assign(document.createElement("p"), { className: "bubble hoped", textContent });
  game().querySelector(`[data-place="${seat}"] .slot`).append(bubble);
}

/** The card leaves the hand at once; the server then says what it is. */
function lift(seat, fresh) {
  const place = game().querySelector(`[data-place="${seat}"]`);
  const timing = still.matches || !fresh ? null : { duration: 110 };
  fly(place.querySelector(".hand"), place.querySelector(".slot"), timing).classList.add("hoped");
}

function interrupt(paused) {
  Object.assign(state, { paused, since: now() });
  draw();
}

/** On any open race alike, since pausing only where the table goes on would give a match away. */
const hold = () => shared() || interrupt(state.paused || "after" in told() || told().phase === "race");

const startClock = () => Object.assign(state, { paintedAt: now(), stoppedAt: null, since: now() });

/** What someone else does must not shut the fold that you are reading, nor take your focus from it. */
function keepFolds() {
  const named = (part) => [...part.querySelectorAll("summary")].map((each) => [each.textContent, each.parentElement]);
  const before = new Map(named(state.drawn));
  for (const [name, fold] of named(game())) fold.open = before.get(name)?.open ?? fold.open;
  if (document.activeElement === document.body) document.getElementById(state.focused.id)?.focus({ preventScroll: true });
}

/** A table that is drawn again on the same card does not say that card again. */
function hushRepeats() {
  const lines = (part) => [...part.querySelectorAll(".now > .unseen")];
  const before = lines(state.drawn).map((line) => line.textContent);
  for (const line of lines(game())) line.toggleAttribute("data-say", !before.includes(line.textContent));
}

function arrive() {
  const { position, race, sound: noise } = told();
  if (race === state.race) hushRepeats();
  if (shared()) keepFolds();
  if (position !== state.position || game().querySelector(".now .notice")) state.held = [];
  for (const show of state.held) show(false);
  if (position === state.position) game().querySelector(".confetti")?.remove();
  if (position === state.position || !noise) game().querySelector(".table")?.classList.add("seen");
  if (position !== state.position) {
    sound(noise);
    state.shownAt = now();
  }
  if (race !== state.race) {
    startClock(); // A press or a poll can leave before the painting, and must be timed too.
    requestAnimationFrame(() => {
      startClock();
      draw();
    });
  }
  Object.assign(state, { position, race, drawn: game(), since: now() });
  if (document.hidden) hold();
  draw();
}

// At the first part of an answer, whichever that is, so before any of it is spoken.
document.addEventListener("htmx:afterSwap", () => game() !== state.drawn && arrive(), true);
// The focus stays at the table when the link or button that had it has gone.
document.addEventListener("focusin", ({ target }) => (state.focused = game().contains(target) && target));
document.addEventListener("htmx:afterSettle", () => keepFocus(...(state.focused ? ["go"] : [])));
for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, (event) => {
    state.failed = failure !== "htmx:responseError" || event.detail.xhr.status >= 500;
    if (shared()) return state.failed || takeBack();
    state.presses.splice(1);
    state.paintedAt = null; // A press that was lost must not make its second try slow.
    interrupt("after" in told());
  });
}
for (const moved of ["focusin", "focusout"]) document.addEventListener(moved, () => requestAnimationFrame(draw));
pause?.addEventListener("click", () => interrupt(!state.paused));
// “Why?” holds the table from its first touch, and leaves it waiting for a press.
for (const type of ["pointerdown", "click"]) {
  document.addEventListener(type, ({ target }) => target.closest("[data-watch]") && hold());
}
document.addEventListener("watching", hold);
document.addEventListener("watched", () => {
  keepFocus("why-so", "go");
  hold();
});
addEventListener("hashchange", () => shared() || interrupt(state.paused));
document.addEventListener("visibilitychange", () => {
  if (document.hidden) hold();
  draw();
});
draw();
if (shared()) poll();
