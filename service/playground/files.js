// Text to and from the visitor's own files.

import { button, el } from "./parts/dom.js";

const URL_LIFE_MS = 60_000;

export function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MS);
}

/** UTF-8, or UTF-16 behind its byte order mark, with any line ends. */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2)] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new Error(`${file.name} is not UTF-8 text. Save it as UTF-8, and open it again.`);
  }
}

/** A button that gives `onOpen` a file's text and its name without the extension. `onFault` gets any error. */
export function opener(label, onOpen, onFault) {
  const input = el("input", { type: "file", hidden: true });
  input.onchange = async () => {
    const [file] = input.files;
    await textOf(file)
      .then((text) => onOpen(text, file.name.replace(/\.[^.]*$/, "")))
      .catch(onFault);
    input.value = "";
  };
  return [button(label, () => input.click()), input];
}
