// Turns a mouse, fingers and keys on a canvas into moves and taps, in its own pixels.

/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} Hands
 * @property {() => boolean} active whether the canvas takes gestures now
 * @property {(from: Point, to: Point, zoom: number) => void} move what was at from is to be at to
 * @property {() => void} rest a run of moves has ended
 * @property {(at: Point) => void} tap
 */

/** A press that moves fewer pixels of the screen than this is a tap. */
const slack = 5;
/** Milliseconds after which the wheel or the keys count as resting. */
const pause = 350;

/**
 * Returns a function that zooms about the middle.
 * @param {HTMLCanvasElement} canvas
 * @param {Hands} hands
 */
export function followGestures(canvas, { active, move, rest, tap }) {
  /** @type {Map<number, Point>} where each pointer that is down last was, on the screen */
  const pointers = new Map();
  let moved = false;
  let timer = 0;

  /** @param {Point} point */
  function onCanvas({ x, y }) {
    const box = canvas.getBoundingClientRect();
    return { x: ((x - box.left) * canvas.width) / box.width, y: ((y - box.top) * canvas.height) / box.height };
  }
  function grip() {
    const [a, b = a] = pointers.values();
    return { middle: onCanvas({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }), spread: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
  }
  /** @type {Hands["move"]} */
  function nudge(from, to, zoom) {
    move(from, to, zoom);
    clearTimeout(timer);
    timer = setTimeout(rest, pause);
  }
  const middle = () => ({ x: canvas.width / 2, y: canvas.height / 2 });
  /** @param {number} zoom */
  const zoomBy = (zoom) => nudge(middle(), middle(), zoom);

  canvas.onpointerdown = (event) => {
    if (!active() || event.button !== 0) return;
    moved = pointers.size > 0;
    pointers.set(event.pointerId, { x: event.x, y: event.y });
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = ({ pointerId, x, y }) => {
    const last = pointers.get(pointerId);
    if (!last || (!moved && Math.hypot(x - last.x, y - last.y) < slack)) return;
    moved = true;
    const before = grip();
    pointers.set(pointerId, { x, y });
    const after = grip();
    move(before.middle, after.middle, after.spread / before.spread);
  };
  canvas.onpointerup = canvas.onpointercancel = ({ pointerId }) => {
    if (pointers.delete(pointerId) && pointers.size === 0 && moved) rest();
  };
  canvas.onclick = (event) => active() && !moved && tap(onCanvas(event));
  canvas.addEventListener("wheel", (event) => {
    if (!active()) return;
    event.preventDefault();
    // A pinch on a touchpad comes as a wheel with Ctrl, in smaller steps.
    const turned = event.deltaY * (event.deltaMode || event.ctrlKey ? 8 : 1);
    nudge(onCanvas(event), onCanvas(event), Math.exp(-Math.max(-300, Math.min(turned, 300)) / 500));
  }, { passive: false });
  canvas.onkeydown = (event) => {
    if (!active() || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = canvas.width / 10;
    const from = middle();
    const shift = { ArrowLeft: [step, 0], ArrowRight: [-step, 0], ArrowUp: [0, step], ArrowDown: [0, -step] }[event.key];
    if (shift) nudge(from, { x: from.x + shift[0], y: from.y + shift[1] }, 1);
    else if (["+", "=", "-"].includes(event.key)) zoomBy(event.key === "-" ? 0.8 : 1.25);
    else if (event.key === "Enter") tap(from);
    else return;
    event.preventDefault();
  };
  return zoomBy;
}
