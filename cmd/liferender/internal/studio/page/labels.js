// Adds a label, or edits one, in a small dialog at its place.

/** @import {Point} from "./gestures.js" */
/** @import {Work} from "./work.js" */

import { byId } from "./dom.js";

/**
 * Settles when the dialog has closed.
 * @param {Work} work
 * @param {{cell: Point, moving: string, line?: string, onScreen: Point}} tap line is any text that it hit
 */
export async function editLabel(work, { cell, moving, line, onScreen }) {
  const labels = work.list("label");
  const parsed = labels.map((label, index) => {
    const [, text = "", place = "", x, y] = label.match(/^(.*\S)\s+at\s+((-?\d+)\s*,\s*(-?\d+).*)$/is) ?? [];
    return { index, text, place, distance: Math.hypot(Number(x) - cell.x, Number(y) - cell.y) };
  });
  const [hit] = parsed.filter(({ text, distance }) => distance === 0 || (line && text.includes(line))).sort((a, b) => a.distance - b.distance);
  const { index, text, place } = hit ?? { index: labels.length, text: "", place: `${cell.x},${cell.y}${moving}` };

  const [dialog, input] = [byId("labelling", HTMLDialogElement), byId("label-text", HTMLInputElement)];
  byId("label-cell").textContent = place.split(" ")[0];
  byId("label-remove").hidden = !hit;
  input.value = text;
  dialog.returnValue = "";
  dialog.showModal();
  input.select();
  /** @type {(wanted: number, room: number) => string} */
  const within = (wanted, room) => `${Math.max(8, Math.min(wanted, room - 8))}px`;
  dialog.style.left = within(onScreen.x - dialog.offsetWidth / 2, innerWidth - dialog.offsetWidth);
  dialog.style.top = within(onScreen.y + 16, innerHeight - dialog.offsetHeight);

  await new Promise((resolve) => (dialog.onclose = resolve));
  const typed = dialog.returnValue === "keep" && input.value.trim();
  if (dialog.returnValue) work.set({ label: labels.toSpliced(index, 1, ...(typed ? [`${typed} at ${place}`] : [])) });
}
