// The focus follows the work, and a vote that comes beneath two tables is brought into view.

import { keepFocus } from "../rulebook/swap.js";

document.addEventListener("htmx:afterSettle", () => {
  keepFocus("next", "go", "question");
  document.getElementById("second-vote")?.scrollIntoView({ block: "nearest" });
});
