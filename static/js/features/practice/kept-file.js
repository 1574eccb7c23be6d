/** The file that was dropped on Check. It lasts as long as the tab, as the typed list does. */

import { setting } from "../../storage/settings.js";

const storage = setting("sessionStorage", "bpelab.answer-file.1");
const LARGEST_KEPT = 2_000_000;

/** @returns {{name: string, file: File | null} | null} With no file if it was too large to keep. */
export function keptFile() {
  try {
    const { name, base64 } = JSON.parse(storage.get() ?? "");
    if (base64 === undefined) return { name, file: null };
    return { name, file: new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name) };
  } catch {
    return null;
  }
}

let latest = /** @type {File | null} */ (null);

/** @param {File | null} file */
export async function keepFile(file) {
  latest = file;
  // The name goes first, so that it stays if the browser has no room for the rest.
  storage.set(file && JSON.stringify({ name: file.name }));
  if (!file || file.size > LARGEST_KEPT) return;
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes || latest !== file) return;
  const base64 = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  storage.set(JSON.stringify({ name: file.name, base64 }));
}
