// The picture, as the gateway has it: rows of ink numbers.

import { byId } from "./dom.js";

const canvas = byId("picture");
const pen = canvas.getContext("2d");
let colours = [];

export function setUpPicture({ size, inks }) {
  [canvas.width, canvas.height] = size;
  byId("paper").style.setProperty("--shape", size[0] / size[1]);
  colours = inks.map(([, colour]) => colour);
}

export function showPixels(rows) {
  for (const [y, digits] of rows) {
    [...digits].forEach((digit, x) => {
      pen.fillStyle = colours[digit];
      pen.fillRect(x, y, 1, 1);
    });
  }
}
