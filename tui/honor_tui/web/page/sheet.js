// The sheet over the screen: the menu, the people, the rules and so on.

import { byId } from "./dom.js";
import { showItems } from "./items.js";
import { press } from "./socket.js";

const dialog = byId("sheet");
const title = byId("sheet-title");
const body = byId("sheet-items");

export function showSheet(sheet) {
  // Nothing outside an open dialog can be seen over it, or is read aloud.
  const home = sheet ? dialog : document.body;
  if (byId("toasts").parentNode !== home) home.append(byId("toasts"));
  showItems(body, sheet?.items ?? []);
  if (!sheet) return dialog.close();
  if (title.textContent !== sheet.title) body.scrollTop = 0;
  title.textContent = sheet.title;
  if (!dialog.open) dialog.showModal();
}

function close() {
  press("close");
  showSheet(null);
}

byId("menu").addEventListener("click", () => press("menu"));
byId("close").addEventListener("click", close);
dialog.addEventListener("cancel", close);
dialog.addEventListener("click", (event) => event.target === dialog && close());
