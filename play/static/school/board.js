// The board is redrawn as answers come in. That must not shut a fold, or swallow a press.

let open = [];

document.addEventListener("htmx:beforeSwap", (event) => {
  if (document.querySelector("#board :is(button, a, summary):active")) event.preventDefault();
  open = [...document.querySelectorAll("#board details[open]")].map(({ id }) => id);
});

document.addEventListener(
  "htmx:afterSwap",
  () => open.forEach((id) => document.getElementById(id)?.toggleAttribute("open", true)),
  true,
);
