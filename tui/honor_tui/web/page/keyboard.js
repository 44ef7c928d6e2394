// Enter takes the suggested action, as in the terminal.

import { send } from "./socket.js";

const PAUSE = 600;
let heldUntil = 0;

// The Enters that were hurrying one screen along must not answer the next.
export function holdEnter() {
  heldUntil = performance.now() + PAUSE;
}

addEventListener("keydown", (event) => {
  const hasOwnUse = event.target.closest("button, input, select, textarea, dialog");
  if (event.key !== "Enter" || hasOwnUse || event.repeat) return;
  event.preventDefault();
  if (performance.now() < heldUntil) return holdEnter();
  const buttons = [...document.querySelectorAll("#cover .primary, #actions .primary, #again")];
  const suggested = buttons.find((button) => button.offsetParent);
  if (suggested) suggested.click();
  else send("skip");
});

// A button that was clicked would otherwise keep Enter for itself.
addEventListener("click", (event) => {
  if (event.detail) event.target.closest("button")?.blur();
});
