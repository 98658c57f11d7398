// What the API makes of a draft: its picture, and what it can teach.

import { post, refuses } from "../api.js";
import { curl } from "../curl.js";
import { el, list } from "../parts/dom.js";
import { percent } from "../parts/numbers.js";
import { picture, rulesOf } from "../scenes.js";

/** A grid is drawn as its own map. Optional parts are left out, so that a fault in them does not stop painting. */
export async function drawing(written) {
  const domain = written.grid?.optional ? { ...written, grid: { ...written.grid, optional: [] } } : written;
  try {
    return await picture("scenario", { domain, scenario: {}, crop: false });
  } catch (error) {
    if (!refuses(error, "/scenario")) throw error;
    return picture("scenario", { domain, scenario: (await rulesOf(domain)).scenario, crop: false });
  }
}

export async function description(domain, wanted) {
  const { instances, candidates, limit, unteachable } = await post(
    "domains/describe",
    { domain },
    { wanted, quiet: true },
  );
  const counts = `Instances: ${instances.toLocaleString("en")}. Possible demonstrations: ${candidates.toLocaleString("en")}.`;
  return [
    el("p", {}, `${counts} Showing them all leaves ${percent(limit.fraction)} of all weights:`),
    list([...limit.sentences, ...unteachable.map((one) => one.sentence)]),
    curl("domains/describe", { domain }),
  ];
}
