// Showing versus doing: the route that tells an observer most, beside one that only earns the reward.

import { post, refuses } from "../api.js";
import { curl } from "../curl.js";
import { columns } from "../panels.js";
import { card, choice, details, div, el, field, hint } from "../parts/dom.js";
import { rounded } from "../parts/numbers.js";
import { Stage } from "../parts/stage.js";
import { HALF, playerFor, rulesOf } from "../scenes.js";
import * as shelf from "../shelf.js";
import { Kept } from "../store.js";
import { isOwnWeights, posteriorTable, yourTurn } from "./observer.js";

const INTRODUCTION = [
  ["Doing", "is taking any route that earns the most."],
  ["Showing", "is taking the route from which an onlooker can best tell what the robot likes and avoids."],
];
// Each is labelled with its name in the API too, since the API's refusals use that.
const OPTIONS = {
  max_length: "Longest route",
  min_probability: "Least chance of a route",
  temperature: "Noise in the robot's choices",
  alpha: "Liking for clear routes",
};
const SAME_REWARD = 1e-9;

/** A domain with no start of its own is shown from the one that its rules are drawn with. */
async function choose(request) {
  try {
    return { request, chosen: await post("showing/choose", request) };
  } catch (error) {
    if (request.scenario || !refuses(error, "/scenario")) throw error;
    return choose({ ...request, scenario: (await rulesOf(request.domain)).scenario });
  }
}

/** The plain route or, if that is also the clearest, the least clear of those that earn as much. */
function doingRoute({ plain, trajectories }) {
  const differs = (route) => JSON.stringify(route.states) !== JSON.stringify(trajectories[0].states);
  if (differs(plain)) return plain;
  return trajectories.findLast((route) => differs(route) && route.reward >= plain.reward - SAME_REWARD);
}

async function comparison(entry, spec, settings) {
  const { request, chosen } = await choose({ domain: entry.domain, ...settings });
  const [[shown], done] = [chosen.trajectories, doingRoute(chosen)];
  const routes = Object.entries({ Showing: shown, ...(done && { Doing: done }) });
  const { weights } = spec.hypotheses.find(({ name }) => name === chosen.target);
  const scene = { domain: entry.domain, scenario: chosen.scenario };
  // These counts belong to one run, so the picture must not call them an average.
  const labelled = routes.map(([label, route]) => ({ ...route, label, feature_counts: undefined }));
  const lost =
    shown.reward_given_up > SAME_REWARD ? `${rounded(shown.reward_given_up)} in reward` : "no reward";
  const played = card(
    `Showing ${chosen.target}`,
    await playerFor({ ...scene, weights }, labelled, { room: HALF + 60 }),
    !done && hint("Here the route that earns most is also the clearest, so showing and doing are the same."),
    hint(
      `Showing takes the clearest of ${chosen.considered.toLocaleString("en")} routes, and gives up ${lost}.`,
    ),
  );
  const posteriors = Object.fromEntries(routes.map(([label, route]) => [label, route.posterior]));
  const believed = card(
    "What an onlooker then believes",
    hint("Each row is a guess at the reward for one of each feature, with its chance after the route."),
    posteriorTable(spec, chosen.target, posteriors),
    !spec.hypotheses.some(isOwnWeights(spec)) &&
      hint("None of the guesses has this domain's own weights, so those play no part here."),
  );
  return [
    columns([played, curl("showing/choose", request)], believed),
    div("single", yourTurn(entry, spec, chosen, weights)),
  ];
}

function explorer(entry, spec) {
  const stage = new Stage();
  const names = spec.hypotheses.map(({ name }) => name);
  const kept = entry.kept("showing", { target: spec.hypotheses.find(isOwnWeights(spec))?.name ?? names[0] });
  const offeringOptions = (error) => {
    options.open = true;
    throw error;
  };
  const update = (changes) => {
    if (changes) kept.update(changes);
    stage.show(() => comparison(entry, spec, kept.state).catch(offeringOptions));
  };
  const number = ([name, label]) => {
    const onchange = ({ target }) =>
      update({ [name]: target.value === "" ? undefined : target.valueAsNumber });
    const input = el("input", {
      type: "number",
      step: "any",
      min: 0,
      placeholder: "default",
      value: kept.state[name] ?? "",
      onchange,
    });
    return field(el("span", {}, `${label} `, el("code", {}, name)), input);
  };
  const options = details("Options", div("options", Object.entries(OPTIONS).map(number)));
  update();
  return {
    target: field(
      "Reward to show",
      choice(names, names.indexOf(kept.state.target), (at) => update({ target: names[at] })),
    ),
    result: [options, stage.element],
  };
}

async function domainsWithHypotheses() {
  const taught = shelf.entries().filter((entry) => entry.domain);
  const specs = await Promise.all(taught.map((entry) => entry.spec()));
  return taught.map((entry, at) => ({ entry, spec: specs[at] })).filter(({ spec }) => spec.hypotheses);
}

export function showing(current) {
  const stage = new Stage();
  const kept = new Kept(`${current.id}/showing`, { id: current.id });
  const open = (id) =>
    stage.show(async () => {
      if (id) kept.update({ id });
      const domains = await domainsWithHypotheses();
      const { entry, spec } = domains.find((one) => one.entry.id === kept.state.id) ?? domains[0];
      const { target, result } = explorer(entry, spec);
      const names = Object.fromEntries(domains.map(({ entry }) => [entry.id, entry.name]));
      return [
        div("options", field("Domain", choice(names, entry.id, open)), target),
        hint(spec.description),
        result,
      ];
    });
  open();
  return [
    el("h1", {}, "Showing versus doing"),
    INTRODUCTION.map(([word, rest]) => el("p", {}, el("b", {}, word), ` ${rest}`)),
    stage.element,
  ];
}
