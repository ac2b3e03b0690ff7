// Keeps the work in the address, so that a reload loses nothing and Back undoes.

/** @import {Shelf} from "./shelf.js" */
/** @import {Change, Snapshot, Work} from "./work.js" */

import { bytesOf } from "./bytes.js";
import { readLink, writeLink } from "./link.js";
import { renamed } from "./shelf.js";
import { firstWork } from "./work.js";

/** Typing or sliding is one step to undo, until it rests for so many milliseconds. */
const rest = 1500;
const mostValues = 100;
const mostFiles = 8;

export class Address {
  #work;
  #shelf;
  #takesFiles;
  #last = { setting: "", time: 0 };

  /**
   * @param {Work} work
   * @param {Shelf} shelf
   * @param {boolean} takesFiles whether a link may bring files. The server would hand them to ffmpeg.
   */
  constructor(work, shelf, takesFiles) {
    this.#work = work;
    this.#shelf = shelf;
    this.#takesFiles = takesFiles;
  }

  /**
   * Restores the work that the address holds, and returns the settings left out.
   * It throws if the link cannot be opened.
   */
  async open() {
    const link = await readLink(location.href);
    const unknown = Object.keys(link?.values ?? {}).filter((name) => !this.#work.rows.has(name));
    for (const name of unknown) delete link?.values[name];
    /** @type {{work: Snapshot, kept: [string, string][]} | null} The history also has the other tabs. */
    const saved = history.state;
    if (Object.values(link?.values ?? {}).some((list) => list.length > mostValues)) throw new Error("This link has too many settings to open.");
    /** @type {Map<string, string>} */
    const names = new Map();
    for (const [name, id] of (saved?.kept ?? link?.kept ?? []).filter(([name]) => name)) names.set(name, await this.#shelf.recall(name, id));
    for (const [name, base64] of this.#takesFiles ? (link?.files ?? []).slice(0, mostFiles) : []) {
      try {
        await this.#shelf.keep(new File([bytesOf(base64)], name));
      } catch {
        throw new Error("This link is damaged; ask for it again.");
      }
    }
    this.#last.setting = "";
    this.#work.restore(saved?.work ?? (link ? this.#work.with(renamed(link.values, names), link.tab) : firstWork()));
    return unknown;
  }

  /** @param {Change} change */
  record({ setting = "", continuous }) {
    const values = this.#work.inForce();
    const tab = this.#work.with(values).tab === this.#work.tab ? undefined : this.#work.tab;
    const work = this.#work.snapshot();
    const fragment = writeLink({ ...this.#shelf.unnamed(values), tab });
    const goesOn = continuous && setting === this.#last.setting && performance.now() - this.#last.time < rest;
    this.#last = { setting, time: performance.now() };
    try {
      const state = { work, kept: this.#shelf.idsFor([work.shared, ...Object.values(work.own)]) };
      history[goesOn || fragment === location.hash ? "replaceState" : "pushState"](state, "", fragment);
    } catch {
      // Safari refuses changes that come too fast. The next one has the whole work too.
    }
  }
}
