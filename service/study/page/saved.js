// What the browser keeps. One that refuses storage can still take part: the server has every answer.

export function saved(area, key) {
  const attempt = (action) => {
    try {
      return action(window[area]);
    } catch {
      return undefined;
    }
  };
  return {
    get: () => attempt((storage) => JSON.parse(storage.getItem(key)) ?? undefined),
    set: (value) => attempt((storage) => storage.setItem(key, JSON.stringify(value))),
    clear: () => attempt((storage) => storage.removeItem(key)),
  };
}
