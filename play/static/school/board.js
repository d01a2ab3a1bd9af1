// The board is redrawn as answers come in. That must not shut a fold, lose the focus, or swallow a press.

let open = [];
let title;
let focused;

document.addEventListener("htmx:beforeSwap", (event) => {
  const polled = event.detail.requestConfig.elt.id === "following";
  if (polled && document.querySelector("#board :is(button, a, summary):active")) event.preventDefault();
  open = [...document.querySelectorAll("#board details[open]")].map(({ id }) => id);
  focused = document.querySelector("#tools ~ * :focus")?.id;
  title = document.getElementById("title").textContent;
});

document.addEventListener(
  "htmx:afterSwap",
  () => {
    open.forEach((id) => document.getElementById(id)?.toggleAttribute("open", true));
    if (focused) (document.getElementById(focused) ?? document.getElementById("removing-fold")).focus({ preventScroll: true });
    if (document.getElementById("title").textContent !== title) scrollTo(0, 0);
  },
  true,
);

// Before keys.js: a held key steps the class once, and among the tools the keys only scroll.
addEventListener(
  "keydown",
  (event) => {
    if (!/^(Page|Arrow(Left|Right))/.test(event.key)) return;
    const atTools = scrollY > 0 && document.getElementById("tools").getBoundingClientRect().top < innerHeight / 2;
    if (event.repeat || atTools) event.stopPropagation();
    if (event.repeat && !atTools) event.preventDefault();
  },
  true,
);
