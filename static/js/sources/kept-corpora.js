/** Corpora too large for a link, in the browser's own storage, under the name that their link gives. */

const DATABASE = "bpelab";
const TABLE = "corpora";

/** The newest one is held here too, for a browser that gives no storage. @type {[string, Blob] | null} */
let newest = null;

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
 * @param {string} key
 * @param {ArrayBuffer} packed
 */
export async function keepCorpus(key, packed) {
  newest = [key, new Blob([packed])];
  await withTable("readwrite", (table) => table.put(packed, key));
}

/**
 * @param {string} link
 * @returns {Promise<Blob | undefined>}
 */
export async function keptCorpus(link) {
  const key = new URLSearchParams(link).get("stored");
  if (!key) return undefined;
  if (newest?.[0] === key) return newest[1];
  const packed = await withTable("readonly", (table) => table.get(key)).catch(() => undefined);
  return packed && new Blob([packed]);
}
