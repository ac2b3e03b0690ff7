// Renders in web workers, as a static site does. The other half is wasm/worker.js.

/** @import {Catalog, Renderer} from "./types.js" */

/** Milliseconds that a cancelled worker gets to stop by itself, and so be used again. */
const grace = 500;
const mostIdle = 2;

/** A web worker that runs the renderer, and what it has said. */
class Hand {
  #worker = new Worker("worker.js", { type: "module" });
  /** @type {{line?: string, state?: "idle" | "dead"}[]} */
  #unread = [];
  #wake = () => {};

  /** @param {Promise<WebAssembly.Module>} module */
  constructor(module) {
    this.#worker.onmessage = ({ data }) => {
      this.#unread.push(data);
      this.#wake();
    };
    this.#worker.onerror = () => this.end();
    this.started = module.then((module) => {
      this.#worker.postMessage({ module });
      return this.next();
    });
  }

  async next() {
    while (this.#unread.length === 0) await new Promise((resolve) => (this.#wake = () => resolve(null)));
    return this.#unread.shift() ?? {};
  }

  /** @param {object} [task] with none, the one in hand is cancelled */
  send(task) {
    this.#worker.postMessage({ task });
  }

  end() {
    this.#worker.terminate();
    this.#unread = [{ state: "dead" }];
    this.#wake();
  }
}

async function compile() {
  const unpacker = new Worker("unpack.js");
  try {
    /** @type {MessageEvent<BufferSource>} */
    const { data } = await new Promise((onmessage, onerror) => Object.assign(unpacker, { onmessage, onerror }));
    return await WebAssembly.compile(data);
  } catch (cause) {
    throw new Error("The animation could not be loaded. Check the connection and reload, or try a newer browser.", { cause });
  } finally {
    unpacker.terminate();
  }
}

/**
 * @param {Catalog} catalog
 * @returns {Renderer}
 */
export function startWorkers({ mostSeconds }) {
  const module = compile();
  const idle = [new Hand(module)];

  return async function* (job, values, files, signal) {
    const contents = await Promise.all(files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })));
    await module;
    signal.throwIfAborted();
    const hand = idle.pop() ?? new Hand(module);
    /** @type {{line?: string, state?: string}} */
    let said = {};
    let late = false;
    let timer = 0;
    const cancel = () => {
      hand.send();
      clearTimeout(timer);
      timer = setTimeout(() => hand.end(), grace);
    };
    try {
      if ((await hand.started).state === "dead") throw new Error("The studio cannot run in this browser; try a newer one.");
      if (signal.aborted) {
        said = { state: "idle" };
        throw signal.reason;
      }
      hand.send({ job, settings: JSON.stringify(values), files: contents });
      signal.addEventListener("abort", cancel);
      timer = setTimeout(() => ((late = true), hand.end()), mostSeconds * 1000);
      while ((said = await hand.next()).line) {
        if (signal.aborted) continue;
        // One in reserve lets the next change start at once.
        if (idle.length === 0 && said.line.startsWith('{"sketch"')) idle.push(new Hand(module));
        yield JSON.parse(said.line);
      }
      if (late) throw new Error(`The render takes too long, and the studio stops at ${mostSeconds} seconds; ask for less.`);
      if (said.state === "dead") throw new Error("The render needs more memory than this browser gives; ask for less.");
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", cancel);
      if (said.state === "idle" && idle.length < mostIdle) idle.push(hand);
      else hand.end();
    }
  };
}

/**
 * Marks the formats of video that this browser has no encoder for, and those that it can give no sound.
 * @param {Catalog} catalog
 */
export async function ruleOutVideo(catalog) {
  new Audio().canPlayType("video/mp4"); // WebKitGTK 2.50 crashes in an encoder unless this has woken GStreamer
  const { configFor, soundConfigFor } = await import("./video.js");
  await Promise.all(catalog.settings.flatMap((row) => row.choices ?? []).filter(({ isVideo }) => isVideo).map(async (choice) => {
    const format = choice.value === "mp4" ? "mp4" : "webm";
    await configFor(format, { width: 320, height: 240 }, true).catch(() => (choice.obstacle = "This browser cannot make this kind of video"));
    await soundConfigFor(format).catch(() => (choice.isSilent = true));
  }));
}
