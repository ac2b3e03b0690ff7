// Joins the parts.

/** @import {Catalog} from "./types.js" */

import { Address } from "./address.js";
import { Controls } from "./controls.js";
import { all, byId } from "./dom.js";
import { onFile, onText } from "./drop.js";
import { Framing } from "./framing.js";
import { takeFile } from "./intake.js";
import { Player } from "./player.js";
import { Preview } from "./preview.js";
import { askServer, stopped, watchServer } from "./server.js";
import { offerSharing } from "./share.js";
import { Shelf } from "./shelf.js";
import { Speaker } from "./speaker.js";
import { Takeaway } from "./takeaway.js";
import { unframed } from "./widgets.js";
import { leftOutOf, plain } from "./words.js";
import { Work } from "./work.js";
import { ruleOutVideo, startWorkers } from "./workers.js";

/** Milliseconds to wait for the next move of a slider, or the next of some quick keystrokes. */
const settling = 90;

/** @type {Catalog} */
const catalog = await (await fetch("settings.json")).json();
const { inBrowser } = catalog;
const renderer = inBrowser ? startWorkers(catalog) : askServer;
if (inBrowser) await ruleOutVideo(catalog);

const shelf = new Shelf();
const work = new Work(catalog.settings, shelf);
const address = new Address(work, shelf, inBrowser);
const controls = new Controls(work);
const player = new Player();
const speaker = new Speaker(player);
const framing = new Framing(work, player);
const takeaway = new Takeaway();
const preview = new Preview({ work, shelf, renderer, controls, player, speaker, framing, takeaway });
offerSharing({ work, shelf, renderer, takeaway, inBrowser });

/** @param {string} text about something other than the render, or "" for nothing */
function announce(text) {
  byId("news").textContent = text;
}

let recording = 0;
let changed = 0;
work.onchange = (change) => {
  const delay = change.continuous ? settling : 0;
  const isLone = performance.now() - changed > settling;
  changed = performance.now();
  announce("");
  if (change.setting === "sound") speaker.hear(Boolean(work.get("sound")));
  controls.show();
  framing.show(Boolean(change.restored));
  clearTimeout(recording);
  if (delay) recording = setTimeout(() => address.record(change), delay);
  else if (!change.restored) address.record(change);
  preview.update(change.setting, isLone ? 0 : delay);
};

async function openAddress() {
  try {
    announce(leftOutOf(await address.open()));
  } catch (error) {
    controls.show();
    preview.fail({ message: /** @type {Error} */ (error).message });
  }
}

// Files that are dropped together are taken in turn, so a recipe can bring its logo.
let intake = Promise.resolve();
onFile((file, setting) => {
  intake = intake.then(() => {
    announce(`Opening “${file.name}”…`);
    return takeFile(file, { catalog, renderer, shelf, work }, setting);
  }).then(announce, (error) => announce(plain(error.message)));
});
onText((text) => {
  if (work.tab === "paste" || /^x\s*=|^#Life|^\[M2\]|^[.O*]{3,}\r?$|^[\dbo$]+!/m.test(text)) work.set({ pattern: text, hex: "", ...unframed }, { tab: "paste" });
});
byId("edit", HTMLButtonElement).disabled = false;
byId("edit").onclick = () => {
  document.body.classList.remove("alone");
  document.title = "liferender studio";
  work.set({ from: "", note: "", logo: "" }); // which are the sender's
  all("#sources :checked")[0].focus();
};
if (!inBrowser) {
  watchServer((running) => {
    announce(running ? "" : stopped);
    if (running) preview.update(undefined, 0);
  });
}
addEventListener("popstate", openAddress);
await openAddress();
