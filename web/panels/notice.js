// Passing messages, with the next steps that they offer.
import { button, byId, element, iconButton } from "../dom.js";

const SHOWN_MS = 12000;
const MOST_SHOWN = 2;

/**
 * @param {string | string[]} text or its lines
 * @param {Record<string, () => unknown>} [actions] by their labels
 * @param {{stays?: boolean}} [manner] one that stays goes only by one of its actions
 */
export function notify(text, actions = {}, { stays = false } = {}) {
  const area = byId("notices", HTMLElement);
  const lines = [text].flat().map((line) => element("p", {}, line));
  const notice = element("div", { class: stays ? "notice" : "notice passing" }, element("div", {}, ...lines));
  for (const [label, act] of Object.entries(actions))
    notice.append(
      button(label, () => {
        notice.remove();
        act();
      }),
    );
  area.append(notice);
  if (stays) return notice;
  notice.append(iconButton("remove", "Dismiss", () => notice.remove()));
  for (const old of [...area.querySelectorAll(".passing")].slice(0, -MOST_SHOWN)) old.remove();
  setTimeout(() => notice.matches(":hover, :focus-within") || notice.remove(), SHOWN_MS * lines.length);
  return notice;
}
