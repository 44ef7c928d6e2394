// Draws the cells that the gateway's painter made, and sends back the cell that is tapped.

import { byId } from "./dom.js";
import { drawGlyph } from "./glyphs.js";
import { send } from "./socket.js";

const FONT = 'ui-monospace, Menlo, "DejaVu Sans Mono", Consolas, monospace';
const box = byId("board-box");
const canvas = byId("board");
const pen = canvas.getContext("2d");

let columns = 0;
let rows = 0;
let inks = [];
let cells = [];
// A cell's size in the device's own pixels. Whole numbers leave no seams.
let width, height;

export function showCells({ size, inks: added = [], runs }) {
  if (size) {
    [columns, rows] = size;
    inks = [];
    cells = [];
    fit();
  }
  inks.push(...added);
  const changed = [];
  for (const [x, y, ink, glyphs] of runs) {
    [...glyphs].forEach((glyph, along) => {
      cells[y * columns + x + along] = [glyph, inks[ink]];
      changed.push(y * columns + x + along);
    });
  }
  changed.forEach(draw);
}

function fit() {
  if (!columns || !box.clientWidth) return;
  const ratio = devicePixelRatio;
  const tallest = (ratio * box.clientHeight) / rows;
  width = Math.max(1, Math.floor(Math.min((ratio * box.clientWidth) / columns, tallest / 1.7)));
  height = Math.max(1, Math.floor(Math.min(tallest, 2.1 * width)));
  canvas.width = width * columns;
  canvas.height = height * rows;
  canvas.style.width = `${canvas.width / ratio}px`;
  pen.textAlign = "center";
  for (const at of cells.keys()) draw(at);
}

function draw(at) {
  const [glyph, [ink, paper, bold, underline]] = cells[at];
  if (!glyph) return;
  const [x, y] = [(at % columns) * width, Math.floor(at / columns) * height];
  const across = cells[at + 1]?.[0] === "" ? 2 * width : width;
  pen.fillStyle = paper;
  pen.fillRect(x, y, across, height);
  pen.fillStyle = ink;
  if (underline) pen.fillRect(x, y + height - 2, across, 1);
  if (drawGlyph(pen, glyph, x, y, width, height, paper)) return;
  pen.save();
  pen.beginPath();
  pen.rect(x, y, across, height);
  pen.clip();
  pen.font = `${bold ? "bold " : ""}${Math.min(width / 0.6, height * 0.9)}px ${FONT}`;
  // The selector keeps a phone from turning a symbol such as a heart into an emoji.
  const text = across === width && glyph > "\u2000" ? `${glyph}\ufe0e` : glyph;
  pen.fillText(text, x + across / 2, y + 0.78 * height, across);
  pen.restore();
}

new ResizeObserver(fit).observe(box);

canvas.addEventListener("click", ({ offsetX, offsetY }) => {
  const x = Math.floor((offsetX / canvas.clientWidth) * columns);
  const y = Math.floor((offsetY / canvas.clientHeight) * rows);
  if (x >= 0 && y >= 0) send("tap", { x, y });
});
