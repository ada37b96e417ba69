// Paints the timeline. The cost follows the pixels more than the steps: bars that would land on paint are skipped.

/** @import { Look, Track } from './tracks.js' */

/**
 * @typedef {{ top: number, height: number, colour: string }} Band Where a track is, and its colour.
 * @typedef {(position: number) => number} Scale From the axis to pixels.
 * @typedef {CanvasRenderingContext2D} Pen
 */

const THINNEST_RUN = 3;

/**
 * Clears a canvas and fits it to its box.
 * @param {HTMLCanvasElement} canvas
 */
export function freshPen(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = /** @type {Pen} */ (canvas.getContext('2d'));
  pen.scale(devicePixelRatio, devicePixelRatio);
  const { fontSize, fontFamily, color } = getComputedStyle(canvas);
  pen.font = `500 ${fontSize} ${fontFamily}`;
  pen.textBaseline = 'middle';
  pen.fillStyle = pen.strokeStyle = color;
  return pen;
}

/**
 * @param {Pen} pen
 * @param {string} colour
 */
function hatching(pen, colour) {
  const tile = new OffscreenCanvas(6, 6);
  const ink = /** @type {OffscreenCanvasRenderingContext2D} */ (tile.getContext('2d'));
  ink.strokeStyle = colour;
  ink.lineWidth = 1.5;
  ink.stroke(new Path2D('M-1 1L1-1M0 6L6 0M5 7L7 5'));
  return pen.createPattern(tile, 'repeat') ?? colour;
}

/**
 * @param {Pen} pen
 * @param {string} label
 * @param {number} left
 * @param {number} middle
 * @param {number} width
 */
function writeLabel(pen, label, left, middle, width) {
  const letters = Array.from(label);
  const fitting = Math.floor((letters.length * (width - 10)) / pen.measureText(label).width);
  if (fitting < Math.min(5, letters.length)) return;
  const text = fitting >= letters.length ? label : `${letters.slice(0, fitting - 1).join('')}…`;
  pen.fillText(text, left + 5, middle + 0.5, width - 8);
}

/**
 * @param {Pen} pen
 * @param {Track} track
 * @param {Band} band
 * @param {Scale} x
 * @param {{ text: string, paper: string, late: string }} colours
 */
export function paintTrack(pen, track, band, x, colours) {
  const pitch = band.height / track.rows;
  const height = Math.max(1, pitch - Math.min(2, pitch / 4));
  const roomForText = height + 2 >= parseFloat(getComputedStyle(pen.canvas).fontSize);
  const edge = pen.canvas.clientWidth;
  /** @type {[Look, string | CanvasPattern, number, string][]} */
  const looks = [
    ['wait', band.colour, 0.26, colours.text],
    ['late', hatching(pen, colours.late), 0.4, colours.text],
    ['run', band.colour, 1, colours.paper],
  ];
  for (const [look, fill, opacity, textColour] of looks) {
    const paintedTo = Array.from({ length: track.rows }, () => -Infinity);
    for (const bar of track[look]) {
      const left = Math.max(-THINNEST_RUN * 2, x(bar.from), look === 'run' ? -Infinity : paintedTo[bar.row]);
      const length = Math.min(edge, x(bar.to)) - left;
      const width = look === 'run' ? Math.max(THINNEST_RUN, length - 1) : length;
      if (left > edge || width < 0.5 || left + width < paintedTo[bar.row] + 1) continue;
      paintedTo[bar.row] = left + width;
      const top = band.top + bar.row * pitch + (pitch - height) / 2;
      pen.globalAlpha = opacity;
      pen.fillStyle = fill;
      pen.beginPath();
      pen.roundRect(left, top, width, height, width > 6 ? 3 : 0);
      pen.fill();
      pen.globalAlpha = 1;
      pen.fillStyle = textColour;
      if (bar.label && roomForText && width > 30)
        writeLabel(pen, bar.label, Math.max(0, left), top + height / 2, width);
    }
  }
}

/**
 * @param {Pen} pen
 * @param {[position: number, caption: string][]} ticks
 * @param {Scale} x
 * @param {number} rulerHeight
 */
export function paintRuler(pen, ticks, x, rulerHeight) {
  for (const [position, caption] of ticks) {
    const left = Math.round(x(position));
    pen.globalAlpha = 0.12;
    pen.fillRect(left, 0, 1, pen.canvas.clientHeight);
    pen.globalAlpha = 0.7;
    const fits = left + 4 + pen.measureText(caption).width < pen.canvas.clientWidth;
    if (fits) pen.fillText(caption, left + 4, rulerHeight / 2);
  }
  pen.globalAlpha = 1;
}

/**
 * An arrow from a cause that comes down on its effect, clear of the labels.
 * @param {Pen} pen
 * @param {[number, number]} cause
 * @param {[number, number]} effect
 */
export function paintLink(pen, [x1, y1], [x2, y2]) {
  const crest = y2 - 14;
  pen.lineWidth = 1.25;
  pen.stroke(new Path2D(`M${x1} ${y1}C${x1} ${crest} ${x2} ${crest} ${x2} ${y2 - 3}`));
  pen.fill(new Path2D(`M${x2} ${y2 + 2}l-3.5-6h7z`));
}
