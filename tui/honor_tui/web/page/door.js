// The screen for when there is no room to show: the name form, or why the visit has ended.

import { byId, make } from "./dom.js";
import { send } from "./socket.js";
import { recall, remember } from "./storage.js";

const form = byId("join");
const name = byId("name");
const again = byId("again");
const list = byId("rooms");

export function showDoor(text, button = "") {
  document.body.dataset.screen = "door";
  byId("door-text").textContent = text;
  form.hidden = list.hidden = true;
  again.hidden = !button;
  again.textContent = button;
}

function roomButton({ title, about, secret }) {
  const onclick = () => location.assign(`#${secret}`);
  const lines = [make("b", { dir: "auto" }, title), make("span", {}, about)];
  return make("button", { onclick, disabled: !secret }, ...lines);
}

// A server's own link leads here. The list comes again and again, and mostly unchanged.
export function showRooms(rooms) {
  const key = JSON.stringify(rooms);
  if (!list.hidden && key === list.key) return;
  showDoor(rooms.length ? "Choose a room." : "No room is open yet. One will show here when someone opens it from a terminal.");
  list.replaceChildren(...rooms.map(roomButton));
  Object.assign(list, { key, hidden: false });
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
