// The Share dialog: a link to the card alone where one will do, and else its file.

/** @import {Shelf} from "./shelf.js" */
/** @import {Takeaway} from "./takeaway.js" */
/** @import {Clip, Parcel, Renderer, Values} from "./types.js" */
/** @import {Work} from "./work.js" */
/** @typedef {{work: Work, shelf: Shelf, renderer: Renderer, takeaway: Takeaway, inBrowser: boolean}} Studio */

import { byId } from "./dom.js";
import { sealLink } from "./link.js";
import { copy } from "./takeaway.js";
import { plain } from "./words.js";

/** Discord takes no more characters, and other chats take at least so many. */
const longestLink = 2000;

/**
 * Asks the renderer for what is drawn, without the names and the rest of the files.
 * @param {Values} values
 * @param {Studio} studio
 * @param {AbortSignal} signal
 * @returns {Promise<Parcel>}
 */
async function parcelOf(values, { shelf, renderer }, signal) {
  const files = shelf.filesFor(values);
  if (files.length === 0 && !values.pattern && !values.panel && !values.shot) return { settings: values };
  let parcel, problem;
  for await (const report of renderer("share", values, files, signal)) ({ parcel, problem } = report);
  if (!parcel) throw new Error(problem?.message ?? "the studio did not answer");
  return parcel;
}

/**
 * Returns a link that holds the whole card, or throws the reason why there is none.
 * @param {Clip} clip
 * @param {Studio} studio
 * @param {AbortSignal} signal
 */
async function linkTo(clip, studio, signal) {
  // Of the file that the sender chose, only the canvas is part of the card.
  const { format, quality, "max-size": mostBytes, for: target, ...values } = studio.work.inForce();
  if (values.sound) values.format = ["gif"]; // or it would be a video, which opens on the dark card
  if (target) values.size = [`${clip.width}x${clip.height}`];
  const { settings, files = [] } = await parcelOf(values, studio, signal);
  if (files.length > 0 && !studio.inBrowser) throw new Error("a link cannot hold its files");
  const fragment = await sealLink({ values: settings, ground: studio.work.auto.background?.[0].slice(1), files: files.map(({ name, content }) => [name, content]) });
  const link = location.origin + location.pathname + fragment;
  if (link.length > longestLink) throw new Error("a link to it would be too long for a chat");
  return link;
}

/** @param {Studio} studio */
export function offerSharing(studio) {
  const { takeaway, inBrowser } = studio;
  const [sendFile, dialog] = [byId("send-file", HTMLButtonElement), byId("sharing", HTMLDialogElement)];

  /** @type {(link: string, remark: string) => void} */
  const show = (link, remark) => {
    byId("link").textContent = byId("try-link", HTMLAnchorElement).href = link;
    byId("try-link").hidden = !link;
    byId("link-row").hidden = !link || !inBrowser;
    byId("send-link").hidden = !link || !inBrowser || !navigator.share;
    byId("link-remarks").textContent = remark;
  };
  /** @type {AbortController | undefined} */
  let making;
  async function refresh() {
    const { clip, file } = takeaway;
    if (byId("share", HTMLButtonElement).disabled) dialog.close(); // there is no card after all
    sendFile.hidden = !navigator.canShare?.({ files: [file ?? new File([], "card.gif", { type: "image/gif" })] });
    sendFile.disabled = !file;
    sendFile.textContent = file ? "Send the file…" : "Preparing the file…";
    byId("save-file").classList.toggle("primary", Boolean(sendFile.hidden));
    // Only a card that could be planned is sure to open.
    if (!dialog.open || !clip || making) return;
    const { signal } = (making = new AbortController());
    const [link, remark] = await linkTo(clip, studio, signal).then(
      (link) => [link, inBrowser ? "The link opens the card alone. It holds only what is drawn, and nothing is uploaded." : "Send it as a file, since a link to this studio opens on this computer alone."],
      (/** @type {Error} */ { message }) => ["", `Send it as a file. ${plain(message)}.`]);
    if (!signal.aborted) show(link, remark);
  }
  takeaway.onchange = refresh;
  byId("share").onclick = () => {
    making = void making?.abort();
    show("", "Preparing…");
    dialog.showModal();
    refresh();
  };
  byId("copy-link").onclick = () => copy(byId("copy-link"), byId("link"));
  byId("save-file").onclick = () => takeaway.deliver();

  /** @param {ShareData} data */
  const share = (data) => navigator.share(data).catch((/** @type {Error} */ { name }) => {
    if (name !== "AbortError") byId("link-remarks").textContent = "That could not be sent from here. Download the file, and send that.";
  });
  byId("send-link").onclick = () => share({ url: byId("link").textContent });
  sendFile.onclick = () => takeaway.file && share({ files: [takeaway.file] });
}
