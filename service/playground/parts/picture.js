// The server's pictures, placed in the page.

import { div } from "./dom.js";

// The server writes no text under 12 px, and none may fall under 11.
const SHRUNK = 11 / 12;
// Small scenes are easier to follow a little enlarged, while they fit the screen.
const ENLARGED = 1.25;
const TALLEST_VH = 58;

export const isNarrow = () => matchMedia("(max-width: 640px)").matches;

/** An element for SVG text. It shrinks only while its words stay legible, and scrolls beyond that. */
export function figure(svg) {
  const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const width = Number(drawing.getAttribute("width"));
  const fittingTheScreen = `${(TALLEST_VH * width) / drawing.getAttribute("height")}vh`;
  drawing.style.maxWidth = `clamp(${width}px, ${fittingTheScreen}, ${ENLARGED * width}px)`;
  drawing.style.minWidth = `${SHRUNK * width}px`;
  return div("picture", drawing);
}
