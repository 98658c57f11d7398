// A domain's spec, edited by painting, in fields or as JSON. The API checks it after every change.

import { ApiError, get } from "../api.js";
import { curl } from "../curl.js";
import { button, card, div, el, fault, field, fill, hint } from "../dom.js";
import { percent } from "../numbers.js";
import { columns } from "../panels.js";
import { Board, picture } from "../picture.js";
import { Stage } from "../stage.js";

const TYPING_PAUSE_MS = 350;
const MAP_ROWS_SHOWN = 14;

/** Indented, but with each list of numbers on one line. */
const asJson = (spec) =>
  JSON.stringify(spec, null, 2).replace(/\[\n[-+\d.e,\s]+\]/g, (list) => `[${JSON.parse(list).join(", ")}]`);

/** A map may be a list of rows or one block of text, and spaces only lay it out. */
const rowsOf = (map) =>
  [map]
    .flat()
    .join("\n")
    .split("\n")
    .map((row) => [...row.replace(/\s/g, "")])
    .filter((row) => row.length);

class Editor {
  preview = new Stage();
  summary = new Stage();
  tools = div("tools");
  weights = div("options");
  map = el("textarea", { className: "map", spellcheck: false, autocapitalize: "off", rows: 5, wrap: "off" });
  mapField = field("Map", this.map);
  json = el("textarea", { spellcheck: false, autocapitalize: "off", rows: 22, wrap: "off" });
  faults = { "/domain/grid/map": fault(), "/domain/weights": fault(), "": fault() };
  fields = div("column");
  tool = "Tile .";

  constructor(session) {
    this.session = session;
    this.map.oninput = () => this.typed(() => (this.spec.grid.map = this.map.value.split("\n")));
    this.json.oninput = () => {
      // The other fields would write over this text, so they wait until the API accepts it.
      this.fields.inert = true;
      this.typed(() => (this.session.draft = JSON.parse(this.json.value)));
    };
    this.json.value = asJson(this.spec);
    this.check();
  }

  get spec() {
    return this.session.draft;
  }

  typed(change) {
    clearTimeout(this.pause);
    this.checked = undefined;
    try {
      change();
    } catch (error) {
      return this.report([{ pointer: "", detail: `This is not JSON. ${error.message}` }]);
    }
    if (document.activeElement !== this.json) this.json.value = asJson(this.spec);
    this.pause = setTimeout(() => this.check(), TYPING_PAUSE_MS);
  }

  /** Each fault goes below the field that its pointer names. */
  report(errors) {
    const placeOf = ({ pointer }) => Object.keys(this.faults).find((prefix) => pointer.startsWith(prefix));
    for (const [prefix, element] of Object.entries(this.faults)) {
      const here = errors.filter((error) => placeOf(error) === prefix);
      const path = (pointer) => (prefix ? "" : pointer.replace(/^\/(domain|scenario)\/?/, ""));
      element.textContent = here
        .map(({ pointer, detail }) => [path(pointer), detail].filter(Boolean).join(": "))
        .join("\n");
    }
    if (errors.length)
      this.summary.show(async () => hint("Mend the marked field to see what this domain can teach."));
  }

  check() {
    const domain = (this.checked = structuredClone(this.spec));
    const reporting = (error) => {
      if (!(error instanceof ApiError && error.errors.length)) throw error;
      if (domain === this.checked) this.report(error.errors);
    };
    this.report([]);
    // A spec that is refused leaves the last good picture in place.
    this.preview.show((call) =>
      this.draw(call, domain)
        .catch(reporting)
        .then(() => this.figure),
    );
    this.summary.show((call) => this.describe(call, domain).catch(reporting));
  }

  async draw(call, domain) {
    const figure = await picture(call, "scenario", { domain, scenario: firstScenario(domain) });
    if (domain !== this.checked) return;
    if (domain.grid) figure.onclick = (event) => this.paint(Board.allIn(figure)[0].cellAt(event));
    figure.classList.toggle("paintable", "grid" in domain);
    this.figure = figure;
    this.showFields();
  }

  async describe(call, domain) {
    const { instances, candidates, limit, unteachable } = await call("domains/describe", { domain });
    const counts = `Instances: ${instances.toLocaleString("en")}. Possible demonstrations: ${candidates.toLocaleString("en")}.`;
    return [
      el("p", {}, `${counts} Showing them all leaves ${percent(limit.fraction)} of all weights:`),
      el(
        "ul",
        {},
        [...limit.sentences, ...unteachable.map((one) => one.sentence)].map((words) => el("li", {}, words)),
      ),
      div(
        "actions",
        button("Teach this domain", () => this.session.adopt(domain), "primary"),
      ),
      curl("domains/describe", { domain }),
    ];
  }

  /** Bring the fields in line with a spec that the API has accepted, but for the one being typed in. */
  showFields() {
    const { grid, features = [], weights } = this.spec;
    this.fields.inert = false;
    this.mapField.hidden = !grid;
    if (grid) this.map.rows = Math.min(rowsOf(grid.map).length + 2, MAP_ROWS_SHOWN);
    if (grid && document.activeElement !== this.map)
      this.map.value = rowsOf(grid.map)
        .map((row) => row.join(""))
        .join("\n");
    if (!this.weights.contains(document.activeElement)) {
      fill(
        this.weights,
        features.map((name, index) => {
          const oninput = ({ target }) => this.typed(() => (this.spec.weights[index] = target.valueAsNumber));
          return field(name, el("input", { type: "number", step: "any", value: weights[index], oninput }));
        }),
      );
    }
    fill(
      this.tools,
      grid &&
        toolsOf(grid).map(({ id, name }) => {
          const radio = el("input", {
            type: "radio",
            name: "tool",
            checked: id === this.tool,
            onchange: () => (this.tool = id),
          });
          return el("label", { className: "chip" }, radio, name);
        }),
    );
  }

  paint([x, y]) {
    const grid = this.spec?.grid;
    if (!grid || !rowsOf(grid.map)[y]?.[x]) return;
    toolsOf(grid)
      .find(({ id }) => id === this.tool)
      ?.apply([x, y]);
    this.json.value = asJson(this.spec);
    this.check();
  }

  get content() {
    const [mapFault, weightsFault, otherFault] = Object.values(this.faults);
    fill(
      this.fields,
      card("Layout", this.tools, div("beside", this.preview.element, div("column", this.mapField, mapFault))),
      card("The robot's weights", this.weights, weightsFault),
    );
    const whole = card("The whole spec", otherFault, field("JSON", this.json));
    return columns(this.fields, [card("What it can teach", this.summary.element), whole]);
  }
}

function toolsOf(grid) {
  const tiles = Object.entries({ ".": { name: "floor" }, "#": { name: "wall" }, ...grid.legend });
  const paint =
    (symbol) =>
    ([x, y]) => {
      const rows = rowsOf(grid.map);
      rows[y][x] = symbol;
      grid.map = rows.map((row) => row.join(""));
    };
  return [
    ...tiles.map(([symbol, tile]) => ({
      id: `Tile ${symbol}`,
      name: tile.name ?? symbol,
      apply: paint(symbol),
    })),
    { id: "Agent", name: "robot", apply: (cell) => (grid.agent = cell) },
    ...Object.entries(grid.items ?? {}).map(([name, item]) => ({
      id: `Item ${name}`,
      name,
      apply: (cell) => (item.at = cell),
    })),
  ];
}

/** A scenario to draw. The spec may be anything at all here; the API says what is wrong with it. */
function firstScenario(domain) {
  const instance = domain?.tabular?.instances?.[0];
  if (instance)
    return { instance: instance.name, start: instance.starts?.[0] ?? instance.transitions?.[0]?.state };
  const { map, agent, legend = {} } = domain?.grid ?? {};
  if (!map || agent || Object.values(legend ?? {}).some((tile) => tile?.start)) return {};
  const cells = rowsOf(map).flatMap((row, y) => row.map((symbol, x) => ({ symbol, agent: [x, y] })));
  return { agent: cells.find(({ symbol }) => symbol !== "#" && !legend?.[symbol]?.wall)?.agent };
}

export function edit(session) {
  const stage = new Stage();
  stage.show(async () => {
    session.draft ??= session.domain.preset
      ? await get(`presets/${session.domain.preset}`)
      : structuredClone(session.domain);
    return new Editor(session).content;
  });
  return [
    el("h1", {}, "Edit the domain"),
    hint("Choose a tile, then tap the map. Or paste a whole spec of your own, as JSON."),
    stage.element,
  ];
}
