// What only researchers are shown: the weights, and a belief about them.

import { card, el, hint, table } from "./parts/dom.js";
import { rounded } from "./parts/numbers.js";
import { picture } from "./scenes.js";

export const weightCell = (weight) =>
  el(
    "span",
    { className: weight < 0 ? "costs" : weight > 0 ? "pays" : "" },
    (weight > 0 ? "+" : "") + rounded(weight),
  );

export const weightsCard = ({ features, weights }) =>
  card(
    "The robot's weights",
    hint(
      "The reward for one of each feature; a cost is negative. The robot takes the route with the greatest sum. Learners are never told these.",
    ),
    table(
      ["Feature", "Weight"],
      features.map((name, at) => [name, weightCell(weights[at])]),
    ),
  );

/** The picture numbers the belief's sentences. Those not in `before` are called out. */
export async function beliefCard(title, request, before) {
  const news = before ? request.belief.sentences.filter((one) => !before.sentences.includes(one)) : [];
  return card(
    title,
    hint(
      "A belief is all the weights that fit the evidence so far. Only their direction matters, " +
        "so they are drawn as part of a circle or sphere, or as ranges. Smaller means more is known.",
    ),
    await picture("belief", request),
    news.length > 0 &&
      el(
        "ul",
        { className: "news" },
        news.map((sentence) => el("li", {}, el("b", {}, "New"), sentence)),
      ),
    request.belief?.contains_true_weights === false &&
      hint("This belief leaves out the robot's true weights."),
  );
}
