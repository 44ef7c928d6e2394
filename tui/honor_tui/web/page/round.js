// A round's word or hint, and whichever of the tools and the guess box it calls for.

import { byId, onEntry, pieces } from "./dom.js";
import { openPad } from "./pad.js";
import { send } from "./socket.js";

const form = byId("guess");
let key;

const input = onEntry(form, (text) => send("guess", { round: key, text }));

export function setUpRound({ longest }) {
  input.maxLength = longest;
}

export function showRound(round) {
  byId("word").replaceChildren(...pieces(round?.word));
  byId("tools").hidden = byId("edits").hidden = !round?.draws;
  document.body.classList.toggle("between", !round?.key);
  openPad(round?.draws ? round.key : null);
  // What is being typed, or composed, is left alone for as long as its round lasts.
  if (round?.key && round.key !== key) input.value = "";
  key = round?.key ?? key;
  const appears = form.hidden && round?.guess;
  form.hidden = !round?.guess;
  input.placeholder = round?.guess ?? "";
  input.setAttribute("aria-label", input.placeholder);
  const typing = document.activeElement.value;
  if (appears && !typing && matchMedia("(pointer: fine)").matches) input.focus();
}
