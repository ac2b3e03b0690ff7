// The frames of one preview. Each is a patch on the one before, so going back
// means starting again from a saved picture.

/** @import {Clip, Patch} from "./types.js" */

import { bytesOf } from "./bytes.js";
import { contextOf, element } from "./dom.js";

const savedBytes = 96_000_000;
const decodedAtOnce = 12;

export class Film {
  /** @type {Patch[]} */
  #patches = [];
  /** @type {Map<number, HTMLCanvasElement>} whole pictures, by frame */
  #saved = new Map();
  #saveEvery;
  #context;
  #at = -1; // the frame that #context holds

  /**
   * @param {{width: number, height: number, frames: number}} extent
   * @param {Clip} [clip] which a sketch lacks
   */
  constructor({ width, height, frames }, clip) {
    this.clip = clip;
    this.length = frames;
    this.#context = contextOf(element("canvas", { width, height }));
    this.#saveEvery = Math.max(decodedAtOnce, Math.ceil((frames * width * height * 4) / savedBytes));
  }

  /** @param {Patch} patch */
  add(patch) {
    this.#patches.push(patch);
  }

  /** How many frames have arrived. */
  get loaded() {
    return this.#patches.length;
  }

  /** @param {number} frame */
  milliseconds(frame) {
    return this.#patches[frame].seconds * 1000;
  }

  /**
   * Returns a canvas that holds a frame until the next call. Calls must not overlap.
   * @param {number} frame
   */
  async picture(frame) {
    this.#rewindFor(frame);
    while (this.#at < frame) {
      const batch = this.#patches.slice(this.#at + 1, Math.min(frame, this.#at + decodedAtOnce) + 1);
      const bitmaps = await Promise.all(batch.map(({ png }) => createImageBitmap(new Blob([bytesOf(png)], { type: "image/png" }))));
      batch.forEach((patch, i) => this.#advance(patch, bitmaps[i]));
    }
    return this.#context.canvas;
  }

  /**
   * Moves to the latest known picture that is not after a frame.
   * @param {number} frame
   */
  #rewindFor(frame) {
    if (this.#at > frame) this.#at = -1;
    const nearest = Math.max(-1, ...[...this.#saved.keys()].filter((saved) => saved <= frame));
    const picture = this.#saved.get(nearest);
    if (picture && nearest > this.#at) {
      this.#paint({ x: 0, y: 0, over: false }, picture);
      this.#at = nearest;
    }
  }

  /**
   * @param {Patch} patch
   * @param {ImageBitmap} bitmap
   */
  #advance(patch, bitmap) {
    this.#paint(patch, bitmap);
    bitmap.close();
    if (++this.#at % this.#saveEvery === 0 && !this.#saved.has(this.#at)) {
      const { canvas } = this.#context;
      const copy = element("canvas", { width: canvas.width, height: canvas.height });
      contextOf(copy).drawImage(canvas, 0, 0);
      this.#saved.set(this.#at, copy);
    }
  }

  /**
   * @param {Omit<Patch, "png" | "seconds">} place
   * @param {ImageBitmap | HTMLCanvasElement} picture
   */
  #paint({ x, y, over, width, height }, picture) {
    if (!over) this.#context.clearRect(x, y, picture.width, picture.height);
    this.#context.drawImage(picture, x, y, width ?? picture.width, height ?? picture.height);
  }
}
