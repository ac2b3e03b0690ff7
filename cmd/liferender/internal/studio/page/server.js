// Renders by asking the server of liferender studio.

/** @import {Renderer} from "./types.js" */

export const stopped = "The studio has stopped. Start it again in the terminal; your work is in this page's address, from the # on.";

const busy = 503;

/** @type {Renderer} */
export async function* askServer(job, values, files, signal) {
  const body = new FormData();
  body.set("settings", JSON.stringify(values));
  for (const file of files) body.append("attachment", file);
  try {
    let response;
    // A busy server has kept the request waiting for some seconds already.
    do response = await fetch(job, { method: "POST", body, signal });
    while (response.status === busy && (await response.text()));
    for await (const line of lines(response)) {
      signal.throwIfAborted();
      yield JSON.parse(line);
    }
  } catch {
    throw new Error(stopped);
  }
}

/** @param {Response} response */
async function* lines({ body }) {
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const parts = read.value.split("\n");
    parts[0] = unfinished + parts[0];
    unfinished = parts.pop() ?? "";
    yield* parts;
  }
}

/**
 * Tells when the server stops, and when it is back.
 * @param {(running: boolean) => void} tell
 */
export function watchServer(tell) {
  let running = true;
  setInterval(async () => {
    if (document.hidden) return;
    const answers = await fetch("icon.svg", { method: "HEAD" }).then(() => true, () => false);
    if (answers !== running) tell((running = answers));
  }, 2000);
}
