// The onlooker of the Showing view: what they believe after a route, and the visitor's own try at showing.

import { post } from "../api.js";
import { curl } from "../curl.js";
import { weightCell } from "../measures.js";
import { button, card, div, el, hint, table } from "../parts/dom.js";
import { Stage } from "../parts/stage.js";
import { padFor, playerFor } from "../scenes.js";

export const isOwnWeights = (spec) => (hypothesis) => String(hypothesis.weights) === String(spec.weights);

const share = (value) =>
  value === undefined
    ? "unexplained"
    : [`${(100 * value).toFixed(1)}%`, el("progress", { value, ariaHidden: "true" })];

/** `posteriors` maps a column's heading to a posterior, which is null if nothing explains the route. */
export function posteriorTable({ features, hypotheses }, target, posteriors) {
  const differing = [...features.keys()].filter((at) =>
    hypotheses.some(({ weights }) => weights[at] !== hypotheses[0].weights[at]),
  );
  const rows = hypotheses.map(({ name, weights }, index) => [
    name === target ? el("b", {}, `${name} (shown)`) : name,
    ...differing.map((at) => weightCell(weights[at])),
    ...Object.values(posteriors).map((one) => share(one?.[index])),
  ]);
  return table(["Guess", ...differing.map((at) => features[at]), ...Object.keys(posteriors)], rows);
}

export function yourTurn(entry, spec, { scenario, target, options }, weights) {
  const stage = new Stage();
  const kept = entry.kept(`showing/${target}`);
  const scene = { domain: entry.domain, scenario };

  async function ask(draft) {
    const onChange = (route) => kept.update({ route });
    const pad = await padFor(scene, { draft, weights, onChange, onSubmit: () => show({ submitted: true }) });
    return card(`Your turn: show ${target}`, hint("Find a route that leaves the onlooker in no doubt."), pad);
  }

  async function observe(route) {
    const request = { ...scene, temperature: options.temperature, ...route };
    const [{ posterior }, { states }] = await Promise.all([
      post("showing/observe", request),
      post("scenarios/transitions", scene),
    ]);
    const places = route.states.map((name) => states.find((state) => state.name === name));
    const [frames, coordinates] = [places.map((one) => one.frame), places.map((one) => one.coordinates)];
    const played = await playerFor({ ...scene, weights }, [
      { ...route, frames, coordinates, label: "Your route" },
    ]);
    const again = button("Change my route", () => show({ submitted: false }), "primary");
    const believed = posteriorTable(spec, target, { "After your route": posterior });
    return [
      card("What an onlooker reads from your route", div("beside", played, believed), div("actions", again)),
      curl("showing/observe", request),
    ];
  }

  function show(changes) {
    if (changes) kept.update(changes);
    const { route, submitted } = kept.state;
    stage.show(() => (submitted ? observe(route) : ask(route)));
  }

  show();
  return stage.element;
}
