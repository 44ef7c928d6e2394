// Short-lived lines over the top of the screen.

import { byId, make, pieces } from "./dom.js";

const box = byId("toasts");

export function toast(line) {
  const element = make("p", {}, ...pieces(line));
  box.append(element);
  while (box.children.length > 2) box.firstChild.remove();
  setTimeout(() => element.remove(), 2500 + 40 * element.textContent.length);
}
