// The screen for when there is no room to show: the name form, or why the visit has ended.

import { byId } from "./dom.js";
import { send } from "./socket.js";
import { recall, remember } from "./storage.js";

const form = byId("join");
const name = byId("name");
const again = byId("again");

export function showDoor(text, button = "") {
  document.body.dataset.screen = "door";
  byId("door-text").textContent = text;
  form.hidden = true;
  again.hidden = !button;
  again.textContent = button;
}

export function askName({ problem, longest }) {
  showDoor(problem || "You are invited to play.");
  form.hidden = form.inert = false;
  name.maxLength = longest;
  name.value ||= recall("name") ?? "";
  name.focus();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const watch = event.submitter === byId("watch");
  if (!send("join", { name: remember("name", name.value), watch })) return;
  form.inert = true;
  byId("door-text").textContent = "Joining…";
});

again.addEventListener("click", () => location.reload());
