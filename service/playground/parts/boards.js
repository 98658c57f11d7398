// The panels of a scenario's picture. The page draws nothing; it moves the parts that the server has marked.
// A place is { name, frame, coordinates }: a state, with its frame on a grid or its coordinates in a table.

const NEAREST = { block: "nearest", inline: "nearest" };

const put = (mark, [x, y]) => (mark.style.transform = `translate(${x}px, ${y}px)`);

/** A map or a graph, on which the robot moves. */
class Board {
  constructor(element) {
    this.element = element;
    this.cell = Number(element.dataset.cell);
    this.hand = element.dataset.carried?.split(",").map(Number);
    this.agent = element.querySelector("[data-agent]");
  }

  #middle = (cell) => cell.map((index) => (Math.abs(index) + 0.5) * this.cell);

  #pointOf({ name, frame, coordinates }) {
    if (this.cell) return this.#middle(frame?.agent ?? coordinates);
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
    // An item that counts on leaving its cell is as good as collected once the robot stands there.
    const lying =
      Object.hasOwn(items, name) && !("collected" in mark.dataset && `${items[name]}` === `${agent}`);
    const carried = carrying.includes(name);
    mark.style.opacity = lying || carried ? 1 : 0;
    if (lying) put(mark, this.#middle(items[name]));
    if (carried)
      put(
        mark,
        this.#middle(agent).map((at, axis) => at + this.hand[axis]),
      );
  }

  trace(places) {
    const points = places.map((place) => this.#pointOf(place)).join(" ");
    this.element.querySelector("[data-trail]").setAttribute("points", points);
  }

  /** Scroll no further than needed to show this panel or, if it is larger than the screen, the robot in it. */
  reveal() {
    for (const part of [this.element, this.agent]) part.scrollIntoView(NEAREST);
  }

  /** The [x, y] of the cell under a pointer event. It may be off the map. */
  cellAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM().inverse());
    return [Math.floor(x / this.cell), Math.floor(y / this.cell)];
  }
}

/** A table's route as a list of steps, of which the current one is outlined. */
class StepList {
  constructor(element) {
    this.element = element;
  }

  /** A long list leaves some steps out, and then none is outlined. */
  moveTo(_, step) {
    for (const row of this.element.querySelectorAll("[data-step]"))
      row.classList.toggle("now", row.dataset.step === `${step}`);
  }

  reveal() {
    this.element.querySelector(".now")?.scrollIntoView(NEAREST);
  }
}

export const boardsIn = (picture) =>
  [...picture.querySelectorAll("[data-board]")].map((one) => new Board(one));

export const panelsIn = (picture) => [
  ...boardsIn(picture),
  ...[...picture.querySelectorAll("[data-steps]")].map((one) => new StepList(one)),
];
