// This browser remembers a lesson's stars, and puts them back in the address for the server to show.

const page = () => document.getElementById("memory").dataset;
const KEY = `stars:${page().game}`;

function recall() {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY)) };
  } catch {
    return {};
  }
}

function keep(stars) {
  try {
    localStorage.setItem(KEY, JSON.stringify(stars));
  } catch {
    // Storage may be switched off. The address still carries the stars.
  }
}

const starsOf = (stage) => [1, 2, 3].find((stars) => stars === recall()[stage]) ?? 0;

function remember() {
  const { won, earned } = page();
  if (won) keep({ ...recall(), [won]: Math.max(starsOf(won), earned) });
}

function restore() {
  const { stages, stars } = page();
  const best = stages.trim().split(" ").map((stage, n) => Math.max(starsOf(stage), stars[n]));
  if (best.join("") === stars) return;
  const address = new URL(location);
  address.searchParams.set("stars", best.join(""));
  location.replace(address);
}

remember();
restore();
document.addEventListener("htmx:afterSwap", remember);
document.getElementById("forget")?.addEventListener("click", () => keep({}));
