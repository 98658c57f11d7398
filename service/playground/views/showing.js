// Showing versus doing: the route that tells an observer most, beside the one that only earns the reward.

import { answerPad } from "../answer_pad.js";
import { get } from "../api.js";
import { curl } from "../curl.js";
import { button, card, choice, div, el, field, hint } from "../dom.js";
import { rounded } from "../numbers.js";
import { columns } from "../panels.js";
import { player } from "../player.js";
import { Stage } from "../stage.js";

/** The presets that list hypotheses, and the user's own grid if it does. */
async function domainsWithHypotheses({ domain: own, presets }) {
  const all = await Promise.all(
    presets.map(async ({ name }) => ({ name, domain: { preset: name }, spec: await get(`presets/${name}`) })),
  );
  return [...(own.grid ? [{ name: "your domain", domain: own, spec: own }] : []), ...all].filter(
    ({ spec }) => spec.hypotheses,
  );
}

/** `posteriors` maps a column's heading to a posterior, which is null if nothing explains the route. */
function posteriorTable({ hypotheses, target }, posteriors) {
  const share = (value) =>
    el(
      "td",
      {},
      value === undefined
        ? "unexplained"
        : [`${(100 * value).toFixed(1)}%`, el("progress", { value, ariaHidden: "true" })],
    );
  const row = (name, index) =>
    el(
      "tr",
      { className: name === target ? "believed" : "" },
      el("td", {}, name === target ? `${name} (true)` : name),
      Object.values(posteriors).map((one) => share(one?.[index])),
    );
  return el(
    "table",
    {},
    el(
      "tr",
      {},
      ["Hypothesis", ...Object.keys(posteriors)].map((name) => el("th", {}, name)),
    ),
    hypotheses.map(row),
  );
}

function yourTurn(domain, chosen) {
  const stage = new Stage();
  const scene = { domain, scenario: chosen.scenario };
  const ask = () =>
    stage.show(async (call) =>
      card(`Your turn: show ${chosen.target}`, await answerPad(call, scene, { onSubmit: observe })),
    );
  const observe = (route) =>
    stage.show(async (call) => {
      const request = { ...scene, temperature: chosen.options.temperature, ...route };
      const { posterior } = await call("showing/observe", request);
      const table = posteriorTable(chosen, { "After your route": posterior });
      return [
        card(
          "What an observer reads from your route",
          table,
          div("actions", button("Try another", ask, "primary")),
        ),
        curl("showing/observe", request),
      ];
    });
  ask();
  return stage.element;
}

async function comparison(call, request) {
  const chosen = await call("showing/choose", request);
  const {
    trajectories: [shown],
    plain,
    scenario,
    considered,
  } = chosen;
  const turn = yourTurn(request.domain, chosen);
  // These counts belong to one run, so the picture must not call them an average.
  const played = await player(call, { domain: request.domain, scenario }, [
    { ...shown, label: "Showing", feature_counts: undefined },
    { ...plain, label: "Doing", feature_counts: undefined },
  ]);
  const lost = shown.reward_given_up > 0 ? `${rounded(shown.reward_given_up)} in reward` : "no reward";
  const price = hint(
    `Showing takes the clearest of ${considered.toLocaleString("en")} routes, and gives up ${lost}.`,
  );
  const believed = posteriorTable(chosen, { Showing: shown.posterior, Doing: plain.posterior });
  return [
    columns(card("Two routes, one reward", played, price), card("What an observer then believes", believed)),
    curl("showing/choose", request),
    div("single", turn),
  ];
}

function explorer({ domain, spec }) {
  const stage = new Stage();
  const names = spec.hypotheses.map(({ name }) => name);
  const target =
    spec.hypotheses.find(({ weights }) => String(weights) === String(spec.weights))?.name ?? names[0];
  const request = { domain, target, count: 1 };
  const update = (changes) => stage.show((call) => comparison(call, { ...Object.assign(request, changes) }));
  const number = (name, key, placeholder) => {
    const onchange = ({ target }) =>
      update({ [key]: target.value === "" ? undefined : target.valueAsNumber });
    return field(name, el("input", { type: "number", step: "any", min: 0, placeholder, onchange }));
  };
  update({});
  const targets = choice(names, names.indexOf(target), (index) => update({ target: names[index] }));
  return {
    options: [
      field("Show", targets),
      number("Temperature", "temperature", "default"),
      number("Longest route", "max_length", "default"),
    ],
    result: stage.element,
  };
}

export function showing(session) {
  const stage = new Stage();
  let domains;
  const open = (index) =>
    stage.show(async () => {
      domains ??= await domainsWithHypotheses(session);
      const { options, result } = explorer(domains[index]);
      const picker = choice(
        domains.map(({ name }) => name.replaceAll("_", " ")),
        index,
        open,
      );
      return [
        hint(domains[index].spec.description),
        div("options", field("Domain", picker), options),
        result,
      ];
    });
  open(0);
  return [el("h1", {}, "Showing versus doing"), stage.element];
}
