// The fields that change a domain without its text: the map, the weights, and new tiles and items.
// They are shown whatever the text holds, so nothing here takes the domain to be valid.

import { boardsIn } from "../parts/boards.js";
import { card, details, div, el, field, fill, hint } from "../parts/dom.js";

import { isObject, listed, rowsOf } from "./changes.js";
import { CODE, keepCaret } from "./source.js";

const STANDARD_TILES = { ".": "floor", "#": "wall" };
const MAP_ROWS_SHOWN = 14;

const entriesOf = (value) => (isObject(value) ? Object.entries(value) : []);

/** Each is [label, kind, name], where the last two go into the change that a tap makes. */
function toolsOf({ legend, items }) {
  const tiles = new Map([...entriesOf(STANDARD_TILES), ...entriesOf(legend)]);
  return [
    ...[...tiles].map(([symbol, tile]) => [
      [String(tile?.name ?? STANDARD_TILES[symbol] ?? ""), el("code", {}, symbol)],
      "tile",
      symbol,
    ]),
    ["robot", "agent", ""],
    ...entriesOf(items).map(([name]) => [name, "item", name]),
  ];
}

export class Form {
  tools = div("actions");
  // Taps are heard here, since the picture inside is replaced while the visitor goes on tapping.
  canvas = el("div", { className: "canvas", onclick: (event) => this.#tap(event) });
  map = el("textarea", {
    ...CODE,
    className: "map",
    oninput: () => this.change({ kind: "map", text: this.map.value }, "map"),
  });
  mapField = field("Map", this.map);
  weights = div("options");
  features = el("datalist", { id: "features" });
  #tool = ["tile", "."];
  /** The kind of thing just added, which becomes the tool. */
  #added;

  /** `change(change, field)` hears each change. `kept` holds what is typed about a new tile. */
  constructor(change, kept) {
    Object.assign(this, { change, kept });
    this.gridOnly = [
      hint("Choose what to place, then tap the map."),
      this.tools,
      this.mapField,
      this.#adder(),
    ];
    const [help, tools, map, adder] = this.gridOnly;
    this.layoutCard = card("Layout", help, tools, div("layout", this.canvas, map), adder);
    this.weightsCard = card(
      "The robot's weights",
      hint("The reward for one of each feature. A cost is negative."),
      this.weights,
    );
    this.element = div("column", this.layoutCard, this.weightsCard);
  }

  /** The frame around the drawing stays, and with it its scrolling and any tap that has begun. */
  draw(picture) {
    const frame = picture.matches(".picture") && this.canvas.querySelector(".picture");
    if (frame) fill(frame, [...picture.children]);
    else fill(this.canvas, picture);
  }

  #tap(event) {
    const [board] = boardsIn(this.canvas);
    if (!this.grid || !board) return;
    const [[x, y], [kind, name]] = [board.cellAt(event), this.#tool];
    if (rowsOf(this.grid.map)[y]?.match(/\S/gu)[x]) this.change({ kind, name, cell: [x, y] });
  }

  #adder() {
    const input = (name, properties) =>
      el("input", {
        ...properties,
        name,
        value: this.kept.state[name] ?? "",
        oninput: ({ target }) => this.kept.update({ [name]: target.value }),
      });
    const name = input("name", { type: "text", required: true, pattern: ".*\\S.*" });
    const feature = input("feature", { type: "text", placeholder: "the same as its name" });
    const weight = input("weight", { type: "number", step: "any", placeholder: "-1" });
    feature.setAttribute("list", this.features.id);
    const onsubmit = (event) => {
      event.preventDefault();
      const [what, called] = [event.submitter.value, name.value.trim()];
      const taken = what === "item" && Object.hasOwn(this.grid.items ?? {}, called);
      name.setCustomValidity(taken ? "An item has this name already." : "");
      if (name.reportValidity())
        this.#add(
          { what, name: called, feature: feature.value.trim() || called, weight: Number(weight.value || -1) },
          event.target,
        );
    };
    const fields = div(
      "options",
      field("Name", name),
      field("Feature that it counts", feature),
      field("Weight, if the feature is new", weight),
    );
    const buttons = ["tile", "item"].map((value) => el("button", { value }, `Add the ${value}`));
    const help = hint("A tile counts each time the robot enters it. An item counts once, and is then gone.");
    const oninput = () => name.setCustomValidity("");
    return details(
      "New tile, item or feature",
      el(
        "form",
        { className: "column", onsubmit, oninput },
        help,
        fields,
        this.features,
        div("actions", buttons),
      ),
    );
  }

  #add(addition, form) {
    this.#added = addition.what;
    this.change({ kind: "add", ...addition });
    this.kept.update({ name: "", feature: "", weight: "" });
    form.reset();
  }

  #showTools() {
    const tools = toolsOf(this.grid);
    const isChosen = ([, ...tool]) => String(tool) === String(this.#tool);
    this.#tool = (
      tools.findLast(([, kind]) => kind === this.#added) ??
      tools.find(isChosen) ??
      tools[0]
    ).slice(1);
    this.#added = undefined;
    const chip = (tool) => {
      const onchange = () => (this.#tool = tool.slice(1));
      return el(
        "label",
        { className: "chip" },
        el("input", { type: "radio", name: "tool", checked: isChosen(tool), onchange }),
        tool[0],
      );
    };
    const chips = div("", tools.map(chip));
    // Chips that are replaced in the middle of a tap would miss it.
    if (chips.textContent !== this.tools.textContent) fill(this.tools, [...chips.children]);
  }

  #showWeights(names, weights) {
    const input = (index) => {
      const oninput = ({ target }) =>
        target.value !== "" &&
        this.change({ kind: "weight", index, value: target.valueAsNumber }, `weight ${index}`);
      return el("input", { type: "number", step: "any", oninput });
    };
    if (this.weights.textContent !== names.join(""))
      fill(
        this.weights,
        names.map((name, index) => field(name, input(index))),
      );
    this.weights.querySelectorAll("input").forEach((one, index) => {
      if (one !== document.activeElement) one.value = Number.isFinite(weights[index]) ? weights[index] : "";
    });
    this.weightsCard.hidden = !names.length;
  }

  /** Bring the fields in line with the domain, but for the one being typed in. */
  show({ grid, features, weights }) {
    const names = listed(features).map(String);
    this.grid = isObject(grid) ? grid : undefined;
    this.element.inert = false;
    this.canvas.classList.toggle("paintable", Boolean(this.grid));
    for (const part of this.gridOnly) part.hidden = !this.grid;
    this.#showWeights(names, listed(weights));
    fill(
      this.features,
      names.map((value) => el("option", { value })),
    );
    if (!this.grid) return;
    this.#showTools();
    this.map.rows = Math.min(rowsOf(grid.map).length + 2, MAP_ROWS_SHOWN);
    if (document.activeElement !== this.map) keepCaret(this.map, rowsOf(grid.map).join("\n"));
  }
}
