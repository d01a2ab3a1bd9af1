// Copy, Print and the like stay hidden without JavaScript, when they could do nothing.

function reveal() {
  for (const button of document.querySelectorAll("[data-copy], [data-print], [data-needs-script]"))
    button.hidden = false;
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  getSelection().selectAllChildren(source);
  try {
    await navigator.clipboard.writeText(source.textContent.trim());
    button.textContent = "Copied";
  } catch {
    // A site on a local network has no clipboard API.
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
  }
}

// Not every browser opens a fold to show the place that an address names.
function unfold() {
  const target = document.querySelector("details:not([open]) :target");
  if (!target) return;
  target.closest("details").open = true;
  target.scrollIntoView();
}

unfold();
addEventListener("hashchange", unfold);
reveal();
document.addEventListener("htmx:afterSettle", reveal);
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target);
  if (target.matches("[data-print]")) print();
});

// Back to a page that answered a POST must not ask to send the form again.
if (document.querySelector("[data-posted]")) history.replaceState(null, "", location.href);
