// What the user leaves with: the file, its figures, the command and the recipe.

/** @import {Clip, Equivalent} from "./types.js" */

import { byId, element } from "./dom.js";
import { plain, timeOf } from "./words.js";

/** @type {Record<string, string>} by extension */
const mediaTypes = { gif: "image/gif", webp: "image/webp", apng: "image/apng", png: "image/png", mp4: "video/mp4", webm: "video/webm" };

/** @param {File} file */
function save(file) {
  // With its own type, a browser may open the file instead, or rename it.
  const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  element("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Copies a text and says so on its button, or else selects it for the user to copy.
 * @param {HTMLElement} button
 * @param {HTMLElement} holder
 */
export async function copy(button, holder) {
  try {
    await navigator.clipboard.writeText(holder.textContent);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  } catch {
    getSelection()?.selectAllChildren(holder);
  }
}

export class Takeaway {
  #download = byId("download", HTMLButtonElement);
  #others = ["copy", "recipe"].map((id) => byId(id, HTMLButtonElement));
  #equivalent = { fileName: "", command: "", recipe: "" };
  #asked = false; // Download was pressed before the file was ready

  /** @type {File | undefined} */
  file;
  /** @type {Clip | undefined} */
  clip;
  /** Is told when either comes or goes. */
  onchange = () => {};

  constructor() {
    // The second click of a double one is not a second wish.
    this.#download.onclick = ({ detail }) => detail < 2 && this.deliver();
    byId("recipe").onclick = ({ detail }) =>
      detail < 2 && save(new File([this.#equivalent.recipe], this.#equivalent.fileName.replace(/\.\w+$/, ".toml")));
    byId("copy").onclick = () => copy(byId("copy"), byId("command"));
  }

  /**
   * Withdraws what was on offer. A download that was asked for waits for the file that is coming.
   * @param {boolean} coming
   */
  reset(coming) {
    this.file = this.clip = undefined;
    this.#download.disabled = byId("share", HTMLButtonElement).disabled = !coming;
    this.onchange();
    for (const button of this.#others) button.disabled = true;
    if (coming) return;
    for (const id of ["pixels", "duration", "size"]) byId(id).textContent = "–";
    byId("command").textContent = "";
    byId("notes").replaceChildren();
    if (this.#asked) this.note(["nothing was downloaded, as there is no file to make"]);
    this.#ask(false);
  }

  /** @param {Equivalent} equivalent */
  showEquivalent(equivalent) {
    this.#equivalent = equivalent;
    byId("command").textContent = equivalent.command;
    for (const button of this.#others) button.disabled = false;
  }

  /** @param {Clip} clip */
  showClip(clip) {
    const { file: { width, height, seconds }, notes = [] } = (this.clip = clip);
    this.onchange();
    byId("pixels").textContent = `${width} × ${height}`;
    byId("duration").textContent = timeOf(seconds);
    byId("size").textContent = "…";
    byId("notes").replaceChildren();
    this.note(notes);
  }

  /** @param {string[]} notes */
  note(notes) {
    byId("notes").append(...notes.map((note) => element("li", {}, plain(note))));
  }

  /**
   * @param {BlobPart[]} pieces
   * @param {string} size
   */
  showFile(pieces, size) {
    const name = this.#equivalent.fileName;
    this.file = new File(pieces, name, { type: mediaTypes[name.replace(/.*\./, "")] });
    this.onchange();
    byId("size").textContent = size;
    if (this.#asked) this.deliver();
  }

  /** Saves the file, once it is ready. */
  deliver() {
    this.#ask(!this.file);
    if (this.file) save(this.file);
  }

  /** @param {boolean} asked */
  #ask(asked) {
    this.#asked = asked;
    this.#download.textContent = asked ? "Preparing…" : "Download";
  }
}
