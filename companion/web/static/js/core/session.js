// Work in progress that outlasts a reload, but not its tab.

/**
 * @template T
 * @param {string} name
 * @returns {{read: () => T | null, write: (value: T | null) => void}}
 */
export function sessionValue(name) {
  const key = `camelup ${name}`;
  /** @type {T | null} */
  let value = null;
  try {
    const kept = JSON.parse(sessionStorage.getItem(key) ?? "null");
    if (kept?.format === 1) value = kept.value;
  } catch {} // storage may be forbidden, and then it lasts as long as the page
  return {
    read: () => value,
    write(next) {
      value = next;
      try {
        sessionStorage.setItem(key, JSON.stringify({ format: 1, value }));
      } catch {}
    },
  };
}
