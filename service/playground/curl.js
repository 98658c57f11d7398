// The command that makes the same call from a shell.

import { hasKey } from "./api.js";
import { el } from "./dom.js";

/** JSON in plain ASCII without an apostrophe: nothing in it can close the quotes or steer a terminal. */
function quoted(request) {
  const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `'${JSON.stringify(request).replace(/[^ -&(-~]/g, escaped)}'`;
}

export function curl(operation, request) {
  const key = hasKey() ? ` -H "Authorization: Bearer $KEY"` : "";
  const command = `curl${key} '${location.origin}/v1/${operation}' \\\n  -d ${quoted(request)}`;
  return el(
    "details",
    { className: "curl" },
    el("summary", {}, "curl ", el("code", {}, `POST /v1/${operation}`)),
    el("pre", { tabIndex: 0 }, command),
  );
}
