// A link holds a card in its fragment, which no host is sent. People keep links,
// so version 1 must open for ever. It is a query string:
//
//   v=1                  first
//   NAME=VALUE           a setting as it would be typed, once for each value
//   studio.tab=TAB       where the settings do not tell
//   studio.show=card     the card alone, for the person who gets it
//   kept.FILE=ID         a dropped file that this browser keeps
//   file.FILE=BASE64URL  or the file itself

/** @import {Tab, Values} from "./types.js" */

/**
 * @typedef {object} Link
 * @property {Values} values
 * @property {Tab} [tab]
 * @property {boolean} [alone]
 * @property {[name: string, id: string][]} [kept]
 * @property {[name: string, base64: string][]} [files]
 */

const version = 1;
const mostCharacters = 1_000_000;
/** @type {Tab[]} */
const tabs = ["message", "pattern", "soup", "paste", "file"];

/** @param {Link} link */
export function writeLink({ values, tab, alone, kept = [], files = [] }) {
  const query = new URLSearchParams({ v: String(version) });
  if (alone) query.set("studio.show", "card");
  if (tab) query.set("studio.tab", tab);
  for (const [name, list] of Object.entries(values)) for (const value of list) query.append(name, value);
  for (const [name, id] of kept) query.set(`kept.${name}`, id);
  for (const [name, base64] of files) query.set(`file.${name}`, base64);
  // Chat programs take a last . or * for the end of a sentence.
  return `#${String(query).replace(/[.*_-]$/, (last) => `%${last.charCodeAt(0).toString(16)}`)}`;
}

/**
 * Returns what a fragment holds, with the names in it that are no settings here.
 * @param {string} fragment
 * @param {(name: string) => boolean} isSetting
 * @returns {(Link & {unknown: string[]}) | undefined} nothing if it is not a link of ours
 */
export function readLink(fragment, isSetting) {
  if (fragment.length > mostCharacters) throw new Error("This link is too long to open.");
  const query = new URLSearchParams(fragment.slice(1));
  const stated = Number(query.get("v"));
  if (stated > version) throw new Error("This link was made by a newer studio, and this one cannot open it.");
  if (stated !== version) return undefined;

  const names = [...new Set(query.keys())];
  /** @type {(prefix: string) => [string, string][]} */
  const under = (prefix) => [...query].filter(([key]) => key.startsWith(prefix)).map(([key, value]) => [key.slice(prefix.length), value]);
  return {
    values: Object.fromEntries(names.filter(isSetting).map((name) => [name, query.getAll(name)])),
    tab: tabs.find((tab) => tab === query.get("studio.tab")),
    alone: query.get("studio.show") === "card",
    kept: under("kept."),
    files: under("file."),
    unknown: names.filter((name) => name !== "v" && !name.includes(".") && !isSetting(name)),
  };
}
