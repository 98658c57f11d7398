// What the browser keeps. A browser that refuses storage can still take part, since the server has every answer.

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
