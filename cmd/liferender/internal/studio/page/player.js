// Plays a film on the canvas, with pause and a scrubber.

import { byId } from "./dom.js";
import { Film } from "./film.js";

/** Beyond this many milliseconds behind, playing slows down rather than skips. */
const mostLag = 200;

export class Player {
  #canvas = byId("canvas");
  #scrubber = byId("scrubber");
  #film;
  #playing;
  #wanted = 0; // the frame to show
  #shown = -1; // the frame of #film that is on the canvas
  #due = 0; // when #wanted has had its time
  #busy = false;

  constructor() {
    const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    this.#play(!reducedMotion.matches);
    reducedMotion.addEventListener("change", () => reducedMotion.matches && this.#play(false));
    byId("pause").addEventListener("click", () => this.#play(!this.#playing));
    this.#scrubber.addEventListener("input", () => {
      this.#wanted = this.#scrubber.valueAsNumber - 1;
      this.#play(false);
    });
  }

  /** Changes the film. A paused player keeps its place, so that looks can be compared. */
  load(film) {
    this.#film = film;
    this.#wanted = this.#playing ? 0 : Math.min(this.#wanted, film.length - 1);
    this.#shown = -1;
    this.#scrubber.max = film.length;
    this.#scrubber.value = this.#wanted + 1;
  }

  /** Shows a first frame while its film is made, unless the player is paused on another. */
  sketch({ width, height, png }) {
    if (!this.#playing && this.#wanted > 0) return;
    const film = new Film({ width, height, frames: this.#film?.length ?? 1 });
    film.add({ x: 0, y: 0, seconds: 1, png });
    this.load(film);
    this.wake();
  }

  #play(playing) {
    this.#playing = playing;
    this.#due = performance.now();
    byId("pause").ariaLabel = playing ? "Pause" : "Play";
    byId("pause").classList.toggle("paused", !playing);
    this.wake();
  }

  /** Carries on as far as the frames that have arrived allow. */
  async wake() {
    if (this.#busy || !this.#film) return;
    this.#busy = true;
    try {
      while (this.#wanted < this.#film.loaded && (this.#playing || this.#shown !== this.#wanted)) {
        if (this.#shown !== this.#wanted) {
          await this.#show(this.#film, this.#wanted);
        } else {
          await new Promise(requestAnimationFrame);
          this.#keepTime(performance.now());
        }
      }
    } finally {
      this.#busy = false;
    }
  }

  #keepTime(now) {
    if (!this.#playing || this.#shown < 0) return;
    this.#due = Math.max(this.#due, now - mostLag);
    while (this.#due <= now) {
      const next = (this.#wanted + 1) % this.#film.length;
      if (next >= this.#film.loaded) break;
      this.#wanted = next;
      this.#due += this.#film.milliseconds(next);
    }
    this.#scrubber.value = this.#wanted + 1;
  }

  async #show(film, frame) {
    const picture = await film.picture(frame);
    if (film !== this.#film) return;
    if (this.#shown < 0) {
      Object.assign(this.#canvas, { width: picture.width, height: picture.height });
      this.#due = performance.now() + film.milliseconds(frame);
    }
    const context = this.#canvas.getContext("2d");
    context.clearRect(0, 0, picture.width, picture.height);
    context.drawImage(picture, 0, 0);
    this.#shown = frame;
    byId("position").textContent = `${frame + 1} / ${film.length}`;
  }
}
