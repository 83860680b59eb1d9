// Builds elements. Strings only ever become text nodes and attribute values, never markup.

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {string | number | boolean | undefined | ((event: any) => unknown)} Attribute */

/**
 * A function among the attributes listens to the event of that name.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, Attribute>} [attributes]
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value !== undefined && value !== false) made.setAttribute(name, value === true ? "" : String(value));
  }
  fill(made, ...children);
  return made;
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new TypeError(`The page has no ${kind.name} #${id}.`);
  return found;
}

/** @param {Child} label @param {() => unknown} click @param {Record<string, Attribute>} [attributes] */
export const button = (label, click, attributes) => element("button", { type: "button", click, ...attributes }, label);

/** @param {string} icon a name from style/icons.css @param {string} label @param {() => unknown} click */
export const iconButton = (icon, label, click) =>
  button("", click, { class: `icon ${icon}`, "aria-label": label, title: label });

/** @param {HTMLInputElement | HTMLTextAreaElement} box @param {string} name of what it holds */
export function copyButton(box, name) {
  const copy = async () => {
    box.select();
    // The clipboard API is missing on a plain http: page that is not on localhost.
    if (isSecureContext) await navigator.clipboard.writeText(box.value);
    else document.execCommand("copy");
    made.focus();
    made.textContent = "Copied";
    setTimeout(() => (made.textContent = "Copy"), 1500);
  };
  const made = button("Copy", copy, { class: "copy", "aria-label": `Copy ${name}` });
  return made;
}

/**
 * @param {(string | [value: string, label: string])[]} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} pick
 * @param {Record<string, Attribute>} [attributes]
 */
export function select(choices, chosen, pick, attributes) {
  const options = choices.map((choice) => {
    const [value, label] = typeof choice === "string" ? [choice, choice] : choice;
    return new Option(label, value);
  });
  const menu = element("select", attributes, ...options);
  menu.value = chosen;
  menu.addEventListener("change", () => pick(menu.value));
  return menu;
}

/** @param {string} key as `flip_x`, which gives "Flip x" */
export const titled = (key) => key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");

/** @param {number} bytes */
export const sizeText = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** The page's own keys do nothing behind a dialog. */
export const isInDialog = () => Boolean(document.querySelector("dialog[open]"));
