// Tab lists, as the WAI-ARIA practices describe them. A panel gets a `show` event when its tab is picked.
import { byId } from "../dom.js";

/** @param {Element} tab */
const panelOf = (tab) => byId(tab.getAttribute("aria-controls") ?? "", HTMLElement);

/** @param {string} name of the panel */
export function showTab(name) {
  const chosen = byId(`${name}-tab`, HTMLButtonElement);
  for (const tab of chosen.parentElement?.querySelectorAll("button") ?? []) {
    tab.ariaSelected = String(tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    panelOf(tab).hidden = tab !== chosen;
  }
  panelOf(chosen).dispatchEvent(new Event("show"));
}

/** Leaves a tab that is hidden for the first of its list. @param {string} name @param {boolean} isOffered */
export function offerTab(name, isOffered) {
  const tab = byId(`${name}-tab`, HTMLButtonElement);
  tab.hidden = !isOffered;
  if (!isOffered && !panelOf(tab).hidden) tab.parentElement?.querySelector("button")?.click();
}

export function setUpTabs() {
  for (const list of document.querySelectorAll("[role=tablist]"))
    for (const tab of list.querySelectorAll("button")) {
      tab.addEventListener("click", () => showTab(panelOf(tab).id));
      tab.addEventListener("keydown", ({ key }) => {
        if (key !== "ArrowLeft" && key !== "ArrowRight") return;
        const tabs = [...list.querySelectorAll("button")].filter((other) => !other.hidden);
        const next = tabs.at((tabs.indexOf(tab) + (key === "ArrowLeft" ? -1 : 1)) % tabs.length);
        next?.focus();
        next?.click();
      });
    }
}
