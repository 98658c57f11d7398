// The server's pictures, placed in the page. The page draws nothing; it moves the parts that are marked.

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

/** The items that some frame has neither on the ground nor in hand. */
const usedUpIn = (frames) => (name) =>
  frames.some(({ items, carrying }) => !Object.hasOwn(items, name) && !carrying.includes(name));

const put = (mark, [x, y]) => (mark.style.transform = `translate(${x}px, ${y}px)`);

/** One panel of a scenario's picture. A place is { name, frame }: a state, with its frame on a grid. */
export class Board {
  static allIn(figure) {
    return [...figure.querySelectorAll("[data-board]")].map((element) => new Board(element));
  }

  #isUsedUp = () => false;

  constructor(element) {
    this.element = element;
    this.cell = Number(element.dataset.cell);
    this.hand = element.dataset.carried?.split(",").map(Number);
    this.agent = element.querySelector("[data-agent]");
  }

  /** Learn from the places to come which items are collected rather than carried. */
  foresee(places) {
    this.#isUsedUp = usedUpIn(places.flatMap((place) => place.frame ?? []));
  }

  #middle = (cell) => cell.map((index) => (index + 0.5) * this.cell);

  #pointOf({ name, frame }) {
    if (frame) return this.#middle(frame.agent);
    const node = [...this.element.querySelectorAll("[data-state]")].find((one) => one.dataset.state === name);
    const { e, f } = node.transform.baseVal[0].matrix;
    return [e, f];
  }

  moveTo(place) {
    put(this.agent, this.#pointOf(place));
    for (const mark of this.element.querySelectorAll("[data-item]")) this.#placeItem(mark, place.frame);
  }

  #placeItem(mark, { agent, items, carrying }) {
    const name = mark.dataset.item;
    const carried = carrying.includes(name);
    // An item that counts on leaving its cell is as good as collected once the robot stands there.
    const collected =
      !Object.hasOwn(items, name) || (this.#isUsedUp(name) && `${items[name]}` === `${agent}`);
    mark.style.opacity = carried || !collected ? 1 : 0;
    const inHand = this.#middle(agent).map((at, axis) => at + this.hand[axis]);
    if (carried || !collected) put(mark, carried ? inHand : this.#middle(items[name]));
  }

  trace(places) {
    const points = places.map((place) => this.#pointOf(place)).join(" ");
    this.element.querySelector("[data-trail]").setAttribute("points", points);
  }

  /** Scroll no further than needed to show this panel or, if it is larger than the screen, the robot in it. */
  reveal() {
    for (const part of [this.element, this.agent])
      part.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** The [x, y] of the cell under a pointer event. It may be off the map. */
  cellAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM().inverse());
    return [Math.floor(x / this.cell), Math.floor(y / this.cell)];
  }
}
