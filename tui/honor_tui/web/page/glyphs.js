// Blocks and box lines, drawn to fill their cell as a terminal does. Fonts leave gaps between them.

// By bit: top left, top right, bottom left, bottom right.
const QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
const SHADES = " ░▒▓";
// By bit: up, down, left, right. Light, heavy, double and rounded.
const LINES = [" ╵╷│╴┘┐┤╶└┌├─┴┬┼", " ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋", "   ║ ╝╗╣ ╚╔╠═╩╦╬", "     ╯╮  ╰╭"];

// Returns false for a glyph that is left to the font.
export function drawGlyph(pen, glyph, x, y, width, height, paper) {
  const part = (left, top, right, bottom) => {
    const [x0, x1] = [left, right].map((share) => Math.round(share * width));
    const [y0, y1] = [top, bottom].map((share) => Math.round(share * height));
    pen.fillRect(x + x0, y + y0, x1 - x0, y1 - y0);
  };
  const quadrants = QUADRANTS.indexOf(glyph);
  const eighths = (0x2588 - glyph.charCodeAt(0)) / 8;
  if (quadrants >= 0) {
    for (let bit = 0; bit < 4; bit++) {
      const [left, top] = [(bit & 1) / 2, (bit >> 1) / 2];
      if ((quadrants >> bit) & 1) part(left, top, left + 0.5, top + 0.5);
    }
  } else if (Math.abs(eighths) < 1) {
    part(0, Math.max(0, eighths), 1 + Math.min(0, eighths), 1);
  } else if (SHADES.includes(glyph)) {
    pen.globalAlpha = SHADES.indexOf(glyph) / 4;
    part(0, 0, 1, 1);
    pen.globalAlpha = 1;
  } else {
    return drawLines(pen, glyph, x, y, width, height, paper);
  }
  return true;
}

function drawLines(pen, glyph, x, y, width, height, paper) {
  const kind = LINES.findIndex((glyphs) => glyphs.includes(glyph));
  if (kind < 0) return false;
  const arms = LINES[kind].indexOf(glyph);
  const thin = Math.max(1, Math.round(width / 9));
  const [midX, midY] = [x + (width >> 1), y + (height >> 1)].map((at) => at + (thin % 2) / 2);
  const sides = [[midX, y], [midX, y + height], [x, midY], [x + width, midY]];
  const ends = sides.filter((_, bit) => (arms >> bit) & 1);
  pen.beginPath();
  ends.forEach((end, at) => {
    const next = ends[at + 1];
    if (at && !next) return;
    pen.moveTo(...end);
    if (kind === 3) pen.arcTo(midX, midY, ...next, width / 2 - 1);
    else pen.lineTo(midX, midY);
    if (next) pen.lineTo(...next);
  });
  pen.strokeStyle = pen.fillStyle;
  pen.lineWidth = thin * (kind === 1 || kind === 2 ? 3 : 1);
  pen.stroke();
  if (kind === 2) {
    pen.strokeStyle = paper;
    pen.lineWidth = thin;
    pen.stroke();
  }
  return true;
}
