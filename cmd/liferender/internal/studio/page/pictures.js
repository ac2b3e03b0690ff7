// What the browser can do with a picture that the renderer cannot.

import { contextOf, element } from "./dom.js";

/**
 * Returns a picture drawn afresh within a size, under the same name: files are
 * judged by their content. It throws if the browser cannot decode it.
 * @param {File} file
 * @param {number} longestSide
 * @param {string} [type] which a browser may pass over for PNG
 */
export async function redrawn(file, longestSide, type = "image/png") {
  // An image element takes text for SVG only if it is told so.
  const isSVG = (await file.slice(0, 16_384).text()).includes("<svg");
  const image = element("img", { src: URL.createObjectURL(new Blob([file], { type: isSVG ? "image/svg+xml" : "" })) });
  try {
    await image.decode();
    const [width, height] = [image.naturalWidth || 300, image.naturalHeight || 150];
    const scale = Math.min(longestSide / Math.max(width, height), isSVG ? Infinity : 1);
    const canvas = element("canvas", { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
    Object.assign(contextOf(canvas), { imageSmoothingQuality: "high" }).drawImage(image, 0, 0, canvas.width, canvas.height);
    /** @type {Blob | null} */
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, type, 0.85));
    if (!blob) throw new Error("the picture cannot be drawn");
    return new File([blob], file.name);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
