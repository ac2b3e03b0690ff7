// The files that were dropped. Settings refer to them by name. The browser keeps
// the latest, so that they are still there after a reload.

/** @import {FileKind, Values} from "./types.js" */
/** @typedef {{id: string, name: string, bytes: ArrayBuffer, kind?: FileKind}} Kept */

const mostKept = 12;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const outcome = (request) => new Promise((resolve, reject) => Object.assign(request, {
  onsuccess: () => resolve(request.result),
  onerror: () => reject(request.error),
}));

async function openDatabase() {
  const opening = indexedDB.open("liferender", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "id" });
  return outcome(opening);
}

export class Shelf {
  /** @type {Map<string, Kept>} */
  #byName = new Map();
  /** @type {Map<string, Kept>} */
  #byId = new Map();
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;

  /**
   * Takes a copy, since a browser will not read a file that has changed since it was chosen.
   * @param {File} file
   * @param {FileKind} [kind]
   */
  async keep(file, kind) {
    const id = Date.now().toString(36) + Math.random().toString(36).slice(2, 6); // they sort by age
    const kept = { id, name: file.name, bytes: await file.arrayBuffer(), kind };
    this.#byName.set(file.name, kept);
    this.#byId.set(id, kept);
    try {
      const store = await this.#store();
      store.put(kept);
      for (const old of (await outcome(store.getAllKeys())).slice(0, -mostKept)) store.delete(old);
    } catch {
      // Without storage, the page asks for the file again after a reload.
    }
  }

  /**
   * Brings back a file that was kept, and returns its name. If it is gone, that is
   * the name given, which then stands for nothing.
   * @param {string} name
   * @param {string} id
   */
  async recall(name, id) {
    /** @type {Kept | undefined} */
    const kept = this.#byId.get(id) ?? (await this.#store().then((store) => outcome(store.get(id))).catch(() => undefined));
    if (kept) this.#byName.set(kept.name, kept);
    else this.#byName.delete(name);
    return kept?.name ?? name;
  }

  /**
   * Returns settings that call each file after its id, since an address gets passed on.
   * @param {Values} values
   * @returns {{values: Values, kept: [name: string, id: string][]}}
   */
  unnamed(values) {
    const ids = this.idsFor([values]);
    return { values: renamed(values, new Map(ids.map(([name, id]) => [name, `file-${id}`]))), kept: ids.map(([, id]) => [`file-${id}`, id]) };
  }

  /** @param {string} name */
  has(name) {
    return this.#byName.has(name);
  }

  /** @param {string} name */
  kindOf(name) {
    return this.#byName.get(name)?.kind;
  }

  /** @param {Values} values */
  filesFor(values) {
    return this.#namedBy([values]).map(({ bytes, name }) => new File([bytes], name));
  }

  /**
   * @param {Values[]} works
   * @returns {[name: string, id: string][]}
   */
  idsFor(works) {
    return this.#namedBy(works).map(({ name, id }) => [name, id]);
  }

  /** @param {Values[]} works */
  #namedBy(works) {
    return [...this.#byName.values()].filter(({ name }) => works.some((values) => mentions(values, name)));
  }

  async #store() {
    return (await (this.#database ??= openDatabase())).transaction("files", "readwrite").objectStore("files");
  }
}

/** The settings whose values start with a file's name, and those that may have it anywhere. */
const whole = ["seed", "image", "logo", "photo", "background", "font", "rule"];
const clauses = ["add", "panel", "shot"];

/**
 * Returns settings in which files have other names.
 * @param {Values} values
 * @param {Map<string, string>} names the new for the old
 * @returns {Values}
 */
export function renamed(values, names) {
  if (names.size === 0) return values;
  const longestFirst = [...names.keys()].sort((a, b) => b.length - a.length);
  const any = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  const result = { ...values };
  for (const setting of [...whole, ...clauses].filter((setting) => values[setting])) {
    const form = whole.includes(setting) ? new RegExp(`^(?:${any})(?=$|[#:])`) : new RegExp(any, "g");
    result[setting] = values[setting].map((value) => value.replace(form, (name) => names.get(name) ?? name));
  }
  return result;
}

/**
 * Reports whether settings refer to a file.
 * @param {Values} values
 * @param {string} name
 */
export function mentions(values, name) {
  return JSON.stringify(renamed(values, new Map([[name, ""]]))) !== JSON.stringify(values);
}
