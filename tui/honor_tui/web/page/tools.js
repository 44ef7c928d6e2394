// The drawer's tool, colour and width.

import { byId, make } from "./dom.js";

export const held = { tool: "pen", colour: 1, width: 1 };

const toolButtons = document.querySelectorAll("[data-tool]");
const inkBox = byId("inks");

export function hold(changes) {
  Object.assign(held, changes);
  const light = (button, on) => button.setAttribute("aria-pressed", on);
  for (const button of toolButtons) light(button, button.dataset.tool === held.tool);
  for (const [at, button] of [...inkBox.children].entries()) light(button, at + 1 === held.colour);
  light(byId("thick"), held.width > 1);
}

export function setUpTools({ inks }) {
  const buttons = inks.slice(1).map(([name, colour], at) => {
    const onclick = () => hold({ colour: at + 1, tool: held.tool === "eraser" ? "pen" : held.tool });
    const button = make("button", { onclick });
    button.setAttribute("aria-label", name);
    button.style.background = colour;
    return button;
  });
  inkBox.replaceChildren(...buttons);
  hold({});
}

for (const button of toolButtons) button.onclick = () => hold({ tool: button.dataset.tool });
byId("thick").onclick = () => hold({ width: 3 - held.width });
