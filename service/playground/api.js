// The public API: bearer keys, problem documents, and jobs that outlast one request.

const KEY = "teachd-key";

export class ApiError extends Error {
  constructor(problem) {
    super(problem.detail);
    this.errors = problem.errors ?? [];
  }
}

export const hasKey = () => sessionStorage.getItem(KEY) !== null;

let asking;

function askForKey() {
  const dialog = document.querySelector("#key");
  const form = dialog.querySelector("form");
  asking ??= new Promise((resolve) => {
    dialog.querySelector("#key-reason").textContent = hasKey()
      ? "The service refused that key."
      : "This service needs a key. It is kept until you close this tab.";
    form.reset();
    dialog.onclose = () => {
      if (form.checkValidity()) sessionStorage.setItem(KEY, form.elements.key.value.trim());
      asking = undefined;
      resolve();
    };
    dialog.showModal();
  });
  return asking;
}

async function send(path, options = {}) {
  const key = hasKey() ? { Authorization: `Bearer ${sessionStorage.getItem(KEY)}` } : {};
  const response = await fetch(path, { ...options, headers: { ...options.headers, ...key } });
  if (response.status === 401) {
    await askForKey();
    return send(path, options);
  }
  const body = await response.json();
  if (!response.ok) throw new ApiError(body);
  return body;
}

export const get = (path) => send(`/v1/${path}`);

/** The least time between two polls. It only holds up a service too busy to wait for the job. */
const pause = () => new Promise((resolve) => setTimeout(resolve, 250));

/** The operation's result. While its job runs, `onProgress` hears how far it is. */
export async function post(operation, request, onProgress = () => {}) {
  const headers = { "Content-Type": "application/json", Prefer: "wait=1" };
  let rest = pause();
  let job = await send(`/v1/${operation}`, { method: "POST", headers, body: JSON.stringify(request) });
  while (job.status === "queued" || job.status === "running") {
    onProgress(job.progress);
    await rest;
    rest = pause();
    job = await send(`/v1/jobs/${job.id}`, { headers: { Prefer: "wait=1" } });
  }
  if (job.status !== "succeeded") throw new ApiError(job.error ?? { detail: "The job was canceled." });
  return job.result;
}
