// The command that makes the same call from a shell.

import { save } from "./files.js";
import { hasKey } from "./key.js";
import { button, details, div, el, hint } from "./parts/dom.js";

// A terminal takes lines of 4,096 bytes, and a command 128 KiB in one argument.
const LONGEST_BODY = 4_000;
const FILE = "request.json";

/** JSON in plain ASCII without an apostrophe: nothing in it can close the quotes or steer a terminal. */
function quoted(json) {
  const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `'${json.replace(/[^ -&(-~]/g, escaped)}'`;
}

export function curl(operation, request) {
  const json = JSON.stringify(request);
  const fits = quoted(json).length <= LONGEST_BODY;
  const key = hasKey() ? ` -H "Authorization: Bearer $KEY"` : "";
  const body = fits ? `-d ${quoted(json)}` : `--data-binary @${FILE}`;
  const made = details(
    ["curl ", el("code", {}, `POST /v1/${operation}`)],
    hint("The page is a client like any other. This command makes the same call from a shell."),
    !fits &&
      div(
        "actions",
        button(`Save ${FILE}`, () => save(FILE, json)),
        hint("The request is too long to paste, so it goes in a file."),
      ),
    el("pre", { tabIndex: 0 }, `curl${key} '${location.origin}/v1/${operation}' \\\n  ${body}`),
  );
  return Object.assign(made, { className: "curl" });
}
