// The API key, for a service that wants one. It is kept until the tab closes.

const KEY = "teachd-key";

export const hasKey = () => sessionStorage.getItem(KEY) !== null;
export const authorization = () =>
  hasKey() ? { Authorization: `Bearer ${sessionStorage.getItem(KEY)}` } : {};

let asking;

export function askForKey() {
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
