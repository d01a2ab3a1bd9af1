// The one reader of the keyboard: a key presses whatever is in view with that aria-keyshortcuts.

const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select, .scroll";

document.addEventListener("keydown", (event) => {
  const { key, code, target, repeat } = event;
  if (repeat && key === "Enter" && target.closest(".bar")) event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || target.closest(TYPING)) return;
  // On a keyboard with no Latin letters, a key goes by where it is.
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : /^Key([A-Z])$/.exec(code)?.[1];
  const lettersOff = !document.body.classList.contains("letter-keys");
  if (letter ? repeat || lettersOff : event.shiftKey || target.matches("[type=radio]")) return;
  const offered = [...document.querySelectorAll("[aria-keyshortcuts]")].filter((each) => each.getClientRects().length);
  const control = offered.find((each) => each.getAttribute("aria-keyshortcuts").split(" ").includes(letter ?? key));
  if (!control) return;
  event.preventDefault();
  control.click();
});

// The second half of a double tap never presses something that has just come under the finger.
let tapped;
document.addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("a, button");
    const name = control && `${control.id} ${control.value}`;
    if (control?.matches("[aria-disabled]") || (control && event.detail > 1 && name !== tapped)) {
      event.preventDefault();
      event.stopPropagation();
    } else tapped = name;
  },
  true,
);
