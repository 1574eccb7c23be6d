/** Corpora too large for a link, and tokenizer files, in the browser's own storage under the name in their link. */

const DATABASE = "bpelab";
const TABLE = "files";

/** The blobs that the browser refused to store, held until the page closes. @type {Map<string, Blob>} */
const unstored = new Map();

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(table: IDBObjectStore) => IDBRequest<T>} use
 * @returns {Promise<T>}
 */
function withTable(mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(TABLE, mode);
      const request = use(transaction.objectStore(TABLE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/**
 * Stores bytes under a key.
 * @param {string} key
 * @param {ArrayBuffer} bytes
 */
export async function saveBlob(key, bytes) {
  unstored.set(key, new Blob([bytes]));
  await withTable("readwrite", (table) => table.put(bytes, key));
  unstored.delete(key);
}

/**
 * Frees what `saveBlob` stored.
 * @param {string} key
 */
export async function deleteBlob(key) {
  unstored.delete(key);
  await withTable("readwrite", (table) => table.delete(key));
}

/**
 * Loads what `saveBlob` stored.
 * @param {string} key
 * @returns {Promise<Blob | undefined>}
 */
export async function loadBlob(key) {
  if (unstored.has(key)) return unstored.get(key);
  const bytes = await withTable("readonly", (table) => table.get(key)).catch(() => undefined);
  return bytes && new Blob([bytes]);
}
