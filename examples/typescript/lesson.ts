// A front-end's whole loop, on a generated client.
//
//   openapi-generator-cli generate -g typescript-fetch -i ../../openapi.yaml -o client
//   npm install && npx tsc && node dist/lesson.js http://127.0.0.1:8000 '{"preset": "delivery"}'

import * as teachd from "./client";

const configuration = new teachd.Configuration({ basePath: process.argv[2], accessToken: process.env.KEY });
const teaching = new teachd.TeachingApi(configuration);
const jobs = new teachd.JobsApi(configuration);
const domain = teachd.DomainFromJSON(JSON.parse(process.argv[3]));
const prefer = process.env.PREFER ?? "wait=10";

type Job<Result> = { id: string; status: string; result?: Result; error?: teachd.Problem };

/** The typed result, polled for if the answer is a 202. */
async function resultOf<Result>(sent: Promise<Job<Result>>, read: (json: unknown) => Result): Promise<Result> {
  let job = await sent;
  while (job.status === "queued" || job.status === "running") {
    const polled = await jobs.getJob({ id: job.id, prefer: "wait=10" });
    job = { ...polled, result: polled.result && read(polled.result) };
  }
  if (!job.result) throw new Error(job.error ? `${job.error.status}: ${job.error.detail}` : "The job was canceled.");
  return job.result;
}

/** In place of a person: someone who always takes the fewest steps. */
async function askTheLearner(scenario: teachd.Scenario): Promise<string[]> {
  const sent = teaching.listTransitions({ scenarioRequest: { domain, scenario }, prefer });
  const table = await resultOf(sent, teachd.TransitionTableFromJSON);
  const routes = new Map<string, string[]>([[table.start, []]]);
  for (const [state, route] of routes) {
    if (table.states.some((each) => each.name === state && each.terminal)) return route;
    for (const move of table.transitions) {
      if (move.state === state && !routes.has(move.nextState)) routes.set(move.nextState, [...route, move.action]);
    }
  }
  throw new Error("No route ends.");
}

async function lesson(): Promise<void> {
  const history: teachd.Observation[] = [];
  for (;;) {
    const sent = teaching.nextLessonStep({ lessonRequest: { domain, history }, prefer });
    const { step, test, demonstration } = await resultOf(sent, teachd.LessonStepFromJSON);
    if (step === "finished") return console.log(`finished after ${history.length} steps`);
    const seen: teachd.Observation =
      step === "ask"
        ? { kind: "answer", scenario: test, actions: await askTheLearner(test!) }
        : { kind: "demonstration", scenario: demonstration!.scenario, actions: demonstration!.actions };
    console.log(`${step}: ${seen.actions!.join(" ")}`);
    history.push(seen);
  }
}

lesson().catch(async (error) => {
  const problem = error instanceof teachd.ResponseError && teachd.ProblemFromJSON(await error.response.json());
  console.error(problem ? `${problem.status}: ${problem.detail}` : error.message);
  process.exitCode = 1;
});
