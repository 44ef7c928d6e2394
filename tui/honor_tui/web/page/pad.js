// Turns a finger's path into marks. Each is sketched over the picture until the gateway has drawn it.

import { byId } from "./dom.js";
import { send } from "./socket.js";
import { held, hold } from "./tools.js";

const ZOOM = 12;
const BATCH_MILLISECONDS = 40;
const MOST_POINTS = 200;
const canvas = byId("pad");
const pen = canvas.getContext("2d");

let pad, round, stroke, timer;
let serial = 0;
let unconfirmed = [];

export function setUpPad(given) {
  pad = given;
  [canvas.width, canvas.height] = pad.size.map((pixels) => pixels * ZOOM);
  unconfirmed = [];
}

// With the round's key while we may draw in it, and otherwise with nothing.
export function openPad(key) {
  if (key && key !== round) hold({ tool: "pen", colour: 1, width: 1 });
  round = key ?? round;
  document.body.classList.toggle("draws", Boolean(key));
  if (!key) drop();
}

export function confirmMarks(drawn) {
  unconfirmed = unconfirmed.filter((mark) => mark.serial > drawn);
  sketch();
}

function drop() {
  stroke = null;
  confirmMarks(Infinity);
}

const isOpen = () => document.body.classList.contains("draws");
const isFreehand = ({ tool }) => tool === "pen" || tool === "eraser";

function sendMark({ tool, points = [], colour, width }, shown) {
  serial += 1;
  if (send("draw", { round, serial, tool, points, colour, width }) && shown) {
    unconfirmed.push({ ...shown, serial });
  }
}

// The first part of a stroke begins it. "more" goes on, so that one undo takes back all of it.
function flush() {
  clearTimeout(timer);
  timer = null;
  if (!stroke || stroke.points.length <= stroke.sent) return;
  const { points, sent } = stroke;
  sendMark({ ...stroke, tool: sent ? "more" : stroke.tool, points: points.slice(sent) }, stroke);
  stroke = { ...stroke, points: points.slice(-1), sent: 1 };
}

function pointOf({ clientX, clientY }) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const shares = [(clientX - left) / width, (clientY - top) / height];
  return shares.map((share, axis) => Math.max(-99, Math.min(127, Math.floor(share * pad.size[axis]))));
}

function sketch() {
  pen.resetTransform();
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.scale(ZOOM, ZOOM);
  for (const mark of [...unconfirmed, stroke]) {
    if (!mark) continue;
    pen.fillStyle = pen.strokeStyle = pad.inks[mark.tool === "eraser" ? 0 : mark.colour][1];
    const side = (pad.brushes[mark.tool] ?? pad.brushes.pen)[mark.width - 1];
    (isFreehand(mark) || mark.tool === "line" ? sketchPath : sketchShape)(mark, side);
  }
}

function sketchPath({ points }, side) {
  const back = (side - 1) >> 1;
  points.forEach(([x, y], at) => {
    const [fromX, fromY] = points[at - 1] ?? [x, y];
    const steps = Math.max(Math.abs(x - fromX), Math.abs(y - fromY), 1);
    const between = (from, to, step) => Math.round(from + ((to - from) * step) / steps) - back;
    for (let step = 0; step <= steps; step++) {
      pen.fillRect(between(fromX, x, step), between(fromY, y, step), side, side);
    }
  });
}

function sketchShape({ tool, points }, side) {
  const [[x0, y0], [x1, y1]] = points.map((point) => point.map((at) => at + side / 2));
  pen.lineWidth = side;
  pen.beginPath();
  if (tool === "box") pen.rect(x0, y0, x1 - x0, y1 - y0);
  else pen.ellipse((x0 + x1) / 2, (y0 + y1) / 2, Math.abs(x1 - x0) / 2, Math.abs(y1 - y0) / 2, 0, 0, 7);
  pen.stroke();
}

// Otherwise a quick stroke counts as a fling, and the browser swallows the next tap to stop it.
canvas.addEventListener("touchstart", (event) => isOpen() && event.preventDefault());

canvas.addEventListener("pointerdown", (event) => {
  if (stroke || event.button || !isOpen()) return;
  const point = pointOf(event);
  if (held.tool === "fill") return sendMark({ ...held, points: [point] });
  canvas.setPointerCapture(event.pointerId);
  const points = isFreehand(held) ? [point] : [point, point];
  stroke = { ...held, points, sent: 0, pointer: event.pointerId };
  if (isFreehand(stroke)) flush();
  sketch();
});

canvas.addEventListener("pointermove", (event) => {
  if (stroke?.pointer !== event.pointerId) return;
  const merged = event.getCoalescedEvents?.() ?? [];
  for (const point of (merged.length ? merged : [event]).map(pointOf)) {
    if (!isFreehand(stroke)) stroke.points[1] = point;
    else if (String(point) !== String(stroke.points.at(-1))) stroke.points.push(point);
    if (stroke.points.length >= MOST_POINTS) flush();
  }
  if (isFreehand(stroke)) timer ??= setTimeout(flush, BATCH_MILLISECONDS);
  sketch();
});

for (const type of ["pointerup", "pointercancel"]) {
  canvas.addEventListener(type, (event) => {
    if (stroke?.pointer !== event.pointerId) return;
    if (type === "pointerup" || isFreehand(stroke)) flush();
    stroke = null;
    sketch();
  });
}

for (const button of document.querySelectorAll("[data-edit]")) {
  button.onclick = () => sendMark({ tool: button.dataset.edit });
}
