// Passing messages, with the next steps that they offer.
import { button, byId, element, iconButton } from "../dom.js";

const SHOWN_MS = 12000;
const MOST_SHOWN = 2;

/** @param {string} text @param {Record<string, () => unknown>} [actions] by their labels */
export function notify(text, actions = {}) {
  const area = byId("notices", HTMLElement);
  const notice = element("div", { class: "notice" }, element("span", {}, text));
  for (const [label, act] of Object.entries(actions))
    notice.append(
      button(label, () => {
        notice.remove();
        act();
      }),
    );
  notice.append(iconButton("remove", "Dismiss", () => notice.remove()));
  area.append(notice);
  if (area.children.length > MOST_SHOWN) area.children[0].remove();
  setTimeout(() => notice.matches(":hover, :focus-within") || notice.remove(), SHOWN_MS);
  return notice;
}
