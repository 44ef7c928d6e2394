// Hands each part of the gateway's frames to whatever shows it.

import { withdrawQuestion } from "./ask.js";
import { showCells } from "./board.js";
import { addChat, forgetChat, showChat } from "./chat.js";
import { showClock } from "./clock.js";
import { display, stayAwake } from "./display.js";
import { byId, pieces } from "./dom.js";
import { askName, showDoor, showRooms } from "./door.js";
import { showItems } from "./items.js";
import { holdEnter } from "./keyboard.js";
import { followLinks } from "./link.js";
import { confirmMarks, setUpPad } from "./pad.js";
import { setUpPicture, showPixels } from "./picture.js";
import { setUpRound, showRound } from "./round.js";
import { showSheet } from "./sheet.js";
import { connect } from "./socket.js";
import { token } from "./storage.js";
import { toast } from "./toasts.js";
import { setUpTools } from "./tools.js";

let warning;

const itemsIn = (id) => (items) => showItems(byId(id), items);

// In the order in which they are shown.
const PARTS = {
  pad(pad) {
    for (const setUp of [setUpPicture, setUpTools, setUpPad, setUpRound]) setUp(pad);
    warning = pad.warning;
    forgetChat();
    showClock(null);
    stayAwake();
  },
  screen(screen) {
    if (screen === "cards") holdEnter();
    document.body.dataset.screen = screen;
  },
  title(line) {
    byId("title").replaceChildren(...pieces(line));
    document.title = `${byId("title").textContent} - Honor System`;
    byId("cards").scrollTop = 0;
  },
  banner(items) {
    byId("banner-row").hidden = !items.length;
    showItems(byId("banner"), items);
  },
  actions(items) {
    showItems(byId("actions"), items);
    byId("actions").scrollLeft = 0;
  },
  cards: itemsIn("cards"),
  prompt: itemsIn("prompt"),
  cover: itemsIn("cover"),
  feed: itemsIn("feed"),
  scores: itemsIn("scores"),
  round: showRound,
  cells: showCells,
  pixels: showPixels,
  drawn: confirmMarks,
  call: answerCall,
  links: followLinks,
  sheet: showSheet,
  clock: (clock) => showClock(clock, warning),
  chat: (lines, frame) => addChat(lines, "pad" in frame, byId("scores").children.length && byId("feed").offsetParent),
  toasts: (lines) => lines.forEach(toast),
  news: (text) => byId("news").replaceChildren(text),
  join: askName,
  rooms: showRooms,
  end({ text, button }) {
    showSheet(null);
    withdrawQuestion();
    showDoor(text, button);
  },
};

// It is our turn, or a round has begun, and its clock runs whatever is being read.
function answerCall(call) {
  if (call && !byId("say").contains(document.activeElement)) showChat(false);
}

function showOnline(online) {
  byId("offline").hidden = online;
  byId("stage").inert = !online;
}

function start() {
  connect({
    hello: () => ({
      secret: location.hash.slice(1, 201),
      token: token(),
      display: display(),
      languages: navigator.languages.slice(0, 20),
    }),
    frame(frame, first) {
      if (first) showOnline(true);
      for (const [part, show] of Object.entries(PARTS)) if (part in frame) show(frame[part], frame);
    },
    lost(sentTooMuch) {
      if (sentTooMuch) toast(["That is too long to send."]);
      showOnline(false);
      if (document.body.dataset.screen === "door") showDoor("Can't reach the game. Trying again…");
    },
  });
}

// Another link to the same gateway changes only the fragment, which loads nothing.
addEventListener("hashchange", () => location.reload());
document.addEventListener("visibilitychange", () => document.hidden || stayAwake());

if (location.hash.length > 1) start();
else showDoor("This link is not complete. Ask the host for the whole of it.");
