/** A text as it travels in a link: UTF-8, deflated, in base64url. */

/** The most characters of packed text in an address. Safari takes addresses of up to 80,000. */
const LONGEST_PACKED = 64_000;
/** Room for 100,000 characters of any script. */
const MOST_BYTES = 400_000;

/**
 * @param {string} text
 * @returns {Promise<string | null>} Null if it is too long for a link.
 */
export async function packText(text) {
  const plain = new Blob([text]);
  if (plain.size > MOST_BYTES) return null;
  const deflated = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join(""));
  const packed = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return packed.length > LONGEST_PACKED ? null : packed;
}

/**
 * Rejects what `packText` cannot have written, and stops unpacking as soon as that is clear.
 * @param {string} packed
 */
export async function unpackText(packed) {
  if (packed.length > LONGEST_PACKED) throw new RangeError("The packed text is too long.");
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  // A stream inflates each piece whole, to as much as a thousand times its size.
  const pieces = new ReadableStream({
    start(stream) {
      for (let at = 0; at < bytes.length; at += 1024) stream.enqueue(bytes.subarray(at, at + 1024));
      stream.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  let [text, size] = ["", 0];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > MOST_BYTES) throw new RangeError("The unpacked text is too long.");
    text += decoder.decode(read.value, { stream: true });
  }
  return text + decoder.decode();
}
