// The parts that show a scenario, filled from the API. A scene is { domain, scenario }.

import { post } from "./api.js";
import { answerPad } from "./parts/answer_pad.js";
import { figure } from "./parts/picture.js";
import { player } from "./parts/player.js";

/** The room for a picture on a desktop, in px: across a lone card, or in one column of two. */
export const [WHOLE, HALF] = [820, 560];
const [NARROWEST, PAGE_MARGINS] = [280, 52];

async function svgOf(subject, request, room) {
  const width = Math.max(NARROWEST, Math.min(room, document.documentElement.clientWidth - PAGE_MARGINS));
  return (await post(`pictures/${subject}`, { ...request, width })).svg;
}

export const picture = async (subject, request, room = HALF) => figure(await svgOf(subject, request, room));

const rules = new WeakMap();

export async function rulesOf(domain) {
  if (!rules.has(domain)) rules.set(domain, await post("domains/rules", { domain }));
  return rules.get(domain);
}

/** With `weights`, the picture marks what costs and what pays. */
export async function padFor(scene, { weights, ...options }) {
  const [svg, table, rules] = await Promise.all([
    svgOf("scenario", { ...scene, weights }, HALF),
    post("scenarios/transitions", scene),
    rulesOf(scene.domain),
  ]);
  // An end has nothing left to offer, and keeps the picture from before it.
  const isEnd = (state) => table.states.find(({ name }) => name === state).terminal;
  const redraw = (start) =>
    !isEnd(start) && svgOf("scenario", { ...scene, scenario: { ...table.scenario, start } }, HALF);
  return answerPad({ svg, table, rules, redraw: !table.scenario.map && redraw }, options);
}

/** `routes` come from the API, each with a `label` added. */
export async function playerFor(scene, routes, { room = WHOLE, ...options } = {}) {
  const drawn = routes.map(({ label, actions, states, loop_start, feature_counts }) => ({
    label,
    actions,
    states,
    loop_start,
    feature_counts,
  }));
  return player(await svgOf("scenario", { ...scene, routes: drawn }, room), routes, options);
}
