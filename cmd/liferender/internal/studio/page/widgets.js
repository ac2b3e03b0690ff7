// The plain kinds of input. Each writes to the work, and shows what that holds.

/** @import {Row} from "./types.js" */
/** @import {Work} from "./work.js" */

/**
 * @typedef {object} Place
 * @property {Row} row
 * @property {Work} work
 * @property {DOMStringMap} data the attributes of its element on the page
 * @property {string} id for the node that its label is for
 */
/** @typedef {(place: Place) => {nodes: Node[], show: () => void}} Widget */

import { button, element } from "./dom.js";
import { exampleOf, labelOf, nameOf, titled } from "./words.js";

/** These speak of one seed's cells, and go when it does. */
export const unframed = { view: "", key: "", "key.aside": "", label: "", loop: "" };

/**
 * Setting a value moves the caret, so one that is there already is left alone.
 * @type {(input: {value: string}, value: string) => void}
 */
const fill = (input, value) => input.value !== value && (input.value = value);

/** @type {(id: string, placeholder: string) => HTMLInputElement} */
const textInput = (id, placeholder) => element("input", { id, type: "text", placeholder, spellcheck: false, autocapitalize: "off" });

/** @type {(place: Place, input: HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement) => ReturnType<Widget>} */
function around({ row, work }, input) {
  input.addEventListener("input", () => work.set({ [row.name]: input.value }, { continuous: input.localName !== "select" }));
  function show() {
    fill(input, work.get(row.name));
    for (const option of input.querySelectorAll("option")) option.disabled = !work.suits(row.name, option.value);
  }
  return { nodes: [input], show };
}

/** @type {Widget} */
export function line(place) {
  const { row, data, id } = place;
  const input = textInput(id, data.placeholder ?? exampleOf(row.name));
  const widget = around(place, input);
  if (row.choices) {
    widget.nodes.push(element("datalist", { id: `${id}-list` }, ...row.choices.map(({ value }) => new Option(value))));
    input.setAttribute("list", `${id}-list`);
  }
  return widget;
}

/** @type {Widget} */
export const area = (place) =>
  around(place, element("textarea", { id: place.id, rows: 2, dir: "auto", placeholder: place.data.placeholder ?? "", spellcheck: false }));

/** @type {Widget} What is pasted over a pattern, or typed after it is cleared, is another one. */
export function pasted({ row, work, data, id }) {
  const input = element("textarea", { id, placeholder: data.placeholder ?? "", spellcheck: false });
  input.addEventListener("input", (event) => {
    const isNew = !input.value.trim() || (event instanceof InputEvent && event.inputType.startsWith("insertFrom"));
    work.set({ [row.name]: input.value, ...(isNew && unframed) }, { continuous: !isNew });
  });
  return { nodes: [input], show: () => fill(input, work.get(row.name)) };
}

/** @type {(place: Place, values: string[]) => HTMLSelectElement} */
const select = ({ row, data, id }, values) =>
  element("select", { id }, new Option(data.unset ?? (nameOf(row.name, "") || "Auto"), ""), ...values.map((value) => new Option(nameOf(row.name, value), value)));

/** @type {Widget} */
export const menu = (place) => around(place, select(place, (place.row.choices ?? []).map(({ value }) => value)));

/** @type {Widget} A switch has three states, as some are on by default in some clips. */
export const toggle = (place) => around(place, select(place, ["true", "false"]));

/** @type {Widget} A switch for what is off unless it is asked for. It sets data-on, or else true. */
export function onOff({ row, work, data, id }) {
  const input = element("input", { id, type: "checkbox", role: "switch", oninput: () => work.set({ [row.name]: input.checked ? data.on ?? "true" : "" }) });
  return { nodes: [element("label", { className: "switch" }, input)], show: () => (input.checked = !["", "false"].includes(work.get(row.name))) };
}

/** @type {Widget} A destination brings its own format, and perhaps its own canvas. The user's come back when it goes. */
export function destination(place) {
  const { work, row: { choices = [] } } = place;
  const input = select(place, choices.map(({ value }) => value));
  input.oninput = () => {
    const [from, to] = [work.choice("for"), choices.find(({ value }) => value === input.value)];
    /** @type {(name: string, was?: boolean, is?: boolean) => import("./types.js").Values} */
    const brought = (name, was, is) => {
      const own = was && !(name === "size" && work.get(name)) ? work.held(`${name}.aside`) : work.held(name);
      return { [name]: is ? [] : own, [`${name}.aside`]: is ? own : [] };
    };
    work.set({ for: input.value, ...brought("format", Boolean(from), Boolean(to)), ...brought("size", from?.hasCanvas, to?.hasCanvas) });
  };
  return { nodes: [input], show: () => fill(input, work.get("for")) };
}

/**
 * Makes a radio button for each option.
 * @param {string} id
 * @param {string} className
 * @param {{value: string, face: Node, title?: string}[]} options
 * @param {(value: string) => void} choose
 */
export function radios(id, className, options, choose) {
  const inputs = options.map(({ value }) => element("input", { type: "radio", name: id, value, oninput: () => choose(value) }));
  const labels = options.map(({ face, title = "" }, i) => element("label", { title }, inputs[i], face));
  const group = element("div", { id, className, role: "radiogroup" }, ...labels);
  group.setAttribute("aria-labelledby", `${id}-label`);
  /** @param {string} value */
  const check = (value) => inputs.forEach((input) => (input.checked = input.value === value));
  return { group, labels, check };
}

/** @param {string} text */
export const caption = (text) => element("span", {}, text);

/**
 * With no value, data-usual is checked, or else the chip data-unset.
 * @param {Place} place
 * @param {(value: string) => Record<string, string>} [along] gives other settings that change with it
 */
export function chips({ row, work, data, id }, along) {
  const options = (row.choices ?? []).filter(({ value }) => value !== data.omit).map(({ value }) => ({ value, face: caption(nameOf(row.name, value)) }));
  if (data.unset) options.splice("unsetLast" in data ? options.length : 0, 0, { value: "", face: caption(data.unset) });
  const { group, check } = radios(id, "chips", options, (value) => work.set({ [row.name]: value, ...along?.(value) }));
  function show() {
    check(work.get(row.name) || (data.usual ?? ""));
    for (const input of group.querySelectorAll("input")) input.disabled = !work.suits(row.name, input.value);
  }
  return { nodes: [group], show };
}

/** @type {Widget} A sixfold soup brings a rule on hexagons, unless the user has set another. */
export function symmetries(place) {
  const usual = "hexlife";
  /** @param {string} symmetry */
  const isSixfold = (symmetry) => symmetry.endsWith("6");
  return chips(place, (symmetry) => {
    const [rule, before] = [place.work.get("rule"), place.work.get("symmetry")];
    return { rule: isSixfold(symmetry) ? rule || usual : isSixfold(before) && rule === usual ? "" : rule };
  });
}

/** @type {Widget} */
export function formats({ row, work, id }) {
  const options = (row.choices ?? []).map(({ value, obstacle }) => ({ value, title: obstacle, face: caption(titled(value)) }));
  const { group, check } = radios(id, "segments", options, (format) => work.set({ format }));
  function show() {
    check(work.format);
    for (const input of group.querySelectorAll("input")) input.disabled = !work.suits(row.name, input.value);
  }
  return { nodes: [group], show };
}

/** @type {Widget} A slider is unset, and rests at what Auto uses, until it is moved. */
export function slider({ row, work, data, id }) {
  const [min, max, step] = (data.range ?? "").split(" ");
  const input = element("input", { id, type: "range", min, max, step, oninput: () => work.set({ [row.name]: input.value }, { continuous: true }) });
  const reading = element("span", { className: "reading" });
  function show() {
    const value = work.get(row.name);
    const auto = work.auto[row.name]?.[0] ?? data.rest;
    input.value = value || (auto ?? min);
    input.ariaValueText = reading.textContent = value ? `${value} ${data.unit ?? ""}` : auto ? `Auto: ${Number(Number(auto).toFixed(2))}` : "Auto";
  }
  return { nodes: [reading, input], show };
}

/** @type {Widget} A line with buttons that fill it in, from data-presets="name=value ...". */
export function presets(place) {
  const { row, work, data, id } = place;
  const options = (data.presets ?? "").split(" ").map((preset) => preset.split("=")).map(([name, value]) => ({ value, title: value, face: caption(titled(name)) }));
  const { group, check } = radios(`${id}-presets`, "chips", options, (value) => work.set({ [row.name]: value }));
  group.setAttribute("aria-labelledby", `${id}-label`);
  const { nodes, show } = line(place);
  return { nodes: [group, ...nodes], show: () => (show(), check(work.get(row.name))) };
}

/** @type {Widget} */
export function shuffle(place) {
  const { nodes, show } = line(place);
  const roll = button("Shuffle", () => place.work.set({ [place.row.name]: String(Math.floor(Math.random() * 100_000)) }));
  return { nodes: [element("div", { className: "joined" }, ...nodes, roll)], show };
}

/** @type {Widget} A line for each value of a setting that repeats. */
export function list({ row: { name }, work, data, id }) {
  const lines = element("div", { className: "lines", id, role: "group" });
  lines.setAttribute("aria-labelledby", `${id}-label`);
  const inputs = () => [...lines.querySelectorAll("textarea")];
  const more = button(data.more ?? "Add one", () => {
    work.set({ [name]: [...work.list(name), ""] });
    inputs().at(-1)?.focus();
  }, { className: "more" });

  /** @param {number} i */
  function newLine(i) {
    const ariaLabel = `${labelOf(name)}, number ${i + 1}`;
    const input = element("textarea", { rows: 1, dir: "auto", ariaLabel, placeholder: data.placeholder ?? exampleOf(name), spellcheck: false });
    input.oninput = () => work.set({ [name]: work.list(name).with(i, input.value) }, { continuous: true });
    const remove = button("", () => (more.focus(), work.set({ [name]: work.list(name).toSpliced(i, 1) })), { className: "cross", ariaLabel: `Remove from ${ariaLabel}` });
    return element("div", { className: "joined" }, input, remove);
  }
  function show() {
    const values = work.list(name);
    while (lines.children.length > values.length) lines.lastChild?.remove();
    while (lines.children.length < values.length) lines.append(newLine(lines.children.length));
    inputs().forEach((input, i) => fill(input, values[i]));
  }
  return { nodes: [lines, more], show };
}

/** @type {Widget} The value is the file's name. What is chosen goes the way of a dropped file; see drop.js. */
export function file({ row, work, id }) {
  const name = element("strong");
  const zone = element("label", { className: "dropzone" }, element("input", { id, type: "file" }), name, caption("or drop one anywhere on the page"));
  return { nodes: [zone], show: () => (name.textContent = work.get(row.name) || "Choose a file") };
}

/** @type {Widget} A file that may be left out. */
export function extraFile({ row, work, data, id }) {
  const input = element("input", { id, type: "file", name: row.name, accept: data.accept ?? "" });
  const more = element("label", { className: "more" }, input, caption(data.more ?? ""));
  const name = element("span");
  const remove = button("", () => work.set({ [row.name]: "" }), { className: "cross", ariaLabel: `Remove the ${labelOf(row.name).toLowerCase()}` });
  const chosen = element("div", { className: "joined chosen" }, name, remove);
  function show() {
    name.textContent = work.namesFile(row.name) ? work.get(row.name) : "";
    more.hidden = !(chosen.hidden = !name.textContent);
  }
  return { nodes: [chosen, more], show };
}

/** @type {(widget: Widget) => Widget} offers a file as well */
export const orFile = (widget) => (place) => {
  const parts = [widget(place), extraFile({ ...place, id: `${place.id}-file` })];
  return { nodes: parts.flatMap(({ nodes }) => nodes), show: () => parts.forEach(({ show }) => show()) };
};
