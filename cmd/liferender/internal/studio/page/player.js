// Plays a film on the canvas, with pause and a scrubber.

/** @import {Clip, Still, Sketch} from "./types.js" */
/** @typedef {{clip: Clip, still: Still}} Moment */

import { byId, contextOf } from "./dom.js";
import { Film } from "./film.js";

/** Beyond this many milliseconds behind, playing slows down rather than skips. */
const mostLag = 200;

/**
 * Returns the frame of a clip that is most like a moment of another. A change of
 * look may change the frames and the pace, but not the generations. If those
 * differ too, it goes by the share of the time.
 * @param {Clip} clip
 * @param {Moment} moment
 */
function frameLike(clip, { clip: other, still }) {
  const [last, otherLast] = [clip, other].map(({ views }) => Math.max(1, ...views.map(({ generation }) => generation)));
  const sameRun = Math.abs(last - otherLast) < 0.1 * last;
  const distances = clip.views.map(({ generation, time }) =>
    (sameRun ? (20 * Math.abs(generation - still.generation)) / last : 0) + Math.abs(time / clip.seconds - still.time / other.seconds));
  return still.time === 0 ? 0 : Math.max(0, distances.indexOf(Math.min(...distances)));
}

export class Player {
  #canvas = byId("canvas", HTMLCanvasElement);
  #scrubber = byId("scrubber", HTMLInputElement);
  /** @type {Film | undefined} */
  #film;
  #playing = false;
  #wanted = 0; // the frame to show
  #shown = -1; // the frame of #film that is on the canvas
  #stale = false; // it must be drawn again
  #due = 0; // when #wanted has had its time
  #busy = false;
  /** @type {Moment | undefined} where the user paused, however often the film has changed since */
  #paused;

  /** @type {Moment | undefined} what is on the canvas, unless that is a sketch */
  moment;
  /** @type {(moment: Moment) => DOMMatrix | undefined} moves a picture as it is drawn */
  warp = () => undefined;

  constructor() {
    const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    this.play(!byId("pause").classList.contains("paused"));
    reducedMotion.addEventListener("change", () => reducedMotion.matches && this.play(false));
    byId("pause").onclick = () => this.play(!this.#playing);
    this.#scrubber.addEventListener("input", () => {
      this.#wanted = this.#scrubber.valueAsNumber - 1;
      this.play(false);
    });
  }

  get playing() {
    return this.#playing;
  }

  /** The seconds that have played of the clip. */
  get time() {
    const clip = this.#film?.clip;
    return clip ? Math.max(0, (clip.views[this.#wanted + 1]?.time ?? clip.seconds) - Math.max(0, this.#due - performance.now()) / 1000) : 0;
  }

  /** @param {Film} film which a paused player opens at its moment, so that looks can be compared */
  load(film) {
    this.#film = film;
    this.#wanted = this.#paused && film.clip ? frameLike(film.clip, this.#paused) : 0;
    this.#shown = -1;
    this.#scrubber.max = String(film.length);
    this.#scrubber.valueAsNumber = this.#wanted + 1;
  }

  /** @param {Sketch} sketch to show while its film is made, unless the player is paused on a later frame */
  sketch({ width, height, png }) {
    if (this.#paused?.still.time) return;
    const film = new Film({ width, height, frames: this.#film?.length ?? 1 });
    film.add({ x: 0, y: 0, over: false, seconds: 1, png, width, height });
    this.load(film);
    this.wake();
  }

  /** @param {boolean} playing */
  play(playing) {
    const clip = this.#film?.clip;
    this.#playing = playing;
    this.#paused = playing || !clip ? undefined : { clip, still: clip.views[this.#wanted] };
    this.#due = performance.now();
    byId("pause").ariaLabel = playing ? "Pause" : "Play";
    byId("pause").classList.toggle("paused", !playing);
    this.wake();
  }

  redraw() {
    this.#stale = true;
    this.wake();
  }

  /** Carries on as far as the frames that have arrived allow. */
  async wake() {
    if (this.#busy || !this.#film) return;
    this.#busy = true;
    try {
      while (this.#wanted < this.#film.loaded) {
        if (this.#shown !== this.#wanted || this.#stale) {
          await this.#show(this.#film, this.#wanted);
        } else if (this.#playing) {
          await new Promise(requestAnimationFrame);
          this.#keepTime(this.#film, performance.now());
        } else {
          break;
        }
      }
    } finally {
      this.#busy = false;
    }
  }

  /**
   * @param {Film} film
   * @param {number} now
   */
  #keepTime(film, now) {
    if (!this.#playing || this.#shown < 0) return;
    this.#due = Math.max(this.#due, now - mostLag);
    while (this.#due <= now) {
      const next = (this.#wanted + 1) % film.length;
      if (next >= film.loaded) break;
      this.#wanted = next;
      this.#due += Math.max(film.milliseconds(next), 1);
    }
    this.#scrubber.valueAsNumber = this.#wanted + 1;
  }

  /**
   * @param {Film} film
   * @param {number} frame
   */
  async #show(film, frame) {
    const picture = await film.picture(frame);
    if (film !== this.#film) return;
    const { width, height } = picture;
    if (this.#shown < 0) {
      Object.assign(this.#canvas, { width, height });
      this.#due = performance.now() + film.milliseconds(frame);
    }
    this.moment = film.clip && { clip: film.clip, still: film.clip.views[frame] };
    const warp = this.moment && this.warp(this.moment);
    const context = contextOf(this.#canvas);
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    if (warp) {
      context.imageSmoothingEnabled = false;
      context.drawImage(picture, 0, 0, 1, 1, 0, 0, width, height); // the background
      context.setTransform(warp);
    }
    context.drawImage(picture, 0, 0);
    this.#shown = frame;
    this.#stale = false;
    byId("position").textContent = `${frame + 1} / ${film.length}`;
    this.#scrubber.ariaValueText = this.moment ? `Frame ${frame + 1}, generation ${this.moment.still.generation}` : null;
  }
}
