// Talks to the server.

export async function fetchCatalog() {
  return (await fetch("settings")).json();
}

/** Asks for a render, and yields its events as they come; see reply.go. */
export async function* render(values, file, signal) {
  const body = new FormData();
  body.set("settings", JSON.stringify(values));
  if (file) body.set("file", file);
  const response = await fetch("render", { method: "POST", body, signal });
  for await (const line of lines(response.body)) {
    signal.throwIfAborted();
    yield JSON.parse(line);
  }
}

async function* lines(stream) {
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const parts = read.value.split("\n");
    parts[0] = unfinished + parts[0];
    unfinished = parts.pop();
    yield* parts;
  }
}

/** Decodes base64, which is how bytes travel in JSON. */
export function bytesOf(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
