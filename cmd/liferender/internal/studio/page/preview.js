// Each change to the work starts a render and cancels the last.

/** @import {Controls} from "./controls.js" */
/** @import {Framing} from "./framing.js" */
/** @import {Player} from "./player.js" */
/** @import {Shelf} from "./shelf.js" */
/** @import {Speaker} from "./speaker.js" */
/** @import {Takeaway} from "./takeaway.js" */
/** @import {Equivalent, Problem, Renderer, Report, Values} from "./types.js" */
/** @import {Work} from "./work.js" */
/** @typedef {{work: Work, shelf: Shelf, renderer: Renderer, controls: Controls, player: Player, speaker: Speaker, framing: Framing, takeaway: Takeaway}} Parts */

import { bytesOf } from "./bytes.js";
import { all, byId } from "./dom.js";
import { Film } from "./film.js";
import { plain } from "./words.js";

/**
 * @param {"empty" | "working" | "playing" | "ready" | "failed"} state playing is before the file has come
 * @param {string} [notice]
 */
function setState(state, notice = "") {
  byId("preview").dataset.state = state;
  byId("notice").textContent = notice;
}

export class Preview {
  #parts;
  #latest = new AbortController();
  /** @type {Film | undefined} that of the render in progress */
  #film;
  #order = ""; // what the latest render is of
  /** @type {string | undefined} the setting that was changed last */
  #touched;
  /** @type {{setting: string, value: string} | undefined} the change after which renders began to fail */
  #suspect;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /**
   * Renders the work, unless that would give the same.
   * @param {string | undefined} touched
   * @param {number} delay milliseconds in which to wait for another change
   */
  async update(touched, delay) {
    const { work, shelf, renderer, controls, speaker, takeaway } = this.#parts;
    const values = work.inForce();
    const order = JSON.stringify([work.tab, values, shelf.idsFor([values])]);
    if (order === this.#order) return;
    this.#order = order;
    this.#touched = touched;
    this.#film = undefined;
    this.#latest.abort();
    const { signal } = (this.#latest = new AbortController());
    const hasSeed = values.add || values.panel || values.shot || values.photo || Object.keys(values).some((name) => work.rows.get(name)?.isSource);
    controls.blame();
    speaker.load();
    byId("hear").hidden = !values.sound;
    takeaway.reset(Boolean(hasSeed));
    if (!hasSeed) return setState("empty", all(`[data-source="${work.tab}"][data-prompt]`)[0].dataset.prompt);
    setState("working");
    try {
      if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
      signal.throwIfAborted();
      await this.#follow(renderer("render", values, shelf.filesFor(values), signal), values, signal);
    } catch (error) {
      if (!signal.aborted) this.fail({ message: /** @type {Error} */ (error).message });
    }
  }

  /**
   * Shows a problem in the place of the preview, and beside its setting.
   * @param {Problem} problem
   * @param {Equivalent} [equivalent]
   */
  fail({ setting, message }, equivalent) {
    const { controls, framing, takeaway } = this.#parts;
    this.#latest.abort();
    this.#order = "";
    controls.blame({ setting, message: plain(message) });
    framing.forget();
    takeaway.reset(false);
    if (equivalent) takeaway.showEquivalent(equivalent);
    // What has all its frames can be watched, though its file cannot be made.
    if (this.#film && this.#film.loaded === this.#film.length) {
      byId("news").textContent = `There is no file. ${plain(message)}`;
      setState("ready");
    } else {
      setState("failed", plain(message));
    }
    this.#film = undefined;
  }

  /**
   * @param {AsyncGenerator<Report>} reports
   * @param {Values} values
   * @param {AbortSignal} signal
   */
  async #follow(reports, values, signal) {
    const { work, controls, player, speaker, framing, takeaway } = this.#parts;
    const pieces = [];
    let equivalent;
    /** @type {Problem | undefined} */
    let problem;
    // It reads to the end, so that a worker is known to be free again.
    for await (const report of reports) {
      if (signal.aborted) continue;
      ({ problem } = report);
      if (report.equivalent) {
        takeaway.showEquivalent((equivalent = report.equivalent));
      } else if (report.sketch && !framing.moving) {
        player.sketch(report.sketch);
      } else if (report.auto) {
        Object.assign(work.auto, report.auto);
        controls.showAuto();
      } else if (report.clip) {
        controls.warn((report.clip.warnings ?? []).map(plain).join(". "));
        this.#suspect = undefined;
        takeaway.showClip(report.clip);
        player.load((this.#film = new Film(report.clip, report.clip)));
        byId("canvas").ariaLabel = values.text ? `An animation of the words: ${[...values.text, ...(values.then ?? [])].join(". ")}` : `The animation: ${report.clip.summary}`;
        setState("playing");
      } else if (report.patch) {
        this.#film?.add(report.patch);
        player.wake();
      } else if (report.sound) {
        speaker.load(new Blob([bytesOf(report.sound)]));
      } else if (report.piece) {
        pieces.push(bytesOf(report.piece));
      } else if (report.notes) {
        takeaway.note(report.notes);
      } else if (report.size) {
        takeaway.showFile(pieces, report.size);
      }
    }
    signal.throwIfAborted();
    if (problem) return this.fail({ ...problem, setting: problem.setting || this.#likelyCause() }, equivalent);
    if (!takeaway.file) throw new Error("The render was cut short.");
    this.#film = undefined;
    setState("ready");
  }

  /** A problem that names no setting stays with the change that brought it, while that holds. */
  #likelyCause() {
    /** @param {string} setting */
    const valueOf = (setting) => JSON.stringify(this.#parts.work.inForce()[setting]);
    if (!this.#suspect || valueOf(this.#suspect.setting) !== this.#suspect.value) {
      const setting = this.#touched === "palette" ? undefined : this.#touched; // which can only fail by name
      this.#suspect = setting ? { setting, value: valueOf(setting) } : undefined;
    }
    return this.#suspect?.setting;
  }
}
