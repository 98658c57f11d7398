// The public API: problem documents, jobs that outlast one request, and domains sent by their digest.

import { askForKey, authorization } from "./key.js";
import { el } from "./parts/dom.js";
import { notify, withdraw } from "./parts/notice.js";
import { request } from "./parts/request.js";

const WAIT = { Prefer: "wait=1" };
const LONG_JOB_MS = 3_000;
// The least time between two polls. It only holds up a service too busy to wait for the job.
const POLL_MS = 250;

export class ApiError extends Error {
  constructor({ detail, status, errors = [] }) {
    super(detail);
    Object.assign(this, { status, errors });
  }
}

/** Whether the API refused the field at `pointer`, or a part of it. */
export const refuses = (error, pointer) => error.errors?.some((one) => one.pointer.startsWith(pointer));

async function send(path, options = {}) {
  const { status, body } = await request(`/v1/${path}`, {
    ...options,
    headers: { ...options.headers, ...authorization() },
  });
  if (status === 401) return askForKey().then(() => send(path, options));
  if (status >= 400) throw new ApiError({ ...body, status });
  return body;
}

const fetched = new Map();

export async function get(path) {
  if (!fetched.has(path)) fetched.set(path, await send(path));
  return fetched.get(path);
}

const isPending = (job) => job.status === "queued" || job.status === "running";

function sayPending(owner, { status, progress }) {
  const words =
    status === "queued" ? "The server is waiting for a free worker." : "The server is working on it.";
  notify(
    owner,
    el("p", {}, el("b", {}, words), " Your answers are safe."),
    progress > 0 && el("progress", { value: progress }),
  );
}

/** The job once it has ended, or nothing if the server has forgotten it.  */
async function follow(job, { wanted = () => true, quiet = false }) {
  const [path, ticket, began, owner] = [`jobs/${job.id}`, job.ticket, Date.now(), Symbol()];
  try {
    while (isPending(job)) {
      if (!wanted()) return await send(`${path}?ticket=${ticket}`, { method: "DELETE" });
      if (!quiet && Date.now() - began > LONG_JOB_MS) sayPending(owner, job);
      [job] = await Promise.all([
        send(path, { headers: WAIT }),
        new Promise((done) => setTimeout(done, POLL_MS)),
      ]);
    }
    return job;
  } catch (error) {
    if (error.status !== 404) throw error;
  } finally {
    withdraw(owner);
  }
}

async function run(operation, body, manner) {
  const options = { method: "POST", headers: { "Content-Type": "application/json", ...WAIT } };
  const job = await follow(await send(operation, { ...options, body: JSON.stringify(body) }), manner);
  if (!job) return run(operation, body, manner);
  if (job.status !== "succeeded") throw new ApiError(job.error ?? { detail: "The job was canceled." });
  return job.result;
}

const digests = new WeakMap();

/**
 * The operation's result. A domain is uploaded once, and again only if the server has forgotten it.
 * A long job gets a banner unless it is `quiet`, and is canceled once `wanted()` is false.
 */
export async function post(operation, body, manner = {}) {
  const digest = digests.get(body.domain);
  try {
    const result = await run(operation, digest ? { ...body, domain: { digest } } : body, manner);
    if (body.domain && !body.domain.preset) digests.set(body.domain, result.domain_digest);
    return result;
  } catch (error) {
    if (!digest || !refuses(error, "/domain/digest")) throw error;
    digests.delete(body.domain);
    return post(operation, body, manner);
  }
}
