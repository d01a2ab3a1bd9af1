// A game's keys, and its buttons' manners. Every decision is the server's.

import { isShortcut, keepFocus } from "../rulebook/swap.js";
import "./clock.js";

const STORED = "letter-keys";
let keysOn = true;
try {
  keysOn = localStorage.getItem(STORED) !== "off";
} catch {
  // Storage is blocked, so the choice lasts only as long as the page.
}

function showKeys() {
  document.body.classList.toggle("keys-on", keysOn);
  const label = document.getElementById("keys");
  if (!label) return;
  label.hidden = false;
  label.control.checked = keysOn;
}

document.addEventListener("change", ({ target }) => {
  if (target.id !== "keys-on") return;
  keysOn = target.checked;
  showKeys();
  try {
    localStorage.setItem(STORED, keysOn ? "on" : "off");
  } catch {
    // As above.
  }
});

document.addEventListener("keydown", (event) => {
  if (!keysOn || event.repeat || !isShortcut(event) || !/^[a-z]$/i.test(event.key)) return;
  const button = document.querySelector(`[aria-keyshortcuts="${event.key.toUpperCase()}"]`);
  if (!button) return;
  event.preventDefault();
  button.click();
});

// A press belongs to the position on view: it is dropped, not queued, while another is out.
document.addEventListener(
  "click",
  (event) => {
    if (!event.target.closest("[aria-disabled], .htmx-request [name=move]")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

document.addEventListener("htmx:afterSettle", () => {
  showKeys();
  keepFocus();
  // A visitor who scrolled down to read must not miss the next card.
  document.querySelector(".board").scrollIntoView({ block: "nearest" });
});
showKeys();
