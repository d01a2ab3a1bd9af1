// Choices that belong to this browser, and not to a game: keys, sound, and which way a side faces.
// Each is a class on the body, for styles and other scripts to read.

const USUAL = { "letter-keys": true, sound: false, facing: false };

function recall(name) {
  try {
    return { on: true, off: false }[localStorage.getItem(name)] ?? USUAL[name];
  } catch {
    return USUAL[name]; // Storage is blocked, so a choice lasts only as long as the page.
  }
}

for (const name in USUAL) document.body.classList.toggle(name, recall(name));

for (const box of document.querySelectorAll("[data-choice]")) {
  const name = box.dataset.choice;
  box.checked = recall(name);
  box.addEventListener("change", () => {
    document.body.classList.toggle(name, box.checked);
    try {
      localStorage.setItem(name, box.checked ? "on" : "off");
    } catch {
      // As above.
    }
  });
}
