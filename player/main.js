// The script that a page includes: it defines <scrolld-player>.
import { PlayerElement } from "./element.js";

// A page that has several pasted snippets includes it several times.
if (!customElements.get("scrolld-player")) customElements.define("scrolld-player", PlayerElement);
