// Makes elements without innerHTML, which a host that enforces Trusted Types would refuse.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {string} kind its class @param {string} label @param {() => void} act @param {string} text */
export function button(kind, label, act, text = "") {
  const made = element("button", { type: "button", class: kind, "aria-label": label, title: label }, text);
  made.addEventListener("click", act);
  return made;
}
