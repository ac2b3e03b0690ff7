// A link holds a card in its fragment, which no host is sent. People keep links,
// so each version must open for ever. Version 1 is a query string:
//
//   v=1                  first
//   NAME=VALUE           a setting as it would be typed, once for each value
//   studio.tab=TAB       where the settings do not tell
//   studio.show=card     the card alone, for the person who gets it
//   studio.ground=RRGGBB its colour, to show while the renderer loads
//   kept.FILE=ID         a dropped file that this browser keeps
//   file.FILE=BASE64URL  or the file itself
//
// Version 2 is for sending. It is "v2", then such a string that ends in "&v=2", in the
// zlib format, which has a checksum, and in base64. Z0, Z1 and Z2 stand for Z, + and /, and
// Z9 ends it. So a chat finds no punctuation to act on, and what it appends is harmless.

/** @import {Tab, Values} from "./types.js" */

import { base64Of, bytesOf } from "./bytes.js";

/**
 * @typedef {object} Link
 * @property {Values} values
 * @property {Tab} [tab]
 * @property {boolean} [alone]
 * @property {string} [ground]
 * @property {[name: string, id: string][]} [kept]
 * @property {[name: string, base64: string][]} [files]
 */

const mostCharacters = 1_000_000;
/** @type {Tab[]} */
const tabs = ["message", "pattern", "soup", "paste", "file"];
const escaped = "Z+/";
const tooLong = "This link is too long to open.";

/** @param {Link} link */
function fieldsOf({ values, tab, alone, ground, kept = [], files = [] }) {
  return [
    ...Object.entries({ "studio.show": alone ? "card" : "", "studio.tab": tab ?? "", "studio.ground": ground ?? "" }).filter(([, value]) => value),
    ...Object.entries(values).flatMap(([name, list]) => list.map((value) => [name, value])),
    ...kept.map(([name, id]) => [`kept.${name}`, id]),
    ...files.map(([name, base64]) => [`file.${name}`, base64]),
  ];
}

/** @param {Link} link to write in version 1, which can be read and edited */
export function writeLink(link) {
  // Chat programs take a last . or * for the end of a sentence.
  return `#${String(new URLSearchParams([["v", "1"], ...fieldsOf(link)])).replace(/[.*_-]$/, (last) => `%${last.charCodeAt(0).toString(16)}`)}`;
}

/** @param {Link} link to write in version 2 */
export async function sealLink(link) {
  const query = [...fieldsOf({ ...link, alone: false }), ["v", "2"]].map((field) => field.map((text) => text.replace(/[%&+=]/g, encodeURIComponent)).join("=")).join("&");
  const packed = await new Response(new Blob([query]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  return `#v2${base64Of(packed).replaceAll("=", "").replace(/[Z+/]/g, (sign) => `Z${escaped.indexOf(sign)}`)}Z9`;
}

/** @param {string} fragment that may be of version 2. If it is not, or is not whole, the result is empty. */
async function unsealed(fragment) {
  // Mail breaks a long line, and some programs escape the break.
  const [, letters = ""] = fragment.replace(/%[\da-f]{2}|[^\da-z]/gi, "").match(/^v2(.*?)Z9/) ?? [];
  const pieces = [];
  let size = 0;
  try {
    const packed = new Blob([bytesOf(letters.replace(/Z([012])/g, (_, i) => escaped[i]))]);
    const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    for (let read; size <= mostCharacters && !(read = await reader.read()).done; size += read.value.length) pieces.push(read.value);
  } catch {
    return "";
  }
  if (size > mostCharacters) throw new Error(tooLong);
  const query = await new Blob(pieces).text();
  return query.endsWith("&v=2") ? query : "";
}

/**
 * Returns what an address holds, or nothing if it has no fragment. It throws if that cannot be opened.
 * @param {string} address
 * @returns {Promise<Link | undefined>}
 */
export async function readLink(address) {
  if (!address.includes("#")) return undefined;
  const fragment = address.slice(address.indexOf("#") + 1);
  if (fragment.length > mostCharacters) throw new Error(tooLong);
  let query = new URLSearchParams(fragment);
  const stated = Number(query.get("v"));
  if (stated > 1 || /^v[3-9]/.test(fragment)) throw new Error("This link was made by a newer studio, and this one cannot open it.");
  if (stated !== 1) query = new URLSearchParams(await unsealed(fragment));
  if (!query.has("v")) throw new Error("This link is incomplete or damaged. Ask for it again, or for the card as a file.");

  /** @type {(prefix: string) => [string, string][]} */
  const under = (prefix) => [...query].filter(([key]) => key.startsWith(prefix)).map(([key, value]) => [key.slice(prefix.length), value]);
  return {
    values: Object.fromEntries([...new Set(query.keys())].filter((name) => name !== "v" && !name.includes(".")).map((name) => [name, query.getAll(name)])),
    tab: tabs.find((tab) => tab === query.get("studio.tab")),
    alone: stated !== 1 || query.get("studio.show") === "card",
    ground: query.get("studio.ground")?.match(/^[\da-f]{6}$/)?.[0],
    kept: under("kept."),
    files: under("file."),
  };
}
