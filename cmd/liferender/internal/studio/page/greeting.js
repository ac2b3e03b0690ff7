// The first script to run. It shows the words of a card to the person who gets it, and
// only then loads the rest. It is part of the page itself; see index.go.

import { readLink } from "./link.js";

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} message */
function giveUp(message) {
  part("preview").dataset.state = "failed";
  part("notice").textContent = message;
}

async function greet() {
  const link = await readLink(location.href).catch((/** @type {Error} */ { message }) => {
    giveUp(message);
    return /** @type {import("./link.js").Link} */ ({ values: {}, alone: true });
  });
  /** @param {string[]} settings */
  const words = (...settings) => settings.flatMap((name) => (link?.alone && link.values[name]) || []).map((text) => text.replaceAll("\\n", "\n").slice(0, 1000)).join("\n");
  const [greeting, from] = [words("text", "then") || words("title", "caption").replace(/ (at (top|middle|bottom|left|right)|during \S+)\b/g, ""), words("from")];
  part("greeting-words").textContent = greeting;
  part("greeting-note").textContent = words("note");
  part("greeting-from").textContent = from;

  const ground = link?.ground ?? "14122b";
  const [red, green, blue] = [0, 2, 4].map((at) => parseInt(ground.slice(at, at + 2), 16));
  Object.assign(part("greeting").style, { background: `#${ground}`, color: 0.3 * red + 0.6 * green + 0.1 * blue > 128 ? "#1b1a22" : "#fff" });
  part("greeting").style.setProperty("--letters", String(Math.max(greeting.length, 12)));
  part("greeting").hidden = !greeting;

  document.title = link?.alone ? [greeting.replace(/\s+/g, " ") || "A card for you", from].filter(Boolean).join(" – from ") : "liferender studio";
  document.body.className = link?.alone ? "alone" : "";
}

/** @param {boolean} paused until the player takes over */
function markPaused(paused) {
  part("pause").classList.toggle("paused", paused);
  part("pause").ariaLabel = paused ? "Play" : "Pause";
}

markPaused(matchMedia("(prefers-reduced-motion: reduce)").matches);
part("pause").onclick = () => markPaused(!part("pause").classList.contains("paused"));
addEventListener("popstate", greet);
await greet();
import("./main.js").catch(() => giveUp("The animation could not be loaded. Check the connection and reload, or try a newer browser."));
