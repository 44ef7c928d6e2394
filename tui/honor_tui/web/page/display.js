// The browser's settings, and the space that a soft keyboard leaves.

import { byId } from "./dom.js";
import { send } from "./socket.js";

const light = matchMedia("(prefers-color-scheme: light)");
const still = matchMedia("(prefers-reduced-motion: reduce)");
const box = byId("board-box");
let size = { width: 0, height: 0 };
let settling;

export const display = () => ({ ...size, light: light.matches, motion: !still.matches });
const tell = () => send("display", display());

light.addEventListener("change", tell);
still.addEventListener("change", tell);

new ResizeObserver(() => {
  const { clientWidth: width, clientHeight: height } = box;
  clearTimeout(settling);
  if (!width || (width === size.width && height === size.height)) return;
  // A window that is being dragged is laid out once it rests.
  settling = setTimeout(() => {
    size = { width, height };
    tell();
  }, size.width && 250);
}).observe(box);

// iOS slides the page up behind its keyboard, and leaves the page's own height as it was.
function fit() {
  const { height, width, offsetTop, scale } = visualViewport;
  if (scale > 1.01) return;
  document.body.style.setProperty("--height", `${height}px`);
  document.body.style.setProperty("--top", `${offsetTop}px`);
  document.body.classList.toggle("short", height < (width < 600 ? 480 : 280));
}

visualViewport.addEventListener("resize", fit);
visualViewport.addEventListener("scroll", fit);
fit();

// Browsers allow this only over HTTPS.
export function stayAwake() {
  navigator.wakeLock?.request("screen").catch(() => {});
}
