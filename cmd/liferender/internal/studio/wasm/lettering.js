// Draws text in the device's own fonts, for internal/source/font.

/** @type {Record<string, string>} Each has its own way to write Han. */
const languages = { SC: "zh-Hans", JP: "ja", KR: "ko" };

/** No font has these. The box for a missing character may be wider beyond the first plane. */
const unassigned = ["\u0378", "\u{2fffd}", "\u{10fffd}"];

/** @param {TextMetrics} size */
const outline = (size) => String([size.width, size.actualBoundingBoxLeft, size.actualBoundingBoxRight, size.actualBoundingBoxAscent, size.actualBoundingBoxDescent]);

/** @type {OffscreenCanvasRenderingContext2D | null | undefined} */
let context;

/**
 * Returns the pixels of a text with its pen at x and y, or nothing if it has a character that no font has.
 * @param {string} text
 * @param {number} em in pixels
 * @param {boolean} serif
 * @param {boolean} bold
 * @param {string} region
 * @param {boolean} rightToLeft
 */
export function drawText(text, em, serif, bold, region, rightToLeft) {
  const pen = (context ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }));
  if (!pen) return undefined;
  const family = serif ? "serif" : "sans-serif";
  const style = { lang: languages[region] ?? "en", direction: rightToLeft ? "rtl" : "ltr", textAlign: "left", fillStyle: "#f0f" };

  // Small sizes are rounded, so that different characters would measure the same.
  Object.assign(pen, style, { font: `256px ${family}` });
  if (unassigned.some((absent) => outline(pen.measureText(absent)) === outline(pen.measureText([...text][0])))) return undefined;

  const font = `${bold ? "bold " : ""}${em}px ${family}`;
  const size = Object.assign(pen, { font }).measureText(text);
  const margin = Math.ceil(em / 8);
  const [x, y] = [size.actualBoundingBoxLeft, size.actualBoundingBoxAscent].map((reach) => Math.ceil(Math.max(reach, 0)) + margin);
  const [width, height] = [x + Math.max(size.width, size.actualBoundingBoxRight), y + Math.max(size.actualBoundingBoxDescent, 0)].map((side) => Math.ceil(side) + margin);
  Object.assign(pen.canvas, { width, height }); // which resets its style
  Object.assign(pen, style, { font }).fillText(text, x, y);
  return { pixels: pen.getImageData(0, 0, width, height).data, width, height, x, y, advance: size.width };
}
