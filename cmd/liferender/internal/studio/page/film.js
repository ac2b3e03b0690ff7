// The frames of one preview. Each is a patch on the one before, so going back
// means starting again from a saved picture.

import { bytesOf } from "./api.js";
import { element } from "./dom.js";

const savedBytes = 96_000_000;
const decodedAtOnce = 12;

export class Film {
  #patches = [];
  #saved = new Map(); // whole pictures, by frame
  #saveEvery;
  #context;
  #at = -1; // the frame that #context holds

  constructor({ width, height, frames }) {
    this.length = frames;
    this.#context = element("canvas", { width, height }).getContext("2d");
    this.#saveEvery = Math.max(decodedAtOnce, Math.ceil((frames * width * height * 4) / savedBytes));
  }

  add(patch) {
    this.#patches.push(patch);
  }

  /** How many frames have arrived. */
  get loaded() {
    return this.#patches.length;
  }

  milliseconds(frame) {
    return this.#patches[frame].seconds * 1000;
  }

  /** Returns a canvas that holds a frame until the next call. Calls must not overlap. */
  async picture(frame) {
    this.#rewindFor(frame);
    while (this.#at < frame) {
      const batch = this.#patches.slice(this.#at + 1, Math.min(frame, this.#at + decodedAtOnce) + 1);
      const bitmaps = await Promise.all(batch.map(({ png }) => createImageBitmap(new Blob([bytesOf(png)], { type: "image/png" }))));
      batch.forEach((patch, i) => this.#advance(patch, bitmaps[i]));
    }
    return this.#context.canvas;
  }

  /** Moves to the latest known picture that is not after a frame. */
  #rewindFor(frame) {
    if (this.#at > frame) this.#at = -1;
    const nearest = Math.max(-1, ...[...this.#saved.keys()].filter((saved) => saved <= frame));
    if (nearest > this.#at) {
      this.#paint({ x: 0, y: 0, over: false }, this.#saved.get(nearest));
      this.#at = nearest;
    }
  }

  #advance(patch, bitmap) {
    this.#paint(patch, bitmap);
    bitmap.close();
    if (++this.#at % this.#saveEvery === 0 && !this.#saved.has(this.#at)) {
      const { canvas } = this.#context;
      const copy = element("canvas", { width: canvas.width, height: canvas.height });
      copy.getContext("2d").drawImage(canvas, 0, 0);
      this.#saved.set(this.#at, copy);
    }
  }

  #paint({ x, y, over }, picture) {
    if (!over) this.#context.clearRect(x, y, picture.width, picture.height);
    this.#context.drawImage(picture, x, y);
  }
}
