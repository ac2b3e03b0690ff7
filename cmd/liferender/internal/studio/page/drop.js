// Takes what is dropped or pasted anywhere on the page.

import { byId } from "./dom.js";

/** @param {(file: File, setting?: string) => void} take is told the setting in whose control a file was chosen */
export function onFile(take) {
  const veil = byId("veil");
  /** @type {(event: Event, data: DataTransfer | null) => void} */
  const receive = (event, data) => {
    if (!data?.files.length) return;
    event.preventDefault();
    for (const file of data.files) take(file);
  };

  for (const type of /** @type {const} */ (["dragenter", "dragover"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      veil.hidden = false;
    });
  }
  // The veil covers the window, so leaving it is leaving the page. A drag may also
  // end without a word, but the pointer and the keys are silent until it has.
  const lift = () => (veil.hidden = true);
  veil.addEventListener("dragleave", lift);
  for (const type of ["drop", "dragend", "pointermove", "pointerdown", "keydown"]) addEventListener(type, lift);

  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("paste", (event) => {
    // Word processors add a picture of the text that was copied.
    if (!(isTyping(event) && event.clipboardData?.types.includes("text/plain"))) receive(event, event.clipboardData);
  });
  addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.files)) return;
    for (const file of target.files) take(file, target.name);
    target.value = ""; // so that the same file can be chosen again once edited
  });
}

/** @param {(text: string) => void} take text that is pasted outside any field */
export function onText(take) {
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text?.trim() && !isTyping(event) && !event.defaultPrevented) take(text);
  });
}

/** @param {Event} event */
const isTyping = ({ target }) => target instanceof Element && target.matches("textarea, [type=text]");
