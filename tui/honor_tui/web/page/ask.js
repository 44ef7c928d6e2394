// Asks before something that can't be undone.

import { byId } from "./dom.js";

const dialog = byId("ask");

export function ask([title, text], yes, act) {
  byId("ask-title").textContent = title;
  byId("ask-text").textContent = text;
  byId("yes").textContent = yes;
  byId("yes").onclick = () => {
    dialog.close();
    act();
  };
  dialog.showModal();
}

export const withdrawQuestion = () => dialog.close();

byId("no").addEventListener("click", withdrawQuestion);
