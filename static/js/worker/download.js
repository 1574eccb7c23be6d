/** Fetches one of a site's gzipped files. */

/** @typedef {{url: string, size: number}} Download Its URL is relative to the page, and its size is as stored. */

const CUT = "A download was cut short. Check the connection, and try again.";

/**
 * Downloads and inflates a file. It rejects with an error whose message names the cause.
 * @param {Download} file
 * @param {string} base The page's URL.
 * @param {(done: number) => void} [onBytes] Hears how many of the file's `size` bytes have arrived in all.
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function download({ url, size }, base, onBytes = () => {}) {
  const address = new URL(url, base);
  try {
    return await inflate(await receive(address, size, "default", onBytes));
  } catch {
    // The browser may have kept a bad copy, and this replaces it.
    return await inflate(await receive(address, size, "reload", onBytes));
  }
}

/**
 * @param {URL} address
 * @param {number} size
 * @param {RequestCache} cache
 * @param {(done: number) => void} onBytes
 */
async function receive(address, size, cache, onBytes) {
  const response = await fetch(address, { cache }).catch(() => {
    throw new Error("The site could not be reached for a download. Check the connection, and try again.");
  });
  if (response.status === 404) {
    throw new Error("A file of this site is missing, probably because the site was rebuilt. Reload the page.");
  }
  if (!response.ok || !response.body) {
    throw new Error(`A download failed: the site answered ${response.status}. Try again later.`);
  }
  const reader = response.body.getReader();
  const chunks = [];
  let received = 0;
  for (;;) {
    const { value } = await reader.read().catch(() => {
      throw new Error(CUT);
    });
    if (!value) break;
    chunks.push(value);
    received += value.length;
    onBytes(Math.min(received, size));
  }
  // A host that answers a missing file with a page of its own, or a sign-in page, has cut nothing.
  if (received < size && !response.headers.get("Content-Type")?.startsWith("text/html")) throw new Error(CUT);
  return chunks;
}

/** @param {Uint8Array<ArrayBuffer>[]} chunks */
async function inflate(chunks) {
  const stream = new ReadableStream({
    start(controller) {
      for (const chunk of chunks) controller.enqueue(chunk);
      controller.close();
    },
  });
  const inflated = new Response(stream.pipeThrough(new DecompressionStream("gzip")));
  const buffer = await inflated.arrayBuffer().catch((error) => {
    if (error instanceof RangeError) throw error;
    throw new Error("A download arrived damaged, or the site sent something else. Reload the page.");
  });
  return new Uint8Array(buffer);
}
