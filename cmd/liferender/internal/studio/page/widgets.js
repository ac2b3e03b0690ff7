// The kinds of input. Each takes a row of the settings table, the data
// attributes of its place on the page and an id for its label, and returns
// {nodes, get, set}. Values are strings, as they would be typed; "" is unset.

import { element, titled } from "./dom.js";

/** Tells the page that a script has changed an input for the user. */
const announce = (input) => input.dispatchEvent(new Event("input", { bubbles: true }));

/** Makes the widget for an input that holds its own value. */
const around = (input, nodes = [input]) => ({
  nodes,
  get: () => input.value,
  set: (value) => (input.value = value),
});

const textInput = (id, placeholder) =>
  element("input", { id, type: "text", placeholder, spellcheck: false, autocapitalize: "off" });

function button(text, onclick) {
  return element("button", { type: "button", onclick }, text);
}

export function line(row, data, id) {
  const input = textInput(id, data.placeholder ?? row.arg);
  if (!row.choices) return around(input);
  const list = element("datalist", { id: `${id}-list` }, ...row.choices.map(({ value }) => new Option(value)));
  input.setAttribute("list", list.id);
  return around(input, [input, list]);
}

export function area(row, data, id) {
  return around(element("textarea", { id, rows: 2, placeholder: data.placeholder ?? "", spellcheck: false }));
}

export function menu(row, data, id) {
  const select = element("select", { id }, ...row.choices.map(({ value }) => new Option(titled(value), value)));
  if (data.unset) select.prepend(new Option(titled(data.unset), ""));
  return around(select);
}

/** A switch has three states, as some are on by default in some clips. */
export function toggle(row, data, id) {
  return around(element("select", { id }, new Option("Auto", ""), new Option("On", "true"), new Option("Off", "false")));
}

/** Makes a radio button for each option, which is {value, face, title, disabled}. */
function radios(id, className, options) {
  const inputs = options.map(({ value, disabled = false }) => element("input", { type: "radio", name: id, value, disabled }));
  const labels = options.map(({ face, title = "" }, i) => element("label", { title }, inputs[i], face));
  const group = element("div", { id, className, role: "radiogroup" }, ...labels);
  group.setAttribute("aria-labelledby", `${id}-label`);
  return {
    nodes: [group],
    get: () => inputs.find((input) => input.checked)?.value ?? "",
    set: (value) => inputs.forEach((input) => (input.checked = input.value === value)),
  };
}

const caption = (text) => element("span", {}, text);

export function chips(row, data, id) {
  const options = row.choices.map(({ value, description }) => ({ value, title: description, face: caption(titled(value)) }));
  if (data.unset) {
    const unset = { value: "", face: caption(titled(data.unset)) };
    options.splice(data.value ? options.length : 0, 0, unset);
  }
  return radios(id, "chips", options);
}

export function formats(row, data, id) {
  const widget = radios(id, "segments", row.choices.map(({ value, obstacle }) => ({
    value, title: obstacle, disabled: Boolean(obstacle), face: caption(value.toUpperCase().replace("WEBP", "WebP")),
  })));
  const usable = (value) => row.choices.some((choice) => choice.value === value && !choice.obstacle);
  return { ...widget, set: (value) => widget.set(usable(value) ? value : row.choices[0].value) };
}

/** A swatch is a glider in the palette's colours. */
function swatch(name, [background, ...cells]) {
  const face = element("span", { className: "swatch", role: "img", ariaLabel: name });
  face.style.backgroundColor = background;
  for (const color of cells) face.appendChild(element("i")).style.backgroundColor = color;
  return face;
}

/** The last swatch reveals a line for the user's own colours. */
export function swatches(row, data, id) {
  const own = "own";
  const colors = Object.assign(textInput(`${id}-own`, row.arg), { value: "gold, tomato, orchid", ariaLabel: row.help });
  const group = radios(id, "swatches", [
    ...row.choices.map(({ value, colors }) => ({ value, title: titled(value), face: swatch(value, colors) })),
    { value: own, title: "Your own colours", face: element("span", { className: "swatch own", role: "img", ariaLabel: "your own colours" }) },
  ]);
  const reveal = () => (colors.hidden = group.get() !== own);
  group.nodes[0].addEventListener("input", reveal);
  return {
    nodes: [...group.nodes, colors],
    get: () => (group.get() === own ? colors.value : group.get()),
    set(value) {
      group.set(value || row.choices[0].value);
      reveal();
    },
  };
}

/** A slider is unset, and rests at data-rest, until it is moved. */
export function slider(row, data, id) {
  const [min, max, step] = data.range.split(" ");
  const input = element("input", { id, type: "range", min, max, step });
  const reading = element("span", { className: "reading" });
  const reset = button("Reset", () => {
    input.focus();
    set("");
    announce(reading);
  });
  let current = "";
  function set(value) {
    current = value;
    input.value = value || data.rest;
    input.ariaValueText = reading.textContent = value ? `${value} ${data.unit ?? ""}` : "Auto";
    reset.hidden = !value;
  }
  input.addEventListener("input", () => set(input.value));
  return { nodes: [element("span", { className: "aside" }, reading, reset), input], get: () => current, set };
}

/** A line with buttons that fill it in, from data-presets="name=value ...". */
export function presets(row, data, id) {
  const input = textInput(id, data.placeholder);
  const group = radios(`${id}-presets`, "chips", data.presets.split(" ").map((preset) => {
    const [name, value] = preset.split("=");
    return { value, title: value, face: caption(titled(name)) };
  }));
  group.nodes[0].setAttribute("aria-labelledby", `${id}-label`);
  group.nodes[0].addEventListener("input", () => (input.value = group.get()));
  input.addEventListener("input", () => group.set(input.value));
  return { ...around(input, [...group.nodes, input]), set: (value) => group.set((input.value = value)) };
}

export function shuffle(row, data, id) {
  const input = textInput(id, data.placeholder);
  const roll = button("Shuffle", () => {
    input.value = Math.floor(Math.random() * 100_000);
    announce(roll);
  });
  return around(input, [element("div", { className: "joined" }, input, roll)]);
}

/** The value is the file's name. The server takes the seed from the file itself. */
export function file(row, data, id) {
  const input = element("input", { id, type: "file" });
  const name = element("strong");
  const zone = element("label", { className: "dropzone" }, input, name, caption("or drop one anywhere on the page"));
  let chosen;
  function set(value) {
    chosen = value || undefined;
    name.textContent = chosen?.name ?? "Choose a file";
  }
  input.addEventListener("input", () => {
    set(input.files[0] ?? chosen);
    input.value = ""; // so that the same file can be chosen again once edited
  });
  return { nodes: [zone], get: () => chosen?.name ?? "", set, file: () => chosen };
}
