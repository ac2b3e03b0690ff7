// The user's work: the settings of each tab, and which of them are in force.

/** @import {Row, Tab, Values} from "./types.js" */
/** @import {Shelf} from "./shelf.js" */
/** @typedef {{tab: Tab, own: Record<Tab, Values>, shared: Values}} Snapshot */
/** @typedef {{setting?: string, continuous?: boolean, restored?: boolean}} Change */

/** These go with the user from tab to tab. Any other, such as a rule, stays with its seed. */
const shared = ["palette", "background", "shape", "glow", "trail", "for", "size", "format", "quality", "max-size", "sound"];

/** In these styles Life plays around the words. In the others, the words stand on its cells. */
const living = ["fireworks", "wreath", "snow", "inlay", "photo"];
/** These make a greeting of dots. */
const forDots = ["font-size", "text-width", "image-width", "threshold", "dither", "invert", "board", "view"];
/** A living style refuses these. */
const forOneWorld = [...forDots, "light", "step", "counter", "graph", "grid"];
/** Keys settle these. */
const paced = ["frames", "duration", "until", "loop", "endless", "reverse", "bounce", "hold", "ramp"];
/** An endless loop has no use for these. */
const forEnds = ["until", "loop", "reverse", "bounce", "hold", "hold-end", "ramp"];

/** @returns {Snapshot} */
export const firstWork = () => ({
  tab: "message",
  shared: {},
  own: {
    message: { text: ["Happy\nbirthday!"], style: ["auto"] },
    pattern: { seed: ["gosper-gun"] },
    soup: { soup: ["48x48"], symmetry: ["mirror2"] },
    paste: {},
    file: {},
  },
});

export class Work {
  #now = firstWork();
  #shelf;
  /** @type {Values} what some settings came to in the latest clip */
  auto = {};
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

  /**
   * Returns what was set, whether or not it can be used. After a dot, a name may go on to
   * something that only the page knows of the setting, such as a value that was put aside.
   * @param {string} name
   */
  held(name) {
    return this.#holder(name)[name] ?? [];
  }

  /**
   * Returns the changes that exchange some settings for what was put aside of them.
   * @param {string[]} names
   * @returns {Values}
   */
  swapped(...names) {
    return Object.fromEntries(names.flatMap((name) => [[name, this.held(`${name}.aside`)], [`${name}.aside`, this.held(name)]]));
  }

  /**
   * Returns the values of a setting. One that does not suit the others waits, and it is Auto meanwhile.
   * @param {string} name
   * @returns {string[]}
   */
  list(name) {
    const values = this.held(name);
    if (values.every((value) => this.suits(name, value))) return values;
    return name === "style" ? ["auto"] : [];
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

  /** @param {string} name of a setting that takes a file, and perhaps colours or names too */
  namesFile(name) {
    const value = this.get(name);
    return name === "background" ? this.#shelf.has(value) || /\.[a-z]\w+$/i.test(value) : Boolean(value) && !this.choice(name);
  }

  /**
   * Changes settings, of which the first is the one that the user touched. "" unsets one.
   * @param {Record<string, string | string[]>} changes
   * @param {{tab?: Tab, continuous?: boolean}} [how] continuous is for typing and sliding
   */
  set(changes, { tab = this.tab, continuous } = {}) {
    this.#now.tab = tab;
    // A loop that only came with the view of a spaceship gives way to whatever it could get in the way of.
    /** @param {string} name */
    const unloops = (name) => name === "view" || (["Seed", "World", "Time"].includes(this.rows.get(name)?.group ?? "") && !["key", "fps", "font"].includes(name));
    const yielding = this.#has("loop.implied") && Object.keys(changes).some(unloops);
    for (const [name, value] of Object.entries({ ...(yielding && { loop: "", "loop.implied": "" }), ...changes })) {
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
    const isCard = !values.shot && Object.keys(values).some((name) => this.rows.get(name)?.group === "Card");
    return { tab, own: { ...this.#now.own, [tab]: { ...(isCard ? { style: ["auto"] } : {}), ...part(false) } }, shared: part(true) };
  }

  /** Returns the settings that have a value and apply. */
  inForce() {
    const entries = [...this.rows.keys()].filter((name) => this.#has(name) && this.applies(name));
    const values = Object.fromEntries(entries.map((name) => [name, this.list(name).filter((value) => value.trim())]));
    return this.format === (this.choice("for")?.format ?? "gif") ? values : { ...values, format: [this.format] };
  }

  /**
   * Reports whether a setting means anything beside the others.
   * @param {string} name
   * @returns {boolean}
   */
  applies(name) {
    const row = this.rows.get(name);
    const style = this.get("style");
    if (this.#isFilm && this.held(name).length > 0) return true; // each shot takes what it has a use for
    if (!row || (style && !row.forCards) || (living.includes(style) && forOneWorld.includes(name))) return false;
    if (!style && this.#isKeyed(name)) return false;
    if (forEnds.includes(name) && this.get("endless") === "true" && this.applies("endless")) return false;
    switch (name) {
      case "photo":
        return Boolean(style) && this.tab === "message";
      case "image":
        return this.tab === "message" ? Boolean(style) && !this.#has("photo") : this.#has("image");
      case "seed":
        return !this.#has("image");
      case "sound":
        return !this.choice("for")?.isSilent;
      case "hex":
        return this.#has("hex");
      case "then":
        return ["auto", "write"].includes(style) && this.tab === "message";
      case "random-seed":
        return this.#has("soup") || !["", "write", "banner", this.#has("occasion") || this.#has("photo") ? "" : "auto"].includes(style);
      case "quality":
        return Boolean(this.rows.get("format")?.choices?.find(({ value }) => value === this.format)?.isVideo);
      case "rule": case "board": case "wrap": case "at":
        return ["", "dissolve", "gather"].includes(style);
    }
    // Only a picture's settings need a seed.
    const isPicture = () => this.tab === "file" && this.#shelf.kindOf(this.get("seed")) !== "pattern";
    return row.needs?.some((need) => this.#has(need) && this.applies(need) && (need !== "seed" || isPicture())) ?? true;
  }

  /**
   * Reports whether the card, if it is one, can have a value.
   * @param {string} name
   * @param {string} value
   * @returns {boolean}
   */
  suits(name, value) {
    const style = () => this.get("style");
    const isOfCells = () => this.tab !== "message" && !this.#has("image");
    if (this.#isFilm && name !== "format") return true;
    if (name === "style") return value === "photo" ? this.#has("photo") : !living.includes(value) || !isOfCells();
    if (name === "format") {
      const { obstacle, isSilent } = this.rows.get(name)?.choices?.find((choice) => choice.value === value) ?? {};
      return !obstacle && !(isSilent && this.#has("sound"));
    }
    switch (`${name} ${value}`) {
      case "light type":
        return !isOfCells() && !forDots.some((other) => this.#has(other) && this.applies(other));
      case "shape square": case "shape round":
        return style() !== "snow";
      case "shape hex":
        return ["", "snow"].includes(style());
      case "color-by lineage":
        return !living.includes(style());
      case "camera reveal":
        return ["", "auto", "write"].includes(style());
      case "color-by fate": case "color-by heat": case "color-by state": case "camera all": case "camera follow":
        return !style();
    }
    return true;
  }

  get format() {
    // A GIF has no sound, and a film would start to play only once its GIF had been cut down to size.
    const usual = this.#has("sound") ? ["mp4", "webm"] : this.#isFilm ? ["webp"] : [];
    return [this.get("format"), this.choice("for")?.format, ...usual].find((format) => format && this.suits("format", format)) ?? "gif";
  }

  get #isFilm() {
    return this.tab !== "message" && this.held("shot").some((flags) => flags.trim());
  }

  /** @param {string} name that the keys may settle */
  #isKeyed(name) {
    const keys = this.held("key").join("\n").trim();
    if (["view", "camera"].includes(name)) return /\bview\b/.test(keys);
    if (name === "start") return /^0[a-z ]*\bgen\b/m.test(keys);
    return name === "step" ? /\bgen\b/.test(keys) : Boolean(keys) && paced.includes(name);
  }

  /** @param {string} name */
  #has(name) {
    return this.list(name).some((value) => value.trim());
  }

  /** @param {string} name */
  #holder(name) {
    return shared.includes(name.split(".")[0]) ? this.#now.shared : this.#now.own[this.tab];
  }

  /**
   * @param {Values} values
   * @returns {Tab}
   */
  #tabOf(values) {
    if (values.shot) return "file";
    if (values.text || values.photo) return "message";
    if (values.soup) return "soup";
    if (values.pattern || values.hex) return "paste";
    const isFile = values.seed && !this.rows.get("seed")?.choices?.some(({ value }) => value === values.seed[0]);
    return values.image || isFile ? "file" : "pattern";
  }
}
