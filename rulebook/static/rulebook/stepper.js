// The stepper. Its page holds its beats, so a step is no request; only a long game asks for more.

const stepper = (() => {
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  let root, beats, timer, here;
  let playing = false;
  let answerOnly = false; // It is playing no further than the end of an answer.
  let moving = 0; // How long this beat's cards take, in ms.
  let queue = Promise.resolve(); // While one press waits for the site, none after it is lost.
  let waiting = 0;
  const find = (selector) => root.querySelector(selector);
  const story = () => [...beats.keys()].filter((address) => !address.includes("answer"));
  const said = () => [...root.querySelectorAll(".sentence mark, .telling .ruling > span, [data-say]")];

  /** Take charge of a stepper that has just come onto the page. */
  function begin(element, address) {
    [root, here] = [element, address];
    const held = Object.entries(JSON.parse(find("#beats")?.textContent ?? "{}"));
    beats = new Map(held.map(([to, html]) => [new URL(to, address).href, html]));
    find(".scrubber").hidden = false;
    root.classList.add("scripted");
  }

  function act(onward) {
    const tables = [...root.querySelectorAll(".table")];
    moving = Math.max(...tables.map((table) => enact(table, onward && !still.matches)));
    // A long sentence may scroll within its own box. The page never does.
    const [box, lit] = [find(".sentence"), find(".sentence mark")];
    if (lit) box.scrollTop = lit.offsetTop + lit.offsetHeight / 2 - box.clientHeight / 2;
  }

  function arrived(onward, focused) {
    const beat = find(".beat");
    beat.classList.toggle("onward", onward);
    find("#scrub").value = beat.dataset.stop;
    find("#scrub").ariaValueText = find(".steps label").textContent.trim();
    act(onward);
    root.dispatchEvent(new CustomEvent("beat", { bubbles: true, detail: here }));
    const line = document.createElement("p"); // A new node, so that the same words are said again.
    line.textContent = said().map((part) => part.textContent.trim()).join(" ");
    find("#heard").replaceChildren(line);
    if (focused !== undefined && !root.contains(document.activeElement))
      [`[id="${focused}"]`, "#next", "#result", "#prev"]
        .map(find)
        .find((control) => control?.getClientRects().length) // A dialog shows no ending.
        ?.focus({ preventScroll: true });
    // On a page that is more than its stepper, Page Up and Page Down still scroll.
    for (const step of root.querySelectorAll(".watching .steps [aria-keyshortcuts]"))
      step.setAttribute("aria-keyshortcuts", step.getAttribute("aria-keyshortcuts").split(" ")[0]);
    play(playing);
  }

  /** The stepper at this address; or nothing, and a word of why. */
  async function fetched(address) {
    const trouble = document.getElementById("trouble");
    const asked = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout?.(15000) };
    const answer = await fetch(address, asked).catch(() => null);
    const page = document.createElement("template");
    if (answer?.ok) page.innerHTML = await answer.text();
    const found = page.content.querySelector(".stepper");
    trouble.textContent = found ? "" : trouble.dataset[answer ? "failed" : "silent"];
    return found;
  }

  async function show(address, onward) {
    const focused = root.contains(document.activeElement) ? document.activeElement.id : undefined;
    if (beats.has(address)) {
      find(".beat").outerHTML = beats.get(address);
      here = address;
    } else {
      const other = await fetched(address);
      if (!other) return play(false);
      for (const part of [".beat", "#beats"]) find(part).replaceWith(other.querySelector(part));
      begin(root, address);
    }
    arrived(onward, focused);
  }

  /** `to` gives the address once it is this press's turn, when Next may lead somewhere new. */
  function go(to, onward) {
    const press = () => to() && show(to(), onward);
    if (!waiting && beats.has(to())) return press();
    waiting++;
    queue = queue.then(press).finally(() => waiting--);
  }

  /** Each beat stays until its cards have landed and its words are read. A question waits. */
  function play(on) {
    clearTimeout(timer);
    playing = on && Boolean(find(answerOnly ? ".press-next" : "#next"));
    answerOnly &&= playing;
    find("#autoplay").setAttribute("aria-pressed", playing);
    if (!playing || find(".question")) return;
    // Whoever has just answered is waiting for the cards, and reads only what is under the table.
    const words = said().filter((part) => !answerOnly || part.matches("[data-say]"));
    const reading = 900 + 40 * words.reduce((sum, part) => sum + part.textContent.trim().length, 0);
    timer = setTimeout(() => go(() => find("#next")?.href, true), Math.max(reading, moving + 900));
  }

  function touch(link) {
    const [was, panel] = [find(".touched.open"), link?.matches(".press") && find(link.hash)];
    was?.classList.remove("open");
    was?.asker.classList.remove("open");
    if (!panel || panel === was) return was?.asker.focus({ preventScroll: true });
    play(false);
    for (const each of [panel, (panel.asker = link)]) each.classList.add("open");
    panel.focus({ preventScroll: true });
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href], #autoplay");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || !root?.isConnected) return;
    if (link.id === "autoplay") {
      if (!playing && !find("#next") && !find("#scrub").dataset.to) show(story()[0], false);
      return play(!playing);
    }
    if (!link.matches(".stepper a[target=_self], [data-steps]")) return;
    event.preventDefault();
    if (link.matches(".press, .shut")) return touch(link);
    if (!link.closest(".bar")) play(false);
    else if (!playing && !still.matches) playing = answerOnly = true;
    const turn = link.matches("#prev, #next");
    const to = new URL(link.getAttribute("href"), document.baseURI).href; // A drawing's link too.
    go(() => (turn ? find(`#${link.id}`)?.href : to), link.id !== "prev");
    // Two tables are taller than a phone, and a list of moments lies below its table.
    if (top === self && (link.matches("[data-steps]") || root.matches(".compared"))) root.scrollIntoView();
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !root || !find(".touched.open")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    touch();
  }, true);

  for (const type of ["input", "change"])
    document.addEventListener(type, ({ target: { id, value, dataset } }) => {
      if (id !== "scrub" || (type === "change") !== Boolean(dataset.to)) return;
      play(false);
      go(() => (dataset.to ? new URL(dataset.to + value, here).href : story()[value]), false);
    });

  /** A stepper that is its own page keeps the page's address. On a disk, only its end may change. */
  function ownPage(element) {
    const [file, all] = [location.pathname.split("/").pop(), element.querySelector("#all-beats")];
    if (all) return location.replace(`${all.href}#${file.split(".")[0]}.html`); // A host may drop ".html".
    begin(element, location.href);
    document.addEventListener("watched", () => begin(element, location.href)); // A dialog's is over.
    element.addEventListener("beat", ({ detail }) => {
      history.replaceState(null, "", detail.endsWith(".html") ? `#${detail.split("/").pop()}` : detail);
    });
    const named = location.hash && new URL(location.hash.slice(1), location.href).href;
    if (beats.has(named)) show(named, true);
    else act(true);
  }

  const own = document.querySelector(".stepper");
  if (own) ownPage(own);

  return {
    fetched,
    stop: () => root && play(false),
    /** For one that opens within another page. It sets off at once, unless `waits`. */
    run(element, address, waits) {
      begin(element, address);
      playing = !waits && !still.matches;
      arrived(!waits, waits ? undefined : "next");
    },
  };
})();
