/** Small values in the browser's storage, which a browser may refuse. Then they last as long as the page. */

/** @type {Map<string, string | null>} */
const unstored = new Map();

/**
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
 * `crypto.randomUUID` is missing over plain http, but this is not.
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
