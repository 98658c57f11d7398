// Screens that are answered by choosing: ratings and attention checks.

import { button, card, div, el, hint } from "../parts/dom.js";

/** `questions` maps a name to its text, its options and their layout. `asReply` gets what was chosen. */
function form(title, questions, asReply, { draft = {}, keep, finish }) {
  const chosen = { ...draft };
  const next = button("Continue", () => finish(asReply(chosen)), "primary");
  const gate = () => (next.disabled = !Object.keys(questions).every((name) => Object.hasOwn(chosen, name)));
  const chip = (name, option) => {
    const onchange = () => {
      keep(Object.assign(chosen, { [name]: option }));
      gate();
    };
    const input = el("input", { type: "radio", name, checked: chosen[name] === option, onchange });
    return el("label", { className: "chip" }, input, option);
  };
  const groups = Object.entries(questions).map(([name, { question, options, layout, anchors }]) => {
    const chips = options.map((option) => chip(name, option));
    return el("fieldset", {}, el("legend", {}, question), div(layout, chips), anchors);
  });
  gate();
  return card(title, groups, div("actions", next));
}

export function ratings({ scales, points, after }, reply) {
  const options = Array.from({ length: points }, (_, index) => index + 1);
  const questions = Object.entries(scales).map(([name, { question, lowest, highest }]) => [
    name,
    { question, options, layout: "scale", anchors: div("anchors", hint(lowest), hint(highest)) },
  ]);
  const title = after === "test" ? "About your route" : "About these examples";
  return form(title, Object.fromEntries(questions), (chosen) => ({ ratings: chosen }), reply);
}

export const check = ({ question, choices }, reply) =>
  form(
    "One more question",
    { choice: { question, options: choices, layout: "answers" } },
    (chosen) => chosen,
    reply,
  );
