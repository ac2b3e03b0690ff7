// Builds the controls from the settings table, and keeps them true to the work.

/** @import {Problem, Row, Tab} from "./types.js" */
/** @import {Widget} from "./widgets.js" */
/** @import {Work} from "./work.js" */

import { all, button, byId, element } from "./dom.js";
import { background, cards, patterns, swatches } from "./pickers.js";
import { area, chips, destination, extraFile, file, formats, line, list, menu, onOff, orFile, pasted, presets, shuffle, slider, symmetries, toggle } from "./widgets.js";
import { capitalised, hintOf, labelOf, meaningOf, nameOf, titled } from "./words.js";

/** @type {Record<string, Widget>} by data-widget */
const widgets = {
  area, cards, chips, destination, extraFile, file, formats, list, onOff, pasted, patterns, presets, shuffle, slider, swatches, symmetries,
  background: orFile(background), fonts: orFile(chips),
};

/** @param {Row} row */
function usualWidget(row) {
  if (row.repeats) return list;
  if (row.isSwitch) return toggle;
  return row.choices && !row.open ? menu : line;
}

/** One setting on the page: a label, a widget, a hint and room for an error. */
class Control {
  #work;
  #widget;
  #hint;
  #error;
  #reset;

  /**
   * @param {Work} work
   * @param {Row} row
   * @param {HTMLElement} place
   * @param {string} id
   */
  constructor(work, row, place, id) {
    const data = place.dataset;
    this.#work = work;
    this.row = row;
    this.place = place;
    this.#widget = (widgets[data.widget ?? ""] ?? usualWidget(row))({ row, work, data, id });
    this.#hint = element("p", { id: `${id}-hint`, className: "hint" });
    this.#error = element("p", { id: `${id}-error`, className: "error" });
    this.#reset = button("Reset", () => {
      work.set({ [row.name]: "" });
      all("input, select, textarea, .more", place)[0]?.focus();
    }, { className: "reset", ariaLabel: `Reset ${labelOf(row.name)}` });
    place.classList.add("control");
    place.append(element("label", { id: `${id}-label`, htmlFor: id }, data.label ?? labelOf(row.name)), ...this.#widget.nodes, this.#hint, this.#error);
    if ((this.drawer && data.widget !== "onOff") || data.widget === "slider") this.#hint.before(this.#reset);
    byId(id).setAttribute("aria-describedby", `${this.#hint.id} ${this.#error.id}`);
  }

  get drawer() {
    return this.place.closest("details");
  }

  /** Whether it applies, and its tab is on show. A closed drawer still counts. */
  get offered() {
    return !this.place.closest("[hidden]");
  }

  show() {
    const isSet = this.#work.list(this.row.name).length > 0;
    // What was set stays in view while it has no use. A tab shows only the one seed that it has.
    const applies = this.#work.applies(this.row.name);
    const waits = !applies && isSet && (!this.row.isSource || this.#work.tab === "message");
    this.place.hidden = !applies && !waits;
    this.place.classList.toggle("waiting", waits);
    this.place.classList.toggle("set", isSet);
    this.#reset.hidden = !isSet;
    this.#widget.show();
    this.#hint.textContent = waits ? this.place.dataset.waiting ?? "Kept, but not used with the other settings" : capitalised(this.#meaning());
  }

  #meaning() {
    const { name } = this.row;
    const { unsetHint, usual, widget } = this.place.dataset;
    const value = this.#work.get(name) || (usual ?? "");
    const choice = this.row.choices?.find((choice) => choice.value === value);
    const size = this.#work.get("size");
    if (widget === "swatches" && value) return choice ? `${titled(value)}: ${choice.description}` : "Your own, from the first colour to the last";
    if (widget === "destination" && choice?.hasCanvas && size) return `Canvas below makes it ${size}, in place of the size that ${titled(value)} asks for`;
    return meaningOf(name, value) ?? choice?.description ?? (value ? undefined : unsetHint) ?? hintOf(this.row);
  }

  /**
   * @param {string} message to show beside the control, or "" for none
   * @param {boolean} [isWarning]
   */
  blame(message, isWarning) {
    this.#error.textContent = message;
    for (const input of all("input, textarea, select", this.place)) input.ariaInvalid = message && !isWarning ? "true" : null;
    if (message) this.drawer?.setAttribute("open", "");
  }
}

/**
 * Gives each row that the page does not mention a place under its group.
 * @param {Row[]} rows
 */
function placeTheRest(rows) {
  const unplaced = rows.filter((row) => !document.querySelector(`[data-setting="${row.name}"]`));
  for (const group of new Set(unplaced.map((row) => row.group))) {
    const section = element("section", {}, element("h2", {}, group));
    for (const { name } of unplaced.filter((row) => row.group === group)) section.appendChild(element("div")).dataset.setting = name;
    byId("rest").append(section);
  }
}

/** @param {Element} hidden gives the focus to what has taken its place */
function passFocus(hidden) {
  const around = [".control", "section"].flatMap((selector) => all("input, button", hidden.closest(selector) ?? hidden));
  const shown = around.filter((other) => !other.closest("[hidden]"));
  (shown.find((other) => other.matches("[type=file], .chosen button")) ?? shown[0])?.focus();
}

export class Controls {
  #work;
  #all;
  #tabs = [...byId("sources").querySelectorAll("input")];

  /** @param {Work} work */
  constructor(work) {
    this.#work = work;
    placeTheRest([...work.rows.values()]);
    this.#all = all("[data-setting]").map((place, i) =>
      new Control(work, /** @type {Row} */ (work.rows.get(place.dataset.setting ?? "")), place, `control-${i}`));

    for (const input of this.#tabs) {
      input.addEventListener("input", () => work.set({}, { tab: /** @type {Tab} */ (input.value) }));
      // The arrow keys click too, but must be able to go on to the next tab.
      input.addEventListener("click", ({ detail }) => detail && input.value === "paste" && setTimeout(() => all(".code textarea")[0].focus()));
    }
    byId("controls").addEventListener("submit", (event) => event.preventDefault());
    for (const drawer of document.querySelectorAll("details")) {
      // It may open below the edge of the window.
      drawer.addEventListener("toggle", () => drawer.open && (drawer.querySelector(".error:not(:empty)") ?? drawer).scrollIntoView({ block: "nearest" }));
    }
  }

  show() {
    const { tab } = this.#work;
    const focused = document.activeElement;
    for (const input of this.#tabs) input.checked = input.value === tab;
    for (const section of all("[data-source]")) section.hidden = !section.dataset.source?.split(" ").includes(tab);
    for (const control of this.#all) control.show();
    this.#markDrawers();
    if (focused?.closest("[hidden]")) passFocus(focused);
  }

  /** Moves the sliders and colour wells that are left at Auto. */
  showAuto() {
    for (const control of this.#all) if (control.row.name in this.#work.auto) control.show();
  }

  /** @param {string} message about the seed, to show beside it */
  warn(message) {
    this.#all.find((control) => control.offered && control.row.isSource)?.blame(message, true);
  }

  /** Shows what a closed drawer would hide: each setting in force, with a way to drop it. */
  #markDrawers() {
    const values = this.#work.inForce();
    const marked = this.#all.filter((control) => control.drawer && control.offered && control.row.name in values);
    for (const drawer of all(".drawers details")) all(".count", drawer)[0].textContent = String(marked.filter((control) => control.drawer === drawer).length || "");

    const names = marked.map(({ row }) => row.name);
    /** @param {string[]} dropped */
    const drop = (dropped) => {
      this.#work.set(Object.fromEntries(dropped.map((name) => [name, ""])));
      (all("#in-force button")[0] ?? byId("pause")).focus();
    };
    byId("in-force").replaceChildren(...marked.map(({ row: { name, isSwitch } }) => {
      const [first, second] = values[name];
      const text = `${labelOf(name)}: ${second ? values[name].length : isSwitch || this.#work.choice(name) ? nameOf(name, first) : first}`;
      const chip = button("", () => drop([name]), { className: "cross", title: "Reset" });
      chip.append(element("span", { className: "unseen" }, "Reset "), element("span", {}, text));
      return chip;
    }), ...(names.length > 1 ? [button("Reset all", () => drop(names), { className: "all" })] : []));
  }

  /** @param {Problem} [problem] to show beside its setting. The others are cleared. */
  blame(problem) {
    for (const control of this.#all) control.blame(problem && control.offered && control.row.name === problem.setting ? problem.message : "");
  }
}
