// Says why the work has no public address yet, and asks for leave, and a token, to store it.
import { button, element } from "../dom.js";
import { explain } from "../work/uploads.js";

/** @import { Problem } from "../api.js" */
/** @import { LinkedFile } from "../work/link.js" */

const NEEDS_TOKEN = 401;
const FORBIDDEN = 403;

/** @param {LinkedFile[]} files */
function standing(files) {
  const names = files.flatMap(({ file, id }) => (id ? [] : file.name)).join(", ");
  if (names)
    return `Only this browser has ${names}, so the link works only here, and curl must run in the folder with the files.`;
  return files.length
    ? "Its files are stored, so the link works. Embeds need this version stored too."
    : "This spec is too long for an address.";
}

/** @param {string} token that was tried @param {(fault: string) => void} say */
function tokenBox(token, say) {
  const box = element("input", { type: "password", "aria-label": "Token", placeholder: "Token", autocomplete: "off" });
  box.value = token;
  /** A header cannot carry what a word processor puts in place of quotes and dashes. */
  const isUsable = () => {
    const [odd] = /[^ -~]/u.exec(box.value.trim()) ?? [];
    if (odd) say(`That token has the character ${odd} in it, which a token cannot. Copy it again as plain text.`);
    return !odd;
  };
  return { box, isUsable };
}

/**
 * @param {{files: LinkedFile[], refusal?: Problem, token: string, suffix: string}} state
 * @param {{store: (token: string) => unknown, download: () => unknown}} actions
 */
export function storeForm({ files, refusal, token, suffix }, { store, download }) {
  const needsToken = refusal?.status === NEEDS_TOKEN;
  const message = element("p");
  const { box, isUsable } = tokenBox(token, (fault) => (message.textContent = fault));
  if (!refusal) message.append(`To share it, store it on ${location.host}, where anyone with the link can read it.`);
  else if (needsToken) message.append(token ? "That token was refused." : "Storing here needs the operator’s token.");
  else
    message.append(
      explain(
        refusal,
        files.map(({ file }) => file),
      ),
    );
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    if (isUsable()) store(box.value.trim());
  };
  return element(
    "form",
    { class: "storing", submit },
    element("p", {}, standing(files)),
    message,
    refusal && element("p", {}, "Or download the picture and put it beside your page: the embeds name that file."),
    element(
      "div",
      { class: "line" },
      needsToken && box,
      refusal?.status !== FORBIDDEN &&
        element("button", { class: "primary" }, refusal && !needsToken ? "Try again" : "Store on the server"),
      refusal && button(`Download the .${suffix}`, download),
    ),
  );
}
