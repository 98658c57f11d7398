// The server's pictures, placed in the page.

import { div } from "./dom.js";

const SMALLEST_TEXT_PX = 11;
// Small scenes are easier to follow a little enlarged.
const ENLARGED = 1.25;
const WIDE = 450;

export const isNarrow = () => matchMedia("(max-width: 640px)").matches;

/** An element for SVG text. It shrinks only while its words stay legible, and scrolls beyond that. */
export function figure(svg) {
  const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const width = Number(drawing.getAttribute("width"));
  drawing.style.maxWidth = `${ENLARGED * width}px`;
  drawing.style.minWidth = `${(width * SMALLEST_TEXT_PX) / drawing.getAttribute("font-size")}px`;
  return div(width > WIDE ? "picture wide" : "picture", drawing);
}
