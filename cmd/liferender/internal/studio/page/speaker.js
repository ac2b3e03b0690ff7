// Plays a clip's sound in step with its preview, once the user has asked to hear it.

/** @import {Player} from "./player.js" */

import { byId } from "./dom.js";

/** Seconds by which the sound may stray from the picture before it is moved. */
const slack = 0.25;

export class Speaker {
  #player;
  #button = byId("hear");
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {{wav: Blob, buffer?: Promise<AudioBuffer>} | undefined} */
  #sound;
  /** @type {{source: AudioBufferSourceNode, began: number} | undefined} */
  #playing;
  #timer = 0;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    this.#button.onclick = () => this.hear(!this.#timer);
  }

  /** @param {boolean} wanted A browser allows it only during a tap. */
  hear(wanted) {
    clearInterval(this.#timer);
    this.#timer = wanted ? setInterval(() => this.#follow(), 50) : 0;
    this.#button.ariaPressed = String(wanted);
    if (!wanted) return this.#stop();
    // Or an iPhone's ring switch would silence it.
    Object.assign(/** @type {{audioSession?: object}} */ (navigator).audioSession ?? {}, { type: "playback" });
    (this.#context ??= new AudioContext()).resume();
  }

  /** @param {Blob} [wav] of the clip that is on show, if it has any */
  load(wav) {
    this.#stop();
    this.#sound = wav && { wav };
  }

  async #follow() {
    const [context, sound] = [this.#context, this.#sound];
    if (!context || !sound) return;
    const buffer = await (sound.buffer ??= sound.wav.arrayBuffer().then((bytes) => context.decodeAudioData(bytes)));
    const { moment, playing, time } = this.#player;
    if (!moment || !playing || document.hidden || !this.#timer || sound !== this.#sound) return this.#stop();
    const { seconds } = moment.clip;
    const ahead = this.#playing ? Math.abs(context.currentTime - this.#playing.began - time) % seconds : NaN;
    if (ahead < slack || ahead > seconds - slack) return;
    this.#stop();
    const source = new AudioBufferSourceNode(context, { buffer, loop: true, loopEnd: seconds });
    source.connect(context.destination);
    source.start(0, time);
    this.#playing = { source, began: context.currentTime - time };
  }

  #stop() {
    this.#playing = void this.#playing?.source.stop();
  }
}
