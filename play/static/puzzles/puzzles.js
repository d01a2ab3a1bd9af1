// The number keys answer, and the focus follows the puzzle. The page works without this.

const typing = "input, textarea, select";

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!/^[1-9]$/.test(event.key) || event.target.closest(typing)) return;
  document.querySelector(`.answers [aria-keyshortcuts="${event.key}"]`)?.click();
});

// The second half of a double click must not skip a verdict, or answer a puzzle unseen.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest(".asking button")) event.preventDefault();
});

document.addEventListener("htmx:afterSwap", () => {
  const part = [...document.querySelectorAll("#next, #question, #result")].find((e) => e.offsetParent);
  part?.focus({ preventScroll: !part.closest(".second-vote") });
});
