// The Share dialog: a link to the card alone, and the system's share sheet.

/** @import {Shelf} from "./shelf.js" */
/** @import {Takeaway} from "./takeaway.js" */
/** @import {Work} from "./work.js" */

import { base64URL } from "./bytes.js";
import { byId } from "./dom.js";
import { writeLink } from "./link.js";
import { redrawn } from "./pictures.js";
import { copy } from "./takeaway.js";

/** The most bytes of a file that go into a link. */
const mostCarried = 24_000;

/**
 * Returns a file, or a smaller copy of a picture, that fits in a link.
 * @param {File} file
 */
async function carriable(file) {
  let small = file;
  for (const side of [480, 240, 120]) {
    if (small.size > mostCarried) small = await redrawn(file, side, "image/webp").catch(() => file);
  }
  return small.size > mostCarried ? undefined : small;
}

/** @param {{work: Work, shelf: Shelf, takeaway: Takeaway, inBrowser: boolean}} studio */
export function offerSharing({ work, shelf, takeaway, inBrowser }) {
  const [link, sendFile] = [byId("link"), byId("send-file", HTMLButtonElement)];

  byId("share").onclick = async () => {
    const values = work.inForce();
    const remarks = inBrowser ? [] : ["It works only on this computer, while the studio runs. To send the card, send its file."];
    /** @type {[string, string][]} */
    const files = [];
    for (const file of inBrowser ? shelf.filesFor(values) : []) {
      const small = await carriable(file);
      if (small) files.push([file.name, await base64URL(small)]);
      if (small !== file) remarks.push(small ? `It carries a smaller copy of ${file.name}.` : `${file.name} is too large for a link, so send the card's file instead.`);
    }
    const fragment = writeLink({ values, alone: true, files, kept: inBrowser ? [] : shelf.idsFor([values]) });
    link.textContent = byId("try-link", HTMLAnchorElement).href = new URL(fragment, location.href).href;
    byId("link-remarks").textContent = remarks.join(" ");
    byId("sharing", HTMLDialogElement).showModal();
  };
  byId("copy-link").onclick = () => copy(byId("copy-link"), link);

  /** @param {ShareData} data */
  const share = (data) => navigator.share(data).catch((/** @type {Error} */ { name }) => {
    if (name !== "AbortError") byId("link-remarks").textContent = "That could not be sent from here. Download the file, or copy the link.";
  });
  byId("send-link").hidden = !inBrowser || !navigator.share;
  byId("send-link").onclick = () => share({ url: link.textContent });
  sendFile.onclick = () => takeaway.file && share({ files: [takeaway.file] });
  takeaway.onfile = () => {
    const { file } = takeaway;
    sendFile.hidden = !navigator.canShare?.({ files: [file ?? new File([], "card.gif", { type: "image/gif" })] });
    sendFile.disabled = !file;
    sendFile.textContent = file ? "Send the file…" : "Preparing the file…";
  };
}
