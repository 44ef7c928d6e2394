// Short-lived lines over the top of the screen.

import { byId, make, pieces } from "./dom.js";

const box = byId("toasts");

// They may be covering whatever a button opens.
addEventListener("click", ({ target }) => target.closest("button") && box.replaceChildren(), true);

export function toast(line) {
  const element = make("p", {}, ...pieces(line));
  for (const shown of [...box.children]) if (shown.textContent === element.textContent) shown.remove();
  box.append(element);
  while (box.children.length > 2) box.firstChild.remove();
  setTimeout(() => element.remove(), 2500 + 40 * element.textContent.length);
}
