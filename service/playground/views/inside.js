// For researchers: the numbers behind the lesson and the tests that were taken in this browser.

import { post } from "../api.js";
import { curl } from "../curl.js";
import { opener, save } from "../files.js";
import { beliefCard, weightsCard } from "../measures.js";
import { columns } from "../panels.js";
import { button, card, div, el, fault, hint, table } from "../parts/dom.js";
import { percent, rounded } from "../parts/numbers.js";
import { Stage } from "../parts/stage.js";
import * as shelf from "../shelf.js";
import { fingerprint } from "../store.js";
import { INTRODUCTION } from "./introduction.js";
import { lessonOf, nextStep, replaceLesson } from "./lesson.js";
import { selection, testsOf } from "./test.js";

const statusOf = ({ misconception, confirmed, taught }) =>
  misconception ? "misconception" : confirmed ? "confirmed" : taught ? "taught" : "not taught yet";

const masteryCard = ({ mastery, score, step, p_person, p_correct }) =>
  card(
    "What the teacher thinks you have learned",
    hint("For each trade-off, the chance that you have it, by a model of a person who slips and forgets."),
    table(
      ["Trade-off", "Chance", "State"],
      mastery.map((one) => [one.sentence, percent(one.chance), statusOf(one)]),
    ),
    el("p", {}, `Right answers so far: ${score.right} of ${score.asked}.`),
    step === "ask" &&
      el(
        "p",
        {},
        `The chance of passing the next test is ${percent(p_person)} for you, and ${percent(p_correct)} for an ideal learner.`,
      ),
  );

/** A saved lesson is a request to /v1/lessons/next. It is tried before it replaces anything. */
async function openLesson(text, name) {
  const saved = await Promise.resolve(text)
    .then(JSON.parse)
    .catch(() => null);
  if (!saved?.domain || !Array.isArray(saved.history))
    throw new Error(`${name} is not a saved lesson: JSON with a domain and a history.`);
  const { domain, history, scenes = "family" } = saved;
  await nextStep({ domain }, { history, scenes });
  const known = shelf
    .entries()
    .find((entry) => entry.domain && fingerprint(entry.domain) === fingerprint(domain));
  shelf.choose(known?.id ?? shelf.addDomain(name, domain));
  replaceLesson(lessonOf(shelf.chosen()), { history, scenes, introduced: INTRODUCTION.length });
}

function fileCard(entry, request, go) {
  const problem = fault();
  const open = (...file) => openLesson(...file).then(() => go("lesson"));
  return card(
    "This lesson as a file",
    hint("The file holds the domain and the history. Open it in another browser to carry on there."),
    div(
      "actions",
      button("Save the lesson", () => save(`${entry.name} lesson.json`, JSON.stringify(request))),
      opener("Open a lesson", open, (error) => (problem.textContent = error.message)),
    ),
    problem,
  );
}

async function lastTest(entry) {
  const answer = testsOf(entry).state.answers.at(-1);
  if (!answer) return;
  const [request, chooser] = [{ domain: entry.domain, answers: [answer] }, selection(entry)];
  const [{ answers }, overlap] = await Promise.all([
    post("tests/grade", request),
    beliefCard("Your last test", { domain: entry.domain, belief: chooser.belief, test: answer.scenario }),
  ]);
  overlap.append(
    hint(
      `Its regret, the reward that your route lost against the robot's, was ${rounded(answers[0].regret ?? 0)}.`,
    ),
  );
  return [overlap, curl("tests/grade", request), curl("tests/select", chooser)];
}

export function inside(entry, go) {
  const stage = new Stage();
  stage.show(async () => {
    const { request, step } = await nextStep(entry, lessonOf(entry).state);
    const [believed, tested, spec] = await Promise.all([
      beliefCard("What an ideal learner in your place believes", {
        domain: entry.domain,
        belief: step.belief,
      }),
      lastTest(entry),
      entry.spec(),
    ]);
    const lesson = [
      masteryCard(step),
      weightsCard(spec),
      fileCard(entry, request, go),
      curl("lessons/next", request),
    ];
    return columns(lesson, [believed, tested]);
  });
  return [
    el("h1", {}, "Inside your lesson"),
    hint("The numbers that a learner is not shown. They give the answers away."),
    stage.element,
  ];
}
