// A web worker that fetches the renderer, and answers with its bytes or else with null.
// Zstandard takes a sixth less than gzip, but few browsers will undo it for a script.

import { decompress } from "fzstd";

fetch("studio.wasm.zst")
  .then(async (response) => postMessage(decompress(new Uint8Array(await response.arrayBuffer()))))
  .catch(() => postMessage(null));
