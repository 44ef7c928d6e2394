// The connection to the gateway. It comes back by itself until the gateway says that it has ended.

const TOO_LARGE = 1009;
const SILENCE = 12000;
const LONGEST_PAUSE = 2000;

let socket, timer, listener;
let pause = 0;
let ended = false;
let heardAt = 0;

export function send(type, fields) {
  const open = socket?.readyState === WebSocket.OPEN;
  if (open) socket.send(JSON.stringify({ type, ...fields }));
  return open;
}

export const press = (id, value) => send("press", { id, value });

// `given` has hello(), frame(frame, first) and lost(sentTooMuch).
export function connect(given) {
  listener = given;
  dial();
  for (const event of ["online", "pageshow", "visibilitychange"]) addEventListener(event, wake, true);
}

// A phone that has slept may hold a socket that is dead without knowing it.
function wake() {
  const stale = socket.readyState > WebSocket.OPEN || Date.now() - heardAt > SILENCE / 2;
  if (!ended && !document.hidden && stale) dial();
}

function hangUp() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
}

function lose(event) {
  hangUp();
  listener.lost(event?.code === TOO_LARGE);
  timer = setTimeout(dial, pause);
  pause = Math.min(LONGEST_PAUSE, 2 * pause + 100);
}

function expectMore() {
  heardAt = Date.now();
  clearTimeout(timer);
  timer = setTimeout(lose, SILENCE);
}

function dial() {
  hangUp();
  expectMore();
  let first = true;
  socket = new WebSocket(new URL("ws", location.href).href.replace("http", "ws"));
  socket.onopen = () => send("hello", listener.hello());
  socket.onclose = lose;
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    expectMore();
    // The gateway says nothing while a name is being typed.
    if (frame.join) clearTimeout(timer);
    if (frame.confirm) {
      send("seen", { frame: frame.confirm });
      pause = 0;
    }
    if (frame.end) {
      ended = true;
      hangUp();
    }
    listener.frame(frame, first);
    first = false;
  };
}
