// A stage's keys and focus, and keeping a hasty press from skipping its verdict.

import { isShortcut, keepFocus } from "../rulebook/swap.js";
import { chosen } from "../game/choices.js";

document.addEventListener("htmx:afterSwap", () => keepFocus("go"));

document.addEventListener("click", (event) => {
  const button = event.target.closest(".bar button");
  const secondTap = event.detail > 1 && document.getElementById("stage").dataset.outcome;
  if (button && (secondTap || button.ariaDisabled)) event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.target.closest(".bar") && event.key === "Enter") event.preventDefault();
  if (!chosen("letter-keys") || event.repeat || !isShortcut(event)) return;
  const buttons = [...document.querySelectorAll(".bar button")];
  buttons.find((button) => button.getAttribute("aria-keyshortcuts") === event.key.toUpperCase())?.click();
});
