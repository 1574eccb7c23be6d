import { find } from "./dom.js";

export const DEFAULT_SPEED = "5";

/**
 * The seconds that one merge takes at the chosen speed. The server writes its own table into the page.
 * @param {Record<string, string>} page
 */
export function mergeSeconds(page) {
  const table = String(find(document, "#speed").dataset.seconds).split(" ");
  return Number(table[Number(page.speed) - 1] ?? table[Number(DEFAULT_SPEED) - 1]);
}
