// The inputs that are chosen by eye: finished cards, patterns and colours.

/** @import {Widget} from "./widgets.js" */

import { button, contextOf, element } from "./dom.js";
import { caption, radios, unframed } from "./widgets.js";
import { titled } from "./words.js";
import { firstWork } from "./work.js";

/** @type {(picture: string, name: string) => HTMLElement} */
const tile = (picture, name) =>
  element("span", { className: "tile" }, element("img", { loading: "lazy", src: `thumbnails/${picture}`, alt: "" }), caption(name));

/**
 * Scrolls a list to its checked tile, which a link may have chosen. Unlike scrollIntoView, it leaves the page still.
 * @param {HTMLElement} list
 */
function reveal(list) {
  const [box, chosen] = [list.getBoundingClientRect(), list.querySelector(":checked")?.getBoundingClientRect()];
  if (!chosen) return;
  if (chosen.top > box.bottom || chosen.bottom < box.top) list.scrollTop += chosen.top - box.top - (box.height - chosen.height) / 2;
  if (chosen.left > box.right || chosen.right < box.left) list.scrollLeft += chosen.left - box.left - (box.width - chosen.width) / 2;
}

/** @type {Widget} A finished card for each occasion, in its own style. The user's own message, colours and font stay. */
export function cards({ row: { choices = [] }, work, id }) {
  const starts = [{ value: "", greeting: firstWork().own.message.text[0] }, ...choices];
  const options = starts.map(({ value }) => ({ value, face: tile(`card-${value || "none"}.jpg`, value ? titled(value) : "Any day") }));
  const { group, check } = radios(id, "cards", options, (occasion) => {
    const untouched = starts.some(({ greeting }) => greeting === work.get("text"));
    const text = untouched ? starts.find(({ value }) => value === occasion)?.greeting : undefined;
    const stock = ["palette", "font", "light"].filter((name) => work.choice(name)).map((name) => [name, ""]);
    work.set({ occasion, style: "auto", ...Object.fromEntries(stock), ...(text && { text }) });
  });
  return { nodes: [group], show: () => (check(work.get("occasion")), reveal(group)) };
}

/** @type {[heading: string, description: RegExp][]} */
const kinds = [
  ["Guns", /gun/i], ["Spaceships", /^Spaceship/], ["Oscillators", /^Oscillator/], ["Long runs", /^Settles|^Vanishes/],
  ["Still lifes", /^Still/], ["Puffers, and others that grow", /(?:)/],
];

/** @type {Widget} */
export function patterns({ row: { choices = [] }, work, id }) {
  const options = choices.map(({ value }) => ({ value, face: tile(`seed-${value}.png`, titled(value)) }));
  const { group, labels, check } = radios(id, "patterns", options, (seed) => work.set({ seed, ...unframed }));
  const kindOf = choices.map(({ description = "" }) => kinds.findIndex(([, pattern]) => pattern.test(description.split(/[,:]/)[0])));
  group.replaceChildren(...kinds.flatMap(([heading], kind) => [element("p", {}, heading), ...labels.filter((_, i) => kindOf[i] === kind)]));
  return { nodes: [group], show: () => (check(work.get("seed")), reveal(group)) };
}

/** @type {(name: string, colors: string[]) => HTMLElement} A swatch is a glider in a palette's colours. */
function swatch(name, [background, ...cells]) {
  const face = element("span", { className: "swatch", role: "img", ariaLabel: name });
  face.style.backgroundColor = background;
  for (const color of cells) face.appendChild(element("i")).style.backgroundColor = color;
  return face;
}

/** @param {string} color as the renderer reads one; the result is as a colour input does */
function hexOf(color) {
  const context = contextOf(element("canvas"));
  context.fillStyle = /^([\da-f]{3}){1,2}$/i.test(color) ? `#${color}` : color;
  return /^#/.test(context.fillStyle) ? context.fillStyle : "#000000";
}

/** @param {string} list of colours */
const stopsOf = (list) => list.split(/,(?![^(]*\))/).map((stop) => stop.trim());

const mostColors = 8;

/** @type {Widget} The last swatch reveals a picker for each of the user's own colours. */
export function swatches({ row: { choices = [] }, work, id }) {
  const own = "own";
  const isOwn = () => Boolean(work.get("palette")) && !work.choice("palette");
  const stops = () => stopsOf(work.get("palette"));
  /** @type {(colors: string[], continuous?: boolean) => void} */
  const setStops = (colors, continuous) => work.set({ palette: colors.join(",") }, { continuous });
  const wells = element("span");
  const fewer = button("−", () => setStops(stops().slice(0, -1)), { ariaLabel: "One colour fewer" });
  const more = button("+", () => setStops([...stops(), stops()[0]]), { ariaLabel: "One colour more" });
  const pickers = element("div", { className: "wells" }, wells, fewer, more);

  const { group, check } = radios(id, "swatches", [
    { value: "", face: element("span", { className: "swatch auto" }, "Auto") },
    ...choices.map(({ value, colors = [] }) => ({ value, title: titled(value), face: swatch(titled(value), colors) })),
    { value: own, title: "Your own colours", face: element("span", { className: "swatch own", role: "img", ariaLabel: "Your own colours" }) },
  ], (palette) => {
    if (palette !== own) return work.set({ palette, ...(isOwn() && { "palette.aside": work.get("palette") }) });
    setStops(work.held("palette.aside")[0]?.split(",") ?? work.auto.palette ?? ["#ffd700", "#ff6347", "#da70d6"]);
    pickers.scrollIntoView({ block: "nearest" });
  });

  function show() {
    pickers.hidden = !isOwn();
    check(isOwn() ? own : work.get("palette"));
    const colors = pickers.hidden ? [] : stops();
    while (wells.children.length > colors.length) wells.lastChild?.remove();
    for (let i = wells.children.length; i < colors.length; i++) {
      const well = element("input", { type: "color", ariaLabel: `Colour ${i + 1}`, oninput: () => setStops(stops().with(i, well.value), true) });
      wells.append(well);
    }
    wells.querySelectorAll("input").forEach((well, i) => (well.value = hexOf(colors[i])));
    fewer.disabled = colors.length <= 1;
    more.disabled = colors.length >= mostColors;
  }
  return { nodes: [group, pickers], show };
}

/** @type {Widget} */
export function background({ work, id }) {
  const well = element("input", { id, type: "color", oninput: () => work.set({ background: well.value }, { continuous: true }) });
  const clear = element("input", { type: "checkbox", role: "switch", oninput: () => work.set({ ...work.swapped("background"), ...(clear.checked && { background: "transparent" }), ...(!clear.checked && { "background.aside": "" }) }) });
  function show() {
    const value = work.get("background");
    clear.checked = value === "transparent";
    well.value = hexOf((!clear.checked && !work.namesFile("background") && stopsOf(value)[0]) || (work.auto.background?.[0] ?? ""));
  }
  return { nodes: [element("div", { className: "wells" }, well, element("label", { className: "switch" }, clear, caption("Transparent")))], show };
}
