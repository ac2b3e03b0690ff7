// The user's work: the settings of each tab, and which of them are in force.

/** @import {Row, Tab, Values} from "./types.js" */
/** @import {Shelf} from "./shelf.js" */
/** @typedef {{tab: Tab, own: Record<Tab, Values>, shared: Values}} Snapshot */
/** @typedef {{setting?: string, continuous?: boolean, restored?: boolean}} Change */

/** These go with the user from tab to tab. Any other, such as a rule, stays with its seed. */
const shared = ["palette", "background", "shape", "glow", "trail", "for", "size", "format", "quality", "max-size"];

/** @returns {Snapshot} */
export const firstWork = () => ({
  tab: "message",
  shared: {},
  own: {
    message: { text: ["Happy\nbirthday!"], style: ["write"] },
    pattern: { seed: ["gosper-gun"] },
    soup: { soup: ["48x48"], symmetry: ["mirror2"] },
    paste: {},
    file: {},
  },
});

export class Work {
  #now = firstWork();
  #shelf;
  /** @type {(change: Change) => void} */
  onchange = () => {};

  /**
   * @param {Row[]} rows
   * @param {Shelf} shelf
   */
  constructor(rows, shelf) {
    this.rows = new Map(rows.map((row) => [row.name, row]));
    this.#shelf = shelf;
  }

  get tab() {
    return this.#now.tab;
  }

  /** @param {string} name */
  list(name) {
    return this.#holder(name)[name] ?? [];
  }

  /** @param {string} name */
  get(name) {
    return this.list(name)[0] ?? "";
  }

  /**
   * Returns what the catalog says of a setting's value.
   * @param {string} name
   */
  choice(name) {
    return this.rows.get(name)?.choices?.find(({ value }) => value === this.get(name));
  }

  /**
   * Changes settings, of which the first is the one that the user touched. "" unsets one.
   * @param {Record<string, string | string[]>} changes
   * @param {{tab?: Tab, continuous?: boolean}} [how] continuous is for typing and sliding
   */
  set(changes, { tab = this.tab, continuous } = {}) {
    this.#now.tab = tab;
    for (const [name, value] of Object.entries(changes)) {
      if (value.length === 0) delete this.#holder(name)[name];
      else this.#holder(name)[name] = [value].flat();
    }
    this.onchange({ setting: Object.keys(changes)[0], continuous });
  }

  snapshot() {
    return structuredClone(this.#now);
  }

  /** @param {Snapshot} snapshot */
  restore(snapshot) {
    this.#now = structuredClone(snapshot);
    this.onchange({ restored: true });
  }

  /**
   * Returns the work with the settings of a link or a recipe in place of one tab's.
   * @param {Values} values
   * @param {Tab} [tab]
   * @returns {Snapshot}
   */
  with(values, tab = this.#tabOf(values)) {
    /** @param {boolean} wanted */
    const part = (wanted) => Object.fromEntries(Object.entries(values).filter(([name]) => shared.includes(name) === wanted));
    return { tab, own: { ...this.#now.own, [tab]: part(false) }, shared: part(true) };
  }

  /** Returns the settings that have a value and apply. */
  inForce() {
    const entries = [...this.rows.keys()].filter((name) => this.#has(name) && this.applies(name));
    return Object.fromEntries(entries.map((name) => [name, this.list(name).filter((value) => value.trim())]));
  }

  /**
   * Reports whether a setting means anything beside the others.
   * @param {string} name
   * @returns {boolean}
   */
  applies(name) {
    const row = this.rows.get(name);
    const style = this.get("style");
    if (!row || (style && !row.forCards)) return false;
    switch (name) {
      case "image":
        return this.tab === "message" ? Boolean(style) : this.#has("image");
      case "seed":
        return !this.#has("image");
      case "hex":
        return this.#has("hex");
      case "then":
        return style === "write" && this.tab === "message";
      case "quality":
        return Boolean(this.rows.get("format")?.choices?.find(({ value }) => value === this.format)?.isVideo);
      case "rule": case "board": case "wrap": case "at":
        return ["", "dissolve", "gather"].includes(style);
    }
    // Only a picture's settings need a seed.
    const isPicture = () => this.tab === "file" && this.#shelf.kindOf(this.get("seed")) !== "pattern";
    return row.needs?.some((need) => this.#has(need) && this.applies(need) && (need !== "seed" || isPicture())) ?? true;
  }

  get format() {
    return this.get("format") || this.choice("for")?.format || "gif";
  }

  /** @param {string} name */
  #has(name) {
    return this.list(name).some((value) => value.trim());
  }

  /** @param {string} name */
  #holder(name) {
    return shared.includes(name) ? this.#now.shared : this.#now.own[this.tab];
  }

  /**
   * @param {Values} values
   * @returns {Tab}
   */
  #tabOf(values) {
    if (values.text) return "message";
    if (values.soup) return "soup";
    if (values.pattern || values.hex) return "paste";
    const isFile = values.seed && !this.rows.get("seed")?.choices?.some(({ value }) => value === values.seed[0]);
    return values.image || isFile ? "file" : "pattern";
  }
}
