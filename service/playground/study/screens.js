// The screens of a study. Each gets its screen, its draft, and `keep` and `finish` for the record.

import { answerPad } from "../answer_pad.js";
import { button, card, div, el, field, hint } from "../dom.js";
import { picture } from "../picture.js";
import { player } from "../player.js";

const SCALES = {
  informativeness: [
    "How much did these examples tell you about what earns a good score?",
    "Nothing",
    "A great deal",
  ],
  mental_effort: [
    "How hard did you have to think to see why the robot chose its routes?",
    "Not at all",
    "Very hard",
  ],
  confidence: ["How sure are you that no route scores better than yours?", "Not at all", "Completely"],
};

const onward = (name, finish) =>
  div(
    "actions",
    button(name, () => finish({}), "primary"),
  );

function rating(title, names, { draft = {}, keep, finish }) {
  const values = { ...draft };
  const next = button("Continue", () => finish(values), "primary");
  const gate = () => (next.disabled = !names.every((name) => name in values));
  const scale = (name) => {
    const [question, lowest, highest] = SCALES[name];
    const points = [1, 2, 3, 4, 5].map((point) => {
      const onchange = () => {
        keep(Object.assign(values, { [name]: point }));
        gate();
      };
      return el(
        "label",
        { className: "chip" },
        el("input", { type: "radio", name, checked: values[name] === point, onchange }),
        point,
      );
    });
    return el(
      "fieldset",
      {},
      el("legend", {}, question),
      div("scale", points),
      div("anchors", hint(lowest), hint(highest)),
    );
  };
  gate();
  return card(title, names.map(scale), div("actions", next));
}

export const SCREENS = {
  welcome: ({ finish }) =>
    card(
      "Welcome",
      el(
        "p",
        {},
        "You will watch a robot play small games. It always takes a route with the best score. Then you steer it in new situations, and try to score as well as it would.",
      ),
      el(
        "p",
        {},
        "Your answers and the time you take are saved in this browser, so you can reload the page and carry on. At the end you download them as a file.",
      ),
      onward("Begin", finish),
    ),

  rules: async ({ call, part, place, finish }) =>
    card(
      `Game ${place + 1}`,
      el("p", {}, part.description),
      el(
        "p",
        {},
        `The score depends on: ${part.features.join(", ")}. The examples show how much each matters.`,
      ),
      await picture(call, "scenario", { domain: part.domain, scenario: part.demonstrations[0].scenario }),
      onward("Show the examples", finish),
    ),

  async demonstration({ call, part, index, finish }) {
    const { scenario, ...route } = part.demonstrations[index];
    const scene = { domain: part.domain, scenario };
    const { states } = await call("scenarios/transitions", scene);
    const frames = route.states.map((name) => states.find((state) => state.name === name).frame);
    const next = Object.assign(
      button("Continue", () => finish({}), "primary"),
      { disabled: true },
    );
    const played = await player(call, scene, [{ ...route, frames, label: "The robot's route" }], {
      onEnd: () => (next.disabled = false),
    });
    return card(`Example ${index + 1} of ${part.demonstrations.length}`, played, div("actions", next));
  },

  ratings: (screen) => rating("About these examples", ["informativeness", "mental_effort"], screen),

  async test({ call, part, index, draft, keep, finish }) {
    const scene = { domain: part.domain, scenario: part.tests[index].scenario };
    const pad = await answerPad(call, scene, { draft, onChange: keep, onSubmit: finish });
    return card(
      `Your turn: ${index + 1} of ${part.tests.length}`,
      hint("Find a route with the best score."),
      pad,
    );
  },

  confidence: (screen) => rating("About your route", ["confidence"], screen),

  comment({ draft = "", keep, finish }) {
    const text = el("textarea", {
      className: "prose",
      rows: 5,
      maxLength: 2000,
      value: draft,
      oninput: () => keep(text.value),
    });
    const next = button("Finish", () => finish({ comment: text.value }), "primary");
    return card(
      "Almost done",
      field("Is there anything you want to tell us? You may leave this empty.", text),
      div("actions", next),
    );
  },
};
