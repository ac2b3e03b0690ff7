// Small helpers for the document. Text only ever enters it as text nodes.

export const byId = (id) => document.getElementById(id);

/** Makes an element with the given properties and children. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Turns a name such as gosper-gun into a title. */
export const titled = (name) => capitalised(name.replaceAll("-", " "));
