// What the browser does with a picture that the renderer cannot read, or would be slow to.

import { contextOf, element } from "./dom.js";

/** No card shows more of a photograph, and the renderer reads it again for each change. */
const longestSide = 1600;

/**
 * Returns a picture drawn afresh, under a name: files are judged by their content.
 * @param {HTMLImageElement | ImageBitmap} image
 * @param {string} name
 */
async function drawn(image, name) {
  const scale = Math.min(longestSide / Math.max(image.width, image.height), 1);
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const context = contextOf(element("canvas", { width, height }));
  Object.assign(context, { imageSmoothingQuality: "high" }).drawImage(image, 0, 0, width, height);
  const lossy = scale < 1 && context.getImageData(0, 0, width, height).data.every((level, i) => i % 4 < 3 || level === 255);
  /** @type {Blob | null} */
  const blob = await new Promise((resolve) => context.canvas.toBlob(resolve, lossy ? "image/jpeg" : "image/png", 0.92));
  if (!blob) throw new Error("the picture cannot be drawn");
  return new File([blob], name);
}

/** @param {File} file which comes back as it is, unless it is a large picture */
export async function scaledDown(file) {
  const image = await createImageBitmap(file).catch(() => undefined);
  try {
    return image && image.width * image.height > longestSide ** 2 ? await drawn(image, file.name) : file;
  } finally {
    image?.close();
  }
}

/** @param {File} file to decode. It throws if the browser cannot. */
export async function redrawn(file) {
  // An image element takes text for SVG only if it is told so.
  const isSVG = (await file.slice(0, 16_384).text()).includes("<svg");
  const image = element("img", { src: URL.createObjectURL(new Blob([file], { type: isSVG ? "image/svg+xml" : "" })) });
  try {
    await image.decode();
    const [width, height] = [image.naturalWidth || 300, image.naturalHeight || 150];
    const scale = isSVG ? Math.floor(longestSide / Math.max(width, height)) || 1 : 1;
    return await drawn(Object.assign(image, { width: width * scale, height: height * scale }), file.name);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
