// The API's pictures, placed in the page. The page draws nothing; it moves the parts that are marked.

import { div } from "./dom.js";

// A wider picture would have to shrink too far to be read.
const WIDEST = 900;
// Two maps of more cells across are known to be wider than that, which saves asking twice.
const WIDEST_MAP = 7;

const isNarrow = () => matchMedia("(max-width: 640px)").matches;

const columnsFor = ({ scenario }) => (isNarrow() || scenario?.map?.[0].length > WIDEST_MAP ? 1 : 2);

export async function picture(call, subject, request, columns = columnsFor(request)) {
  const { svg } = await call(`pictures/${subject}`, { ...request, columns });
  const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const width = Number(drawing.getAttribute("width"));
  if (width > WIDEST && columns > 1 && request.routes?.length > 1) return picture(call, subject, request, 1);
  // Small scenes are easier to follow a little enlarged.
  drawing.style.maxWidth = `${(subject === "scenario" ? 1.3 : 1.15) * width}px`;
  return div(width > WIDEST / 2 ? "picture wide" : "picture", drawing);
}

/** A route that came from the API, as /v1/pictures/scenario takes it. */
export const drawn = (label, { actions, states, loop_start, feature_counts }) => ({
  label,
  actions,
  states,
  loop_start,
  feature_counts,
});

/** One panel of a scenario's picture. A place is { name, frame }: a state, with its frame on a grid. */
export class Board {
  static allIn(figure) {
    return [...figure.querySelectorAll("[data-board]")].map((element) => new Board(element));
  }

  constructor(element) {
    this.element = element;
    this.cell = Number(element.dataset.cell);
    this.hand = element.dataset.carried?.split(",").map(Number);
  }

  #middle = (cell) => cell.map((index) => (index + 0.5) * this.cell);

  #pointOf({ name, frame }) {
    if (frame) return this.#middle(frame.agent);
    const node = [...this.element.querySelectorAll("[data-state]")].find((one) => one.dataset.state === name);
    const { e, f } = node.transform.baseVal[0].matrix;
    return [e, f];
  }

  moveTo(place) {
    const put = (mark, [x, y]) => (mark.style.transform = `translate(${x}px, ${y}px)`);
    put(this.element.querySelector("[data-agent]"), this.#pointOf(place));
    for (const mark of this.element.querySelectorAll("[data-item]")) {
      const { agent, items, carrying } = place.frame;
      const carried = carrying.includes(mark.dataset.item);
      const lying = Object.hasOwn(items, mark.dataset.item);
      mark.style.opacity = carried || lying ? 1 : 0;
      if (carried)
        put(
          mark,
          this.#middle(agent).map((at, axis) => at + this.hand[axis]),
        );
      if (lying) put(mark, this.#middle(items[mark.dataset.item]));
    }
  }

  trace(places) {
    const points = places.map((place) => this.#pointOf(place)).join(" ");
    this.element.querySelector("[data-trail]").setAttribute("points", points);
  }

  /** The [x, y] of the cell under a pointer event. It may be off the map. */
  cellAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM().inverse());
    return [Math.floor(x / this.cell), Math.floor(y / this.cell)];
  }
}
