// What the user leaves with: the file, its figures, the command and the recipe.

import { byId, capitalised, element } from "./dom.js";

function save(name, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export class Takeaway {
  #equivalent;
  #pieces;
  #asked = false; // Download was pressed before the file was ready

  constructor() {
    byId("download").addEventListener("click", () => this.#download());
    byId("recipe").addEventListener("click", () =>
      save(this.#equivalent.fileName.replace(/\.\w+$/, ".toml"), [this.#equivalent.recipe]));
    byId("copy").addEventListener("click", () => this.#copy());
  }

  /** Withdraws what was on offer. If a new file is coming, it can be asked for already. */
  reset(coming) {
    this.#pieces = undefined;
    this.#ask(false);
    byId("download").disabled = !coming;
    byId("copy").disabled = byId("recipe").disabled = true;
    if (!coming) {
      for (const id of ["pixels", "duration", "size"]) byId(id).textContent = "–";
      byId("notes").replaceChildren();
      byId("command").textContent = "";
    }
  }

  showEquivalent(equivalent) {
    this.#equivalent = equivalent;
    byId("command").textContent = equivalent.command;
    byId("copy").disabled = byId("recipe").disabled = false;
  }

  showClip({ width, height, seconds, notes = [] }) {
    byId("pixels").textContent = `${width} × ${height}`;
    byId("duration").textContent = `${Number(seconds.toFixed(2))} s`;
    byId("size").textContent = "…";
    byId("notes").replaceChildren(...notes.map((note) => element("li", {}, capitalised(note))));
  }

  showFile(pieces, size) {
    this.#pieces = pieces;
    byId("size").textContent = size;
    if (this.#asked) this.#download();
  }

  #download() {
    this.#ask(!this.#pieces);
    if (this.#pieces) save(this.#equivalent.fileName, this.#pieces);
  }

  #ask(asked) {
    this.#asked = asked;
    byId("download").textContent = asked ? "Preparing…" : "Download";
  }

  async #copy() {
    const button = byId("copy");
    try {
      await navigator.clipboard.writeText(this.#equivalent.command);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy"), 1500);
    } catch {
      getSelection().selectAllChildren(byId("command")); // leave the copying to the user
    }
  }
}
