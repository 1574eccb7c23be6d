/** Small values in the browser's storage, or in memory until the page closes if the browser refuses. */

/** @type {Map<string, string | null>} */
const unstored = new Map();

/**
 * One stored string, with `get` and `set`.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 */
export function setting(storage, key) {
  return {
    get() {
      if (unstored.has(key)) return unstored.get(key) ?? null;
      try {
        return window[storage].getItem(key);
      } catch {
        return null;
      }
    },
    /** @param {string | null} value */
    set(value) {
      try {
        if (value === null) window[storage].removeItem(key);
        else window[storage].setItem(key, value);
        unstored.delete(key);
      } catch {
        unstored.set(key, value);
      }
    },
  };
}

/**
 * A random name in hex. `crypto.randomUUID` would not do, since it is missing over plain http.
 * @param {number} bytes
 */
export function randomName(bytes) {
  return [...crypto.getRandomValues(new Uint8Array(bytes))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * A random name that this browser keeps for good.
 * @param {string} key
 */
export function lastingName(key) {
  const kept = setting("localStorage", key);
  const name = kept.get() ?? randomName(16);
  kept.set(name);
  return name;
}
