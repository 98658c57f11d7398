// Each kind of screen, built from what the server sent, its draft, and `keep` and `finish` for the reply.

import { answerPad } from "../parts/answer_pad.js";
import { button, card, div, el, field, hint } from "../parts/dom.js";
import { figure } from "../parts/picture.js";
import { player } from "../parts/player.js";
import { rulesAtHand, rulesList } from "../parts/rules.js";
import { check, ratings } from "./questions.js";

const PRACTICE_ACTIONS = 3;
const SCORING =
  "What counts adds to the score or takes from it. The robot always takes a route with the best score. " +
  "You will see examples, and then steer it yourself.";
const ENDINGS = {
  completed: ["Thank you", "You have finished, and your answers are saved."],
  no_consent: ["You are not taking part", "Nothing about you was stored. Thank you for your time."],
  failed_attention: [
    "The study ends here",
    "You missed the questions that check attention. Thank you for your time.",
  ],
};

const text = (words, className = "") => words && el("p", { className }, words);
const onward = (name, finish) => button(name, () => finish(), "primary");
const counted = (name, { index, count }) => (count ? `${name} ${index + 1} of ${count}` : name);

function steering(title, words, screen, { draft, keep, finish }, options = {}) {
  const pad = answerPad(screen, { draft, onChange: keep, onSubmit: finish, ...options });
  return card(title, text(words), pad, rulesAtHand(screen.rules));
}

/** Continue waits until the routes have been played. */
function watching(screen, finish) {
  const next = Object.assign(onward("Continue", finish), { disabled: Boolean(screen.svg) });
  const options = { moments: screen.moments, onEnd: () => (next.disabled = false) };
  const played = screen.svg && player(screen.svg, screen.routes, options);
  return [played, div("actions", next), rulesAtHand(screen.rules)];
}

export const SCREENS = {
  consent: (screen, { finish }) =>
    card(
      screen.title,
      text(`This takes about ${screen.minutes} minutes. Each answer is saved as you give it.`, "moral"),
      screen.text
        .split(/\n\s*\n/)
        .map((paragraph) => text(paragraph.replace(/\n(?![-*•\d])/g, " "), "consent")),
      div(
        "actions",
        button("I agree", () => finish({ agree: true }), "primary"),
        button("I do not agree", () => finish({ agree: false })),
      ),
    ),

  rules: (screen, { finish }) =>
    card(
      screen.games > 1 ? `Game ${screen.game + 1} of ${screen.games}: the rules` : "The rules",
      text(screen.rules.intro),
      rulesList(screen.rules),
      text(SCORING),
      figure(screen.svg),
      div("actions", onward("Continue", finish)),
    ),

  practice(screen, reply) {
    const ended = ({ states }) => !screen.table.transitions.some((row) => row.state === states.at(-1));
    const enough = (answer) => answer.actions.length >= PRACTICE_ACTIONS || ended(answer);
    const words = "Try the controls with a few moves. This round is not scored.";
    return steering("Practice", words, screen, reply, { enough, submitLabel: "I am ready" });
  },

  demonstration: (screen, { finish }) =>
    card(
      screen.remedy ? "A simpler example" : counted("Example", screen),
      text(screen.explanation ?? "Watch the robot. No route scores better than the one it takes."),
      screen.point && hint(screen.point),
      watching(screen, finish),
    ),

  question: (screen, reply) =>
    steering("Your turn", "Find a route with the best score. You will be told how you did.", screen, reply),

  verdict: (screen, { finish }) =>
    card(
      screen.right ? "Right" : "Not quite",
      text(screen.explanation, `verdict ${screen.right ? "passed" : "missed"}`),
      watching(screen, finish),
    ),

  test: (screen, reply) =>
    steering(counted("Test", screen), "Find a route with the best score, as the robot would.", screen, reply),

  ratings,
  check,

  comment(screen, { draft = "", keep, finish }) {
    const oninput = () => keep(box.value);
    const box = el("textarea", {
      className: "prose",
      rows: 5,
      maxLength: screen.longest,
      value: draft,
      oninput,
    });
    return card(
      "Almost done",
      field("Is there anything you want to tell us? You may leave this empty.", box),
      div(
        "actions",
        button("Finish", () => finish({ comment: box.value.toWellFormed() }), "primary"),
      ),
    );
  },

  end({ outcome, code, url }) {
    const [title, words] = ENDINGS[outcome];
    return card(
      title,
      text(words),
      code && [text("Your completion code is"), text(code, "code")],
      url && div("actions", el("a", { className: "button primary", href: url }, "Return to Prolific")),
    );
  },
};
