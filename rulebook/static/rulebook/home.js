// The home page's table works by anchors alone. This only makes its cards move.

import { enliven } from "./motion.js";

addEventListener("hashchange", () => document.querySelectorAll(".scene:has(:target) .table").forEach(enliven));
