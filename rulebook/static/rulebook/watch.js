// A link marked data-watch runs its stepper without leaving the page: in place of its rule's
// sentence, or else in a dialog.

{
  const SHUT = '<button type="button" class="button" aria-keyshortcuts="Escape">Close</button>';
  let box, opener, watchedAt;

  function close() {
    stepper.stop();
    box?.remove();
    opener?.setAttribute("aria-expanded", false);
    box = opener = null;
    history.scrollRestoration = "auto";
    history.replaceState({ ...history.state, watching: null }, "");
    document.dispatchEvent(new Event("watched"));
  }

  /** `address` is given when a reload, or Back, brings the reader to a demo that was open. */
  async function open(link, address) {
    const element = await stepper.fetched(address ?? link.href);
    if (!element) return;
    const passage = link.closest(".passage");
    const before = passage?.getBoundingClientRect().top;
    if (box) close();
    if (passage) scrollBy(0, passage.getBoundingClientRect().top - before); // One closed further up.
    [box, opener] = [document.createElement(passage ? "section" : "dialog"), link];
    box.className = "watching screen-only";
    box.innerHTML = `<p class="actions"><b></b> ${SHUT}</p>`;
    box.setAttribute("aria-label", (box.querySelector("b").textContent = element.dataset.title));
    box.append(element);
    box.querySelector("button").onclick = box.onclose = () => {
      close();
      link.focus({ preventScroll: true });
      link.scrollIntoView({ block: "nearest" });
    };
    link.setAttribute("aria-expanded", true);
    if (passage) {
      const number = [...document.querySelectorAll("[data-watch]")].indexOf(link);
      box.addEventListener("beat", ({ detail }) => history.replaceState({ watching: [number, detail] }, ""));
      passage.querySelector("blockquote.words").closest(".passage > *").before(box);
      history.scrollRestoration = "manual"; // A reload finds the page shorter, until the demo is back.
      if (address && watchedAt) scrollTo(0, Number(watchedAt));
      else box.scrollIntoView({ block: "nearest" });
    } else {
      document.body.append(box);
      box.showModal();
    }
    document.dispatchEvent(new Event("watching"));
    stepper.run(element, address ?? link.href, Boolean(address));
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-watch]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (event.detail < 2) open(link);
  });

  try {
    ({ watchedAt } = sessionStorage);
    addEventListener("pagehide", () => box && (sessionStorage.watchedAt = scrollY));
  } catch {} // Storage may be switched off.
  const [number, address] = history.state?.watching ?? [];
  const link = document.querySelectorAll("[data-watch]")[number];
  if (link) open(link, address);
}
