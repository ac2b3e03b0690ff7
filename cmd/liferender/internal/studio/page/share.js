// The Share dialog: a link to the card alone, and the system's share sheet.

/** @import {Shelf} from "./shelf.js" */
/** @import {Takeaway} from "./takeaway.js" */
/** @import {Parcel, Renderer, Values} from "./types.js" */
/** @import {Work} from "./work.js" */
/** @typedef {{work: Work, shelf: Shelf, renderer: Renderer, takeaway: Takeaway, inBrowser: boolean}} Studio */
/** @typedef {{fragment: string, remarks: string[]}} Offer */

import { base64URL, bytesOf } from "./bytes.js";
import { byId } from "./dom.js";
import { writeLink } from "./link.js";
import { redrawn } from "./pictures.js";
import { copy } from "./takeaway.js";
import { plain } from "./words.js";

/** The most bytes of a file that go into a link. */
const mostCarried = 24_000;

/**
 * Asks the renderer for what is drawn, without the names and the rest of the files.
 * @param {Values} values
 * @param {Studio} studio
 * @param {AbortSignal} signal
 * @returns {Promise<Parcel>}
 */
async function parcelOf(values, { shelf, renderer }, signal) {
  let parcel, problem;
  for await (const report of renderer("share", values, shelf.filesFor(values), signal)) ({ parcel, problem } = report);
  if (!parcel) throw new Error(problem?.message ?? "the studio did not answer");
  return parcel;
}

/**
 * Returns a copy of a picture that fits in a link. A canvas keeps nothing but pixels.
 * @param {File} picture
 */
async function smaller(picture) {
  for (const side of [480, 240, 120]) {
    const small = await redrawn(picture, side, "image/webp").catch(() => undefined);
    if (small && small.size <= mostCarried) return small;
  }
  return undefined;
}

/**
 * Makes a link that holds its files, for a static site.
 * @param {Studio} studio
 * @param {AbortSignal} signal
 * @returns {Promise<Offer>}
 */
async function linkForAnyone(studio, signal) {
  const { settings, files: enclosures = [], lostFont } = await parcelOf(studio.work.inForce(), studio, signal);
  const remarks = lostFont ? ["A link does not carry a font, so its words are in a built-in one. To keep yours, send the card's file."] : [];
  /** @type {[string, string][]} */
  const files = [];
  for (const { name, kind, original, content } of enclosures) {
    let file = content ? new File([bytesOf(content)], name) : undefined;
    if (!file || file.size > mostCarried) {
      file = kind === "picture" ? await smaller(file ?? studio.shelf.filesFor({ image: [original] })[0]) : undefined;
      if (!file) throw new Error(`“${original}” is too large for one; send the card's file instead`);
      remarks.push(`It carries a smaller copy of “${original}”.`);
    }
    files.push([name, await base64URL(file)]);
  }
  return { fragment: writeLink({ values: settings, alone: true, files }), remarks };
}

/**
 * Makes a link to the files that this browser keeps, for the server.
 * @param {Studio} studio
 * @param {AbortSignal} signal
 * @returns {Promise<Offer>}
 */
async function linkForHere(studio, signal) {
  const values = studio.work.inForce();
  if (values.pattern) values.pattern = (await parcelOf(values, studio, signal)).settings.pattern;
  return {
    fragment: writeLink({ ...studio.shelf.unnamed(values), alone: true }),
    remarks: ["It works only on this computer, while the studio runs. To send the card, send its file."],
  };
}

/** @param {Studio} studio */
export function offerSharing(studio) {
  const { takeaway, inBrowser } = studio;
  const [link, sendFile, dialog] = [byId("link"), byId("send-file", HTMLButtonElement), byId("sharing", HTMLDialogElement)];

  /** @param {Offer} offer with no fragment, there is no link to take */
  const show = ({ fragment, remarks }) => {
    link.textContent = byId("try-link", HTMLAnchorElement).href = fragment && new URL(fragment, location.href).href;
    byId("link-row").hidden = byId("try-link").hidden = !fragment;
    byId("send-link").hidden = !fragment || !inBrowser || !navigator.share;
    byId("link-remarks").textContent = remarks.join(" ");
  };
  let making = new AbortController();
  dialog.onclose = () => making.abort();
  byId("share").onclick = async () => {
    const { signal } = (making = new AbortController());
    show({ fragment: "", remarks: ["Preparing the link…"] });
    dialog.showModal();
    const offer = await (inBrowser ? linkForAnyone : linkForHere)(studio, signal).catch((/** @type {Error} */ { message }) => (
      { fragment: "", remarks: [`There is no link. ${plain(message)}.`] }
    ));
    if (!signal.aborted) show(offer);
  };
  byId("copy-link").onclick = () => copy(byId("copy-link"), link);

  /** @param {ShareData} data */
  const share = (data) => navigator.share(data).catch((/** @type {Error} */ { name }) => {
    if (name !== "AbortError") byId("link-remarks").textContent = "That could not be sent from here. Download the file, or copy the link.";
  });
  byId("send-link").onclick = () => share({ url: link.textContent });
  sendFile.onclick = () => takeaway.file && share({ files: [takeaway.file] });
  takeaway.onfile = () => {
    const { file } = takeaway;
    sendFile.hidden = !navigator.canShare?.({ files: [file ?? new File([], "card.gif", { type: "image/gif" })] });
    sendFile.disabled = !file;
    sendFile.textContent = file ? "Send the file…" : "Preparing the file…";
  };
}
