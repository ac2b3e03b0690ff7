// Puts a file to use, by what it holds.

/** @import {Catalog, Finding, Renderer} from "./types.js" */
/** @import {Shelf} from "./shelf.js" */
/** @import {Work} from "./work.js" */

import { redrawn } from "./pictures.js";
import { mentions } from "./shelf.js";
import { unframed } from "./widgets.js";

/**
 * Returns the settings of a recipe that were left out. It throws if the file is of no use.
 * @param {File} file
 * @param {{catalog: Catalog, renderer: Renderer, shelf: Shelf, work: Work}} studio
 * @param {string} [setting] the one that it was chosen for
 * @returns {Promise<string[]>}
 */
export async function takeFile(file, { catalog, renderer, shelf, work }, setting) {
  const { name } = file;
  if (file.size > catalog.mostUpload) throw new Error(`“${name}” is over the studio's ${catalog.mostUpload / 1e6} MB; use a smaller file.`);
  const content = await file.arrayBuffer().catch(() => {
    throw new Error(`“${name}” cannot be read, or is a folder.`);
  });
  file = new File([content], name);
  const { kind, unreadable, settings = {}, leftOut = [] } = await inspect(file, renderer);
  if (kind === "recipe") {
    work.restore(work.with(settings));
    work.set({}); // a step that Back undoes
    return leftOut;
  }
  if (unreadable) {
    file = await redrawn(file, 2048).catch(() => {
      throw new Error(`“${name}” is a picture that cannot be read here; save it as PNG or JPEG.`);
    });
  }
  // Only by its ending does a setting tell a rule's file from its name.
  if (kind === "rule" && !/\.rule$/i.test(name)) file = new File([file], `${name}.rule`);
  const wanted = mentions(work.inForce(), file.name);
  await shelf.keep(file, kind);
  if (kind === "picture" && (setting === "logo" || setting === "image")) work.set({ [setting]: name });
  else if (wanted) work.set({});
  else if (kind === "font") work.set({ font: name }, { tab: work.applies("font") ? work.tab : "message" });
  else if (kind === "rule") work.set({ rule: file.name }, { tab: work.applies("rule") ? work.tab : "soup" });
  else if (kind === "pattern") work.set({ seed: name, image: "", ...unframed }, { tab: "file" });
  else if (work.tab === "message" && work.get("style")) work.set({ logo: name });
  else work.set({ image: name, seed: "", ...unframed }, { tab: "file" });
  return [];
}

/**
 * @param {File} file
 * @param {Renderer} renderer
 * @returns {Promise<Finding>}
 */
async function inspect(file, renderer) {
  let finding, problem;
  for await (const report of renderer("inspect", {}, [file], new AbortController().signal)) ({ finding, problem } = report);
  if (!finding) throw new Error(problem?.message ?? `“${file.name}” cannot be read.`);
  return finding;
}
