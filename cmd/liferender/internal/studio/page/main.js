// Joins the parts: each change to the controls starts a render and cancels the last.

import { bytesOf, fetchCatalog, render } from "./api.js";
import { Controls } from "./controls.js";
import { byId } from "./dom.js";
import { onFile } from "./drop.js";
import { Film } from "./film.js";
import { Player } from "./player.js";
import { Takeaway } from "./takeaway.js";

/** Milliseconds to wait for the next keystroke, or the next move of a slider. */
const settling = 90;

const catalog = await fetchCatalog();
const controls = new Controls(catalog.settings);
const player = new Player();
const takeaway = new Takeaway();
let latest = new AbortController();

/** The state is one of empty, working, playing (the file is still to come), ready and failed. */
function setState(state, notice = "") {
  byId("preview").dataset.state = state;
  byId("notice").textContent = notice;
}

function fail(problem, equivalent) {
  controls.blame(problem);
  takeaway.reset(false);
  if (equivalent) takeaway.showEquivalent(equivalent);
  setState("failed", problem.message);
}

async function update(delay = 0) {
  latest.abort();
  const { signal } = (latest = new AbortController());
  const { values, file, prompt } = controls.read();
  takeaway.reset(!prompt);
  if (prompt) {
    controls.blame();
    return setState("empty", prompt);
  }
  if (file?.size > catalog.mostUpload) {
    return fail({ setting: "seed", message: `${file.name} is over the studio's ${catalog.mostUpload / 1e6} MB; use a smaller file, or the command line` });
  }
  setState("working");
  await new Promise((resolve) => setTimeout(resolve, delay));
  try {
    await follow(render(values, file, signal));
  } catch {
    if (!signal.aborted) fail(await diagnose(file));
  }
}

/** Acts on the events of one render. */
async function follow(events) {
  const pieces = [];
  let equivalent, film;
  for await (const event of events) {
    if (event.equivalent) {
      takeaway.showEquivalent((equivalent = event.equivalent));
    } else if (event.sketch) {
      player.sketch(event.sketch);
    } else if (event.clip) {
      controls.blame();
      takeaway.showClip(event.clip);
      player.load((film = new Film(event.clip)));
      byId("canvas").ariaLabel = `The animation: ${event.clip.summary}`;
      setState("playing");
    } else if (event.patch) {
      film.add(event.patch);
      player.wake();
    } else if (event.piece) {
      pieces.push(bytesOf(event.piece));
    } else if (event.size) {
      takeaway.showFile(pieces, event.size);
      return setState("ready");
    } else if (event.problem) {
      return fail(event.problem, equivalent);
    }
  }
  throw new Error("the answer was cut short");
}

/** Explains a request that failed. A browser will not send a file that has changed since it was chosen. */
async function diagnose(file) {
  try {
    await file?.slice(0, 1).arrayBuffer();
    return { message: "The studio does not answer. Run liferender studio again, and open the address that it prints." };
  } catch {
    return { setting: "seed", message: `${file.name} has changed, or is not a file; choose it again` };
  }
}

addEventListener("input", ({ target }) => {
  if (target.closest("#transport")) return;
  update(target.matches("textarea, [type=text], [type=range]") ? settling : 0);
});
byId("controls").addEventListener("submit", (event) => event.preventDefault());
for (const drawer of document.querySelectorAll("details")) {
  // It may open below the edge of the window.
  drawer.addEventListener("toggle", () => drawer.open && drawer.scrollIntoView({ block: "nearest" }));
}
onFile((file) => {
  controls.useFile(file);
  update();
});
update();
