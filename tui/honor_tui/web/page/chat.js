// The room's chat. While it is out of view, a new line shows for a moment and is counted.

import { byId, make, onEntry, pieces } from "./dom.js";
import { send } from "./socket.js";
import { toast } from "./toasts.js";

const KEPT = 200;
const list = byId("chat-lines");
const opener = byId("chat-open");
const unread = byId("unread");

export const forgetChat = () => list.replaceChildren();

// `old` lines are history. `echoed` ones are on the screen already.
export function addChat(lines, old, echoed) {
  const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 30;
  list.append(...lines.map((line) => make("p", {}, ...pieces(line))));
  while (list.children.length > KEPT) list.firstChild.remove();
  if (atEnd) list.scrollTop = list.scrollHeight;
  if (old || echoed || list.offsetParent) return;
  lines.forEach(toast);
  // A notice has no speaker, and so only one piece.
  const said = lines.filter((line) => line.length > 1).length;
  if (said) unread.textContent = Math.min(99, Number(unread.textContent) + said);
}

export function showChat(open) {
  document.body.classList.toggle("chatting", open);
  opener.setAttribute("aria-expanded", open);
  if (!open) return;
  unread.textContent = "";
  list.scrollTop = list.scrollHeight;
}

// A soft keyboard must not push the latest line out of view.
new ResizeObserver(() => (list.scrollTop = list.scrollHeight)).observe(list);
opener.addEventListener("click", () => showChat(!document.body.classList.contains("chatting")));
byId("chat-close").addEventListener("click", () => showChat(false));
onEntry(byId("say"), (text) => send("chat", { text }));
