// A rule's demo opens beneath its sentence, one at a time, and is already moving.

import { still } from "./motion.js";
import { play } from "./stepper.js";

let shown; // The Watch link whose demo is open.

function close() {
  play(false);
  document.querySelector(".running")?.remove();
  if (shown) shown.ariaExpanded = "false";
  shown = null;
  history.replaceState(null, "");
}

/** `address` is given when a reload, or Back, brings the reader to a demo that was open. */
async function open(link, address) {
  const before = link.getBoundingClientRect().top;
  close();
  scrollBy(0, link.getBoundingClientRect().top - before); // One may have closed further up.
  const box = document.getElementById("in-place").content.firstElementChild.cloneNode(true);
  box.ariaLabel = box.querySelector("b").textContent = link.textContent.replace("Watch: ", "");
  box.querySelector("button").onclick = () => {
    close();
    link.focus();
  };
  box.addEventListener("htmx:afterSettle", ({ detail }) => {
    if (!box.isConnected) return;
    history.replaceState({ demo: link.dataset.demo, at: detail.pathInfo.finalRequestPath }, "");
    // It never shrinks, or the page below would jump at every step.
    box.style.minHeight = `${box.offsetHeight}px`;
    // On so long a page, Page Up and Page Down still scroll.
    for (const step of box.querySelectorAll(".steps [aria-keyshortcuts]"))
      step.setAttribute("aria-keyshortcuts", step.getAttribute("aria-keyshortcuts").split(" ")[0]);
  });
  link.parentElement.after(box);
  link.ariaExpanded = "true";
  shown = link;
  const into = { source: box, target: box.lastElementChild, swap: "outerHTML" };
  // swap.js tells the reader of a failure.
  await htmx.ajax("GET", address ?? `${link.dataset.demo}?step=1`, into).catch(() => {});
  if (!box.isConnected) return;
  if (!box.querySelector(".stepper")) return close();
  if (address) return;
  box.querySelector("#next, #result").focus({ preventScroll: true });
  box.scrollIntoView({ block: "nearest" });
  play(!still.matches);
}

for (const link of document.querySelectorAll("[data-demo]")) {
  link.ariaExpanded = "false";
  link.addEventListener("click", (event) => {
    event.preventDefault();
    if (link !== shown) open(link);
    else if (event.detail < 2) close();
  });
  if (link.dataset.demo === history.state?.demo) open(link, history.state.at);
}

// A citation comes into view whole, with its button.
for (const fold of document.querySelectorAll(".note details"))
  fold.addEventListener("toggle", () => fold.open && fold.scrollIntoView({ block: "nearest" }));
