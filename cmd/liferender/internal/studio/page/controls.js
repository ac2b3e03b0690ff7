// Builds the controls from the settings table, and reads them back.

import { byId, capitalised, element, titled } from "./dom.js";
import * as widgets from "./widgets.js";

/** One setting on the page: a label, a widget, a hint and room for an error. */
class Control {
  #place;
  #hint;
  #error;

  constructor(row, place, id) {
    const data = place.dataset;
    this.row = row;
    this.#place = place;
    this.widget = widgets[data.widget ?? usualWidget(row)](row, data, id);
    this.widget.set(data.value ?? "");
    this.#hint = element("p", { id: `${id}-hint`, className: "hint" });
    this.#error = element("p", { id: `${id}-error`, className: "error" });
    const label = element("label", { id: `${id}-label`, htmlFor: id, title: capitalised(row.help) }, data.label ?? titled(row.name));
    place.classList.add("control");
    place.append(label, ...this.widget.nodes, this.#hint, this.#error);
    byId(id).setAttribute("aria-describedby", `${this.#hint.id} ${this.#error.id}`);
  }

  /** Whether its section is on show. A closed drawer still counts. */
  get offered() {
    return !this.#place.parentElement.closest("[hidden]");
  }

  /** Shows or hides the control, and says what its value means. */
  refresh(applies) {
    const { label, unsetHint, widget } = this.#place.dataset;
    const value = this.widget.get();
    const choice = this.row.choices?.find((choice) => choice.value === value);
    let hint = choice?.description ?? (value === "" ? unsetHint : undefined);
    if (widget === "swatches") hint = choice ? `${value}: ${hint}` : this.row.help;
    this.#hint.textContent = capitalised(hint ?? (label ? "" : this.row.help));
    this.#place.hidden = !applies;
  }

  /** Shows an error beside the control, or none if the message is empty. */
  blame(message) {
    this.#error.textContent = message;
    for (const input of this.#place.querySelectorAll("input, textarea, select")) input.ariaInvalid = message ? "true" : null;
    if (message) this.#place.closest("details")?.setAttribute("open", "");
  }
}

function usualWidget(row) {
  if (row.isSwitch) return "toggle";
  return row.choices && !row.open ? "menu" : "line";
}

/** Gives each row that the page does not mention a place under its group. */
function placeTheRest(rows) {
  const unplaced = rows.filter((row) => !row.isSource && !document.querySelector(`[data-setting="${row.name}"]`));
  for (const group of new Set(unplaced.map((row) => row.group))) {
    const section = element("section", {}, element("h2", {}, group));
    for (const row of unplaced.filter((row) => row.group === group)) {
      Object.assign(section.appendChild(element("div")).dataset, { setting: row.name, unset: "auto" });
    }
    byId("rest").append(section);
  }
}

export class Controls {
  #all;
  #applying = [];
  #lastChanged; // the name of a setting

  constructor(rows) {
    placeTheRest(rows);
    this.#all = [...document.querySelectorAll("[data-setting]")].map((place, i) =>
      new Control(rows.find((row) => row.name === place.dataset.setting), place, `control-${i}`));

    addEventListener("input", ({ target }) => (this.#lastChanged = target.closest("[data-setting]")?.dataset.setting));

    // A destination brings its own format.
    const [target, format] = ["for", "format"].map((name) => this.#all.find(({ row }) => row.name === name));
    target.widget.nodes[0].addEventListener("input", () => {
      const choice = target.row.choices.find(({ value }) => value === target.widget.get());
      if (choice) format.widget.set(choice.format);
    });
  }

  get #upload() {
    return this.#all.find(({ widget }) => widget.file).widget;
  }

  /** Starts from a file that was dropped. */
  useFile(file) {
    this.#upload.set(file);
    this.#lastChanged = "seed";
    byId("controls").elements.source.value = "file";
  }

  /**
   * Shows the controls that apply, and returns their values with any file. If
   * there is no seed yet, it returns a prompt for one instead.
   */
  read() {
    const source = byId("controls").elements.source.value;
    for (const section of document.querySelectorAll("[data-source]")) section.hidden = section.dataset.source !== source;
    const file = source === "file" ? this.#upload.file() : undefined;
    byId("picture").hidden = !file?.type.startsWith("image/");

    const offered = this.#all.filter((control) => control.offered);
    const given = valuesOf(offered);
    this.#applying = offered.filter(({ row }) =>
      (row.needs?.some((name) => name in given) ?? true) && (row.forCards || !("style" in given)));
    for (const control of offered) control.refresh(this.#applying.includes(control));

    if (!offered.some(({ row }) => row.isSource && row.name in given)) {
      return { prompt: document.querySelector(`[data-source="${source}"]`).dataset.prompt };
    }
    return { values: valuesOf(this.#applying), file };
  }

  /** Shows a problem beside its setting, or if that is "" beside the change that led to it. Clears the others. */
  blame(problem) {
    const setting = problem?.setting === "" ? this.#lastChanged : problem?.setting;
    for (const control of this.#all) {
      const guilty = control.row.name === setting && this.#applying.includes(control);
      control.blame(guilty ? problem.message : "");
    }
  }
}

function valuesOf(controls) {
  const entries = controls.map(({ row, widget }) => [row.name, widget.get()]);
  return Object.fromEntries(entries.filter(([, value]) => value.trim() !== ""));
}
