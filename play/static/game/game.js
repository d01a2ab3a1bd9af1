// Presses. Each belongs to the table that was painted when the finger went down.
// Every decision is the server's.

import { fly, still } from "../rulebook/motion.js";
import { isShortcut, keepFocus } from "../rulebook/swap.js";
import { chosen } from "./choices.js";
import * as clock from "./clock.js";
import { sound } from "./sounds.js";

const TOGETHER_MS = 150; // Two people's calls this close go as one race.
const END_MS = 700; // How long the end screen ignores a finger that was still playing.
const wide = matchMedia("(min-width: 68rem) and (min-height: 30rem)"); // The story is in view.
const game = () => document.getElementById("game");

let sending = null; // The press that is on its way,
let gathering = null; // a call that waits a moment for the other person's,
let late = null; // and one that was made while another press was on its way.
let shown = game().dataset.position;
let settling;

function send(values) {
  sending = values;
  clock.stop();
  const source = document.getElementById("moves");
  if (wide.matches) values = { ...values, story: "yes" };
  htmx
    .ajax("post", source.action, { source, values, target: "#game", swap: "outerHTML" })
    .catch(() => {})
    .finally(() => {
      const waiting = late;
      sending = late = null;
      document.querySelector(".flying.hoped")?.remove();
      if (waiting && !("closed" in game().dataset)) send(waiting);
    });
}

function call(values) {
  if (sending) {
    // A second tap of the same call is not a second call.
    if (sending.move !== values.move || sending.seat !== values.seat) late ??= values;
  } else if (!document.getElementById("moves-2")) {
    send(values);
  } else if (!gathering) {
    gathering = values;
    setTimeout(() => {
      send(gathering);
      gathering = null;
    }, TOGETHER_MS);
  } else if (gathering.seat !== values.seat && !gathering.then) {
    Object.assign(gathering, { then: values.move, then_ms: values.ms });
  }
}

/** The card leaves the hand at once; the server then says what it is. */
function lift(form) {
  const place = game().querySelector(`[data-place="${form.dataset.plays}"]`);
  const timing = still.matches ? null : { duration: 110 };
  fly(place.querySelector(".hand"), place.querySelector(".slot"), timing).classList.add("hoped");
}

function press(button) {
  if (button.hasAttribute("aria-disabled") && !("late" in button.dataset)) return;
  const { form, value: move } = button;
  const { position, seat } = form.elements;
  const values = { move, position: position.value, seat: seat?.value ?? "1", ms: clock.elapsed() };
  if (button.matches(".call")) {
    clock.wake();
    call(values);
  } else if (!sending && !gathering) {
    clock.wake();
    send(values);
    if (button.matches(".turn, [value=turn]")) lift(form);
  }
}

/** The button that a finger means. A person's own hand stands for their Turn. */
function meant(target) {
  const seat = target.closest(".stand")?.closest("[data-place]").dataset.place;
  return target.closest("[name=move]") ?? game().querySelector(`[data-plays="${seat}"] .go`);
}

let fingered = false; // The click that follows a finger must not press whatever is there by then.
let lifted;
document.addEventListener("pointerdown", (event) => {
  clearTimeout(lifted);
  const button = event.button === 0 && meant(event.target);
  fingered = Boolean(button);
  if (button) press(button);
});
document.addEventListener("pointerup", () => (lifted = setTimeout(() => (fingered = false), 300)));
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("[name=move]");
    const echo = fingered && event.detail > 0;
    if (button || echo) event.preventDefault();
    if (button && !echo) press(button);
  },
  true,
);

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.target.matches("[name=move]") && event.key === "Enter") event.preventDefault();
  if (!chosen("letter-keys") || event.repeat || !isShortcut(event)) return;
  // On a keyboard with no Latin letters, a key goes by where it is.
  const letter = /^[a-z]$/i.test(event.key) ? event.key : /^Key([A-Z])$/.exec(event.code)?.[1];
  const button = letter && document.querySelector(`[aria-keyshortcuts="${letter.toUpperCase()}"]`);
  if (!button) return;
  event.preventDefault();
  button.click();
});

/** For the first moments of a wait, a finger that was already moving cannot dismiss it. */
function settle() {
  clearTimeout(settling);
  const ms = Number(game().dataset.settle);
  if (!ms) return;
  const buttons = game().querySelectorAll(":is(.go, .turn):not([aria-disabled])");
  const inert = (on) => {
    for (const button of buttons) {
      button.ariaDisabled = on ? "true" : null;
      button.classList.toggle("settling", on);
    }
  };
  game().style.setProperty("--settle", `${ms}ms`);
  inert(true);
  settling = setTimeout(() => inert(false), ms);
}

function goOn() {
  const { by, position } = game().dataset;
  if (!sending && !gathering) send({ move: by, position });
}

document.addEventListener(
  "htmx:afterSwap",
  ({ target }) => {
    if (target.id !== "game") return;
    const { position, closed, sound: noise } = game().dataset;
    if (position === shown) game().querySelector(".table").classList.add("seen");
    else sound(noise);
    shown = position;
    if (closed !== undefined) {
      document.body.classList.add("just-ended");
      setTimeout(() => document.body.classList.remove("just-ended"), END_MS);
    }
    settle();
    clock.run();
  },
  true,
);
document.addEventListener("htmx:afterSettle", () => keepFocus());
for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => {
    late = null;
    clock.pause("after" in game().dataset);
  });
}
clock.run(goOn);
