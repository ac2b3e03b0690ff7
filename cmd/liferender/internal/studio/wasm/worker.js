// Runs the renderer in a web worker. The other halves are worker_js.go and the
// page's workers.js.

import "./wasm_exec.js";
import { drawText } from "./lettering.js";
import { lendScratchFiles } from "./scratch.js";
import { openVideo } from "./video.js";

/** @typedef {{job: string, settings: string, files: {name: string, bytes: Uint8Array}[]}} Task */

/** @type {(task: Task) => void} */
let begin = () => {};

const host = {
  /** @type {(() => void) | undefined} Go sets it while it has a task. */
  cancel: undefined,

  /** @returns {Promise<Task>} */
  next() {
    postMessage({ state: "idle" });
    return new Promise((resolve) => (begin = resolve));
  },

  /** @param {string} line an event, as JSON */
  post(line) {
    postMessage({ line });
  },

  /** Settles once waiting messages have been read. A timer would take 4 ms. */
  breathe() {
    const { port1, port2 } = new MessageChannel();
    port2.postMessage(null);
    return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
  },
};

/** @param {WebAssembly.Module} module */
async function run(module) {
  Object.assign(globalThis, { host, drawText, openVideo: "VideoEncoder" in globalThis ? openVideo : undefined });
  lendScratchFiles();
  try {
    const go = new Go();
    await go.run(await WebAssembly.instantiate(module, go.importObject));
  } finally {
    postMessage({ state: "dead" });
  }
}

/** @param {MessageEvent<{module?: WebAssembly.Module, task?: Task}>} message with neither, it cancels */
onmessage = ({ data: { module, task } }) => {
  if (module) run(module);
  else if (task) begin(task);
  else host.cancel?.();
};
