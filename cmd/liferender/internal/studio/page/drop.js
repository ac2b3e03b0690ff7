// Takes a file that is dropped or pasted anywhere on the page.

import { byId } from "./dom.js";

export function onFile(take) {
  const veil = byId("veil");
  const hasFile = (event) => event.dataTransfer.types.includes("Files");
  function receive(event, [file]) {
    if (!file) return;
    event.preventDefault();
    take(file);
  }

  for (const type of ["dragenter", "dragover"]) {
    addEventListener(type, (event) => {
      if (!hasFile(event)) return;
      event.preventDefault();
      veil.hidden = false;
    });
  }
  // The veil covers the window, so leaving it is leaving the page.
  veil.addEventListener("dragleave", () => (veil.hidden = true));
  addEventListener("drop", (event) => {
    veil.hidden = true;
    receive(event, event.dataTransfer.files);
  });
  addEventListener("paste", (event) => {
    // Word processors add a picture of the text that was copied.
    const typing = event.target.matches?.("textarea, [type=text]") && event.clipboardData.types.includes("text/plain");
    if (!typing) receive(event, event.clipboardData.files);
  });
}
