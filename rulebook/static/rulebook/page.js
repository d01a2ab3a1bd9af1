// This comes first of all the scripts, to tell of any other that does not arrive, or breaks.
addEventListener(
  "error",
  ({ target, filename }) => {
    const script = target instanceof HTMLScriptElement ? target.src : filename;
    if (!script?.startsWith(`${location.origin}/static/`) || document.getElementById("broken")) return;
    const words = "Part of this page is not working, so it may not keep up. Reload it, or try a newer browser.";
    document.querySelector("main").insertAdjacentHTML("beforebegin", `<p id="broken" class="notice" role="alert">${words}</p>`);
  },
  true,
);

// Copy, Print and the like stay hidden without JavaScript, when they could do nothing.

function reveal() {
  for (const button of document.querySelectorAll("[data-copy], [data-print], [data-needs-script]"))
    button.hidden = false;
  for (const button of document.querySelectorAll("[data-share]")) button.hidden = !navigator.share;
}

let forgetCopied;

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  getSelection().selectAllChildren(source);
  let copied = true;
  try {
    await navigator.clipboard.writeText(source.innerText.trim());
  } catch {
    copied = document.execCommand("copy"); // A site on a local network has no clipboard API.
  }
  forgetCopied?.();
  const label = button.textContent;
  const timer = setTimeout(() => forgetCopied(), 2500);
  button.textContent = copied ? "Copied" : "Selected: now copy it";
  forgetCopied = () => {
    clearTimeout(timer);
    button.textContent = label;
    forgetCopied = null;
  };
}

/** If the browser fails to, and it was not cancelled, the Copy beside it serves. */
function share(button) {
  const url = document.getElementById(button.dataset.share).innerText.trim();
  navigator.share({ url }).catch(({ name }) => name === "AbortError" || copy(button.nextElementSibling));
}

// Not every browser opens a fold to show the place that an address names.
function unfold() {
  const target = document.querySelector("details:not([open]) :target");
  if (!target) return;
  target.closest("details").open = true;
  target.scrollIntoView();
}

// A panel is open while it is the :target. That must leave nothing in the address, or for Back.
function showPanel(event, link) {
  const { state } = history;
  event.preventDefault();
  location.replace(link.hash);
  history.replaceState(state, "", location.pathname + location.search);
}

unfold();
addEventListener("hashchange", unfold);
reveal();
document.addEventListener("htmx:afterSettle", reveal);
document.addEventListener("click", (event) => {
  const { target } = event;
  const link = target.closest("[data-panel]");
  if (link) showPanel(event, link);
  // A browser's translator puts elements of its own inside a button.
  const copier = target.closest("[data-copy]");
  if (copier) copy(copier);
  const sharer = target.closest("[data-share]");
  if (sharer) share(sharer);
  if (target.closest("[data-print]")) print();
});

// Back to a page that answered a POST must not ask to send the form again.
if (document.querySelector("[data-posted]")) history.replaceState(null, "", location.href);

// Whoever follows a link out of a class is shown the way back, in that tab.
try {
  const offered = document.getElementById("way-back");
  const title = document.querySelector(".masthead ~ main h1");
  if (offered) sessionStorage.backToClass = offered.innerHTML;
  else if (sessionStorage.backToClass && title) {
    if (title.previousElementSibling?.matches(".back")) title.previousElementSibling.remove();
    title.insertAdjacentHTML("beforebegin", sessionStorage.backToClass);
  }
} catch {} // Storage may be switched off.
