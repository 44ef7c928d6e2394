// Counts down between the gateway's messages.

import { byId } from "./dom.js";

let timer;

export function showClock(clock, warning) {
  const ends = performance.now() + 1000 * (clock?.left ?? 0);
  function tick() {
    const left = Math.max(0, ends - performance.now()) / 1000;
    const seconds = Math.min(Math.ceil(left), clock?.whole || Infinity);
    for (const each of document.querySelectorAll(".clock")) each.textContent = clock ? seconds : "";
    byId("time").value = clock?.whole ? left / clock.whole : 0;
    document.body.classList.toggle("late", Boolean(clock) && left <= warning);
    if (left) timer = setTimeout(tick, 1000 * (left % 1) + 10);
  }
  clearTimeout(timer);
  tick();
}
