// Puts a file to use, by what it holds.

/** @import {Catalog, FileKind, Finding, Renderer} from "./types.js" */
/** @import {Shelf} from "./shelf.js" */
/** @import {Work} from "./work.js" */

import { redrawn, scaledDown } from "./pictures.js";
import { mentions } from "./shelf.js";
import { unframed } from "./widgets.js";
import { leftOutOf } from "./words.js";

/** @type {Record<string, FileKind>} what the settings take that have a button for a file */
const kinds = { logo: "picture", photo: "picture", image: "picture", background: "picture", font: "font" };

/**
 * Returns anything that the user should be told. It throws if the file is of no use, and then changes nothing.
 * @param {File} file
 * @param {{catalog: Catalog, renderer: Renderer, shelf: Shelf, work: Work}} studio
 * @param {string} [setting] the one that it was chosen for
 * @returns {Promise<string>}
 */
export async function takeFile(file, { catalog, renderer, shelf, work }, setting) {
  let { name } = file;
  // The server is quick enough with a whole picture, and so gives what the command does.
  if (catalog.inBrowser || file.size > catalog.mostUpload) file = await scaledDown(file);
  if (file.size > catalog.mostUpload) throw new Error(`“${name}” is over the studio's ${catalog.mostUpload / 1e6} MB; use a smaller file.`);
  const content = await file.arrayBuffer().catch(() => {
    throw new Error(`“${name}” cannot be read, or is a folder.`);
  });
  file = new File([content], name);
  let { kind, unreadable, photograph, settings = {}, leftOut = [] } = await inspect(file, renderer);
  if (setting && kinds[setting] !== kind) throw new Error(`“${name}” is not a ${kinds[setting]}.`);
  if (kind === "recipe") {
    work.restore(work.with(settings));
    work.set({}); // a step that Back undoes
    return leftOutOf(leftOut);
  }
  if (unreadable) {
    file = await redrawn(file).catch(() => {
      throw new Error(`“${name}” is a picture that cannot be read here; save it as PNG or JPEG.`);
    });
    ({ photograph } = await inspect(file, renderer));
  }
  // Only by its ending does a setting tell a rule's file from its name.
  if (kind === "rule" && !/\.rule$/i.test(name)) name += ".rule";
  // A phone gives one name to every picture that it takes.
  while (setting && shelf.has(name) && mentions({ ...work.inForce(), [setting]: [] }, name)) name = name.replace(/(\.\w+)?$/, "-2$1");
  if (setting === "background" && !name.includes(".")) name += ".jpg"; // or it would be a colour
  const wanted = mentions(work.inForce(), name);
  await shelf.keep(new File([file], name), kind);
  if (setting) work.set({ [setting]: name });
  else if (wanted) work.set({});
  else if (kind === "font") work.set({ font: name });
  else if (kind === "rule") work.set({ rule: name }, { tab: work.applies("rule") ? work.tab : "soup" });
  else if (kind === "pattern") work.set({ seed: name, image: "", ...unframed }, { tab: "file" });
  else if (work.applies("photo")) work.set({ [photograph ? "photo" : "logo"]: name });
  else work.set({ image: name, seed: "", ...unframed }, { tab: "file" });
  return kind === "font" && !work.applies("font") ? `“${name}” will be the font of any title, caption or label here.` : "";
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
