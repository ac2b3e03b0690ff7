// Sets the view, a key or a label by pointing at the preview.

/** @import {Point} from "./gestures.js" */
/** @import {Moment, Player} from "./player.js" */
/** @import {Clip} from "./types.js" */
/** @import {Work} from "./work.js" */
/** @typedef {{x: number, y: number, columns: number}} View its middle and its width, on the page; see lattice.js */

import { byId } from "./dom.js";
import { followGestures } from "./gestures.js";
import { editLabel } from "./labels.js";
import { latticeOf } from "./lattice.js";

const fewestColumns = 6;

/** Keys bring their own of these, and the user's wait until Keys is switched off. */
const keyed = ["key", "fps", "cell", "margin"];
/** The frames a second of keys, unless they are told another. */
const usualRate = 25;

/** @param {number} number */
const short = (number) => Number(number.toFixed(3));

/** @type {(moment: Moment) => View} */
function viewOf({ clip, still: { left, top, cellSize } }) {
  const [, , width, height] = clip.stage;
  const corner = latticeOf(clip).onPage({ x: left, y: top });
  return { x: corner.x + width / 2 / cellSize, y: corner.y + height / 2 / cellSize, columns: width / cellSize };
}

/** @type {(view: View, clip: Clip, pixel: Point) => Point} the place on the page that a pixel shows */
function placeAt(view, { stage: [left, top, width, height] }, { x, y }) {
  return { x: view.x + ((x - left - width / 2) * view.columns) / width, y: view.y + ((y - top - height / 2) * view.columns) / width };
}

/** @type {(view: View, clip: Clip) => string} as the settings write one */
function written(view, clip) {
  const [[, , width, height], lattice] = [clip.stage, latticeOf(clip)];
  const { x, y } = lattice.inCells(view);
  // The renderer rounds the height up, so more than the fewest rows that give it would make the view grow.
  const rows = Math.floor((Math.round((view.columns * height) / width) - 1) / lattice.rise) + 1;
  const [across, down] = [Math.round(view.columns), rows].map((side) => Math.max(1, side));
  return `${Math.round(x - across / 2)},${Math.round(y - down / 2)},${across}x${down}`;
}

/**
 * In the loop of a spaceship the view travels too, and settings give a place as it
 * lies at generation 0. This returns such a place on the page, and the cells moved in a generation.
 * @param {Point} place
 * @param {Moment} moment
 */
function untravelled({ x, y }, { clip, still }) {
  const { views, loop } = clip;
  // With blends, only the first pictures of later generations are in step with each other.
  const firsts = views.filter(({ generation }, i) => i > 0 && generation !== views[i - 1].generation);
  const [a, b] = [firsts[0], firsts[firsts.length - 1]];
  const span = loop && a ? b.generation - a.generation : 0;
  const speed = span > 0 ? { x: (b.left - a.left) / span, y: (b.top - a.top) / span } : { x: 0, y: 0 };
  const step = latticeOf(clip).onPage(speed);
  return { x: x - step.x * still.generation, y: y - step.y * still.generation, speed: speed.x || speed.y ? speed : undefined };
}

export class Framing {
  #work;
  #player;
  #canvas = byId("canvas", HTMLCanvasElement);
  #keying = byId("keying", HTMLInputElement);
  /** @type {View | undefined} where the user has moved to, until a film shows that */
  #wanted;
  /** @type {Clip | undefined} the one on show when the user let go */
  #outdated;
  #resume = false;

  /**
   * @param {Work} work
   * @param {Player} player
   */
  constructor(work, player) {
    this.#work = work;
    this.#player = player;
    player.warp = (moment) => this.#warp(moment);
    const zoomBy = followGestures(this.#canvas, {
      active: () => this.#possible && Boolean(player.moment),
      move: (from, to, zoom) => this.#move(from, to, zoom),
      rest: () => this.#commit(),
      tap: (at) => this.#label(at),
    });
    byId("zoom-in").onclick = () => zoomBy(1.5);
    byId("zoom-out").onclick = () => zoomBy(1 / 1.5);
    this.#keying.oninput = () => {
      if (this.#keying.checked) player.play(false);
      if (work.held(this.#keying.checked ? "key.aside" : "key").length > 0) work.set(work.swapped(...keyed));
      this.#explain();
    };
  }

  /** Whether the preview is being moved, which a sketch would undo. */
  get moving() {
    return Boolean(this.#wanted);
  }

  get #possible() {
    const { style, panel, shot, strip } = this.#work.inForce();
    return !style && !panel && !shot && strip?.[0] !== "true";
  }

  /** @param {boolean} restored whether the whole work has changed */
  show(restored) {
    const possible = this.#possible;
    byId("tools").hidden = !possible;
    this.#canvas.classList.toggle("movable", possible);
    this.#canvas.tabIndex = possible ? 0 : -1;
    this.#keying.checked = Boolean(this.#work.get("key")) || (this.#keying.checked && !restored);
    this.#explain();
  }

  /** Goes back to the picture as it is, when no film is coming. */
  forget() {
    this.#wanted = this.#outdated = undefined;
    this.#player.redraw();
  }

  #explain() {
    byId("tip").textContent = this.#keying.checked
      ? "Choose a moment below, then drag and zoom to set its key."
      : "Drag and zoom to set the view. Click a cell or a label to write there.";
  }

  /** @type {(from: Point, to: Point, zoom: number) => void} */
  #move(from, to, zoom) {
    const { moment, playing } = this.#player;
    if (!moment) return;
    if (playing) {
      this.#resume = !this.#keying.checked;
      this.#player.play(false);
    }
    const before = this.#wanted ?? viewOf(moment);
    const held = placeAt(before, moment.clip, from);
    const columns = Math.max(before.columns / zoom, fewestColumns);
    const offset = placeAt({ x: 0, y: 0, columns }, moment.clip, to);
    this.#wanted = { x: held.x - offset.x, y: held.y - offset.y, columns };
    this.#outdated = undefined;
    this.#player.redraw();
  }

  /** @param {Moment} moment */
  #warp(moment) {
    if (this.#outdated && moment.clip !== this.#outdated) {
      this.#wanted = this.#outdated = undefined;
      if (this.#resume) this.#player.play(true);
      this.#resume = false;
    }
    if (!this.#wanted) return undefined;
    const [left, top, width, height] = moment.clip.stage;
    const [x, y] = [left + width / 2, top + height / 2];
    const shown = viewOf(moment);
    const scale = shown.columns / this.#wanted.columns;
    const { cellSize } = moment.still;
    return new DOMMatrix().translate(x, y).scale(scale).translate((shown.x - this.#wanted.x) * cellSize - x, (shown.y - this.#wanted.y) * cellSize - y);
  }

  #commit() {
    const { moment } = this.#player;
    if (!moment || !this.#wanted) return;
    this.#outdated = moment.clip;
    const before = JSON.stringify(this.#work.inForce());
    const { x, y, speed } = untravelled(this.#wanted, moment);
    // Only in a loop does a view travel with its spaceship.
    const loops = Boolean(speed) && !this.#work.inForce().endless && (this.#work.held("loop.implied").length > 0 || !this.#work.get("loop"));
    if (this.#keying.checked) this.#setKey(this.#wanted, moment);
    else this.#work.set({ view: written({ ...this.#wanted, x, y }, moment.clip), camera: "", margin: "", ...(loops ? { loop: "true", "loop.implied": "true" } : {}) });
    if (before === JSON.stringify(this.#work.inForce())) this.forget();
  }

  /**
   * Gives a moment a view. The first such key comes with others, which keep the
   * clip's start and end, its pauses there and its length as they are.
   * @param {View} view
   * @param {Moment} moment
   */
  #setKey(view, { clip, still }) {
    const [work, { views }, tick] = [this.#work, clip, 1 / clip.fps];
    /** @type {(still: Moment["still"], time: number, view?: View) => string} */
    const key = (still, time, view = viewOf({ clip, still })) => `${short(time)}s gen ${still.generation} view ${written(view, clip)}`;
    /** @param {string} key */
    const timeOf = (key) => clip.keyTimes[key] ?? parseFloat(key);
    const [first, last] = [views[0], views[views.length - 1]];
    const ends = [key(first, 0), key(first, (views[1]?.time ?? tick) - tick), key(last, last.time), key(last, clip.seconds - tick)];
    const had = work.inForce().key;
    const given = had ?? [...new Set(ends)];
    // Two keys may not fall on one frame.
    const twin = given.find((other) => Math.abs(timeOf(other) - still.time) < Math.max(0.1, tick / 2));
    const own = key(still, twin ? timeOf(twin) : still.time, view);
    const keys = [...given.filter((other) => other !== twin), own].sort((a, b) => timeOf(a) - timeOf(b));
    const fps = work.get("fps") || (clip.fps === usualRate ? "" : String(short(clip.fps)));
    work.set({ ...(had ? {} : { ...work.swapped(...keyed), fps, cell: "", margin: "" }), key: keys });
  }

  /** @param {Point} at */
  #label(at) {
    const { moment, playing } = this.#player;
    if (!moment) return;
    const { clip, still } = moment;
    const { speed, ...place } = untravelled(placeAt(this.#wanted ?? viewOf(moment), clip, at), moment);
    const period = clip.views[clip.frames - 1].generation - clip.views[0].generation + 1;
    const moving = speed ? ` moving ${Math.round(speed.x * period)},${Math.round(speed.y * period)}/${period}` : "";
    const lattice = latticeOf(clip);
    const { writings = [] } = clip.views.slice(0, clip.views.indexOf(still) + 1).findLast(({ writings }) => writings) ?? {};
    const line = writings.find(({ box: [left, top, width, height] }) => Math.abs(at.x - left - width / 2) < (width + height) / 2 && Math.abs(at.y - top - height / 2) < height);
    const box = this.#canvas.getBoundingClientRect();
    const onScreen = { x: box.x + (at.x * box.width) / this.#canvas.width, y: box.y + (at.y * box.height) / this.#canvas.height };
    if (playing) this.#player.play(false);
    editLabel(this.#work, { cell: lattice.cellAt(lattice.inCells(place)), moving, line: line?.text, onScreen }).then(() => playing && this.#player.play(true));
  }
}
