// An earlier release kept stars in local storage. Hand them to the site, once.

const { game, stages, stand } = document.querySelector("script[data-stages]").dataset;
try {
  const old = JSON.parse(localStorage.getItem(`stars:${game}`));
  localStorage.removeItem(`stars:${game}`);
  if (old && stand) {
    const address = new URL(location);
    const stars = stages.trim().split(" ").map((stage) => [1, 2, 3].find((n) => n === old[stage]) ?? 0);
    address.searchParams.set("stars", stars.join(""));
    location.replace(address);
  }
} catch {} // Storage may be switched off.
