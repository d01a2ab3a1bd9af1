import { keepFocus } from "../rulebook/swap.js";

document.addEventListener("htmx:afterSwap", () => keepFocus("go"));
