// A rule's demo opens beneath its sentence, in a frame that grows to fit it.

function close(link) {
  link.parentElement.nextElementSibling.remove();
  link.ariaExpanded = "false";
  history.replaceState(null, "");
}

/** `step` is given when a reload, or Back, brings the reader to a demo that was open. */
function open(link, step) {
  const shown = link.parentElement.querySelector("[aria-expanded=true]");
  if (shown) close(shown);
  const box = document.getElementById("in-place").content.firstElementChild.cloneNode(true);
  const frame = box.querySelector("iframe");
  const leave = () => {
    close(link);
    link.focus();
  };
  box.querySelector("a").href = link.href;
  box.querySelector("button").onclick = leave;
  frame.title = link.textContent;
  frame.src = link.dataset.frame + (step ?? "");
  const remember = () => {
    history.replaceState({ frame: link.dataset.frame, step: frame.contentWindow.location.search }, "");
  };
  frame.onload = () => {
    const page = frame.contentDocument;
    if (!page?.getElementById("stepper")) return location.assign(link.href); // It will say why.
    page.body.classList.add("in-place");
    page.querySelector("base").target = "_top";
    page.onkeydown = ({ key }) => key === "Escape" && leave();
    // It never shrinks, or the page below would jump at every step.
    const fit = () => {
      frame.style.height = `${Math.max(frame.offsetHeight, page.body.offsetHeight + 1)}px`;
    };
    new frame.contentWindow.ResizeObserver(fit).observe(page.body);
    fit();
    box.classList.add("ready");
    remember();
    page.addEventListener("htmx:afterSettle", remember);
    if (step !== undefined) return;
    page.getElementById("next")?.focus({ preventScroll: true });
    frame.scrollIntoView({ block: "nearest" });
  };
  link.parentElement.after(box);
  link.ariaExpanded = "true";
}

for (const link of document.querySelectorAll("[data-frame]")) {
  link.ariaExpanded = "false";
  if (link.dataset.frame === history.state?.frame) open(link, history.state.step);
}

document.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const link = event.target.closest("[data-frame]");
  if (link) {
    event.preventDefault();
    (link.ariaExpanded === "true" ? close : open)(link);
  }
  const rule = event.target.closest(".words")?.parentElement;
  const first = rule?.querySelector("[data-frame]");
  if (first && getSelection().isCollapsed && !rule.querySelector(".running")) open(first);
});

// Back closes a citation too, and leaves the page just where it was.
let citedFrom;
document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link?.hash.startsWith("#cite-")) citedFrom = location.hash.startsWith("#cite-") ? null : link;
  if (!link?.matches("[data-close]") || !citedFrom) return;
  event.preventDefault();
  history.back();
  citedFrom.focus({ preventScroll: true });
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelector(".citing:target [data-close]")?.click();
});
