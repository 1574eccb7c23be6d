/** Starts Python in the worker, from the files that `bpelab site` wrote. */

import { download } from "./download.js";

/**
 * @typedef {import("./download.js").Download} Download
 *
 * @typedef {object} PythonFiles
 * @property {string} base The page's URL, to which the others are relative.
 * @property {string} loader Pyodide's entry module.
 * @property {string} glue The JavaScript half of the interpreter.
 * @property {object} info The head of Pyodide's lock file.
 * @property {Download} wasm
 * @property {Download} stdlib
 * @property {Download[]} bundles The packages, as `site/bundles.py` packs them.
 *
 * @typedef {{stage: "downloading" | "starting", done: number, total: number}} BootProgress In bytes.
 */

/**
 * Resolves with Pyodide once `bpelab` can be imported. The interpreter starts while the packages still download.
 * @param {PythonFiles} files
 * @param {(progress: BootProgress) => void} onProgress
 * @returns {Promise<any>}
 */
export async function startPython(files, onProgress) {
  const [wasm, stdlib, ...bundles] = downloadAll([files.wasm, files.stdlib, ...files.bundles], files.base, onProgress);
  const compiled = wasm.then((bytes) => WebAssembly.compile(bytes));
  const [python, ...packages] = await Promise.all([loadRuntime(files, compiled, stdlib), ...bundles]);
  const folder = python.runPython("__import__('site').getsitepackages()[0]");
  for (const bundle of packages) unpack(bundle, python.FS, folder);
  return python;
}

/**
 * @param {Download[]} downloads
 * @param {string} base
 * @param {(progress: BootProgress) => void} onProgress
 */
function downloadAll(downloads, base, onProgress) {
  const total = downloads.reduce((sum, file) => sum + file.size, 0);
  const received = downloads.map(() => 0);
  onProgress({ stage: "downloading", done: 0, total });
  return downloads.map((file, index) =>
    download(file, base, (bytes) => {
      received[index] = bytes;
      const done = received.reduce((sum, part) => sum + part);
      onProgress({ stage: done < total ? "downloading" : "starting", done, total });
    }),
  );
}

/**
 * @param {PythonFiles} files
 * @param {Promise<WebAssembly.Module>} compiled
 * @param {Promise<Uint8Array<ArrayBuffer>>} stdlib
 */
async function loadRuntime(files, compiled, stdlib) {
  const [{ loadPyodide }, { default: createPyodideModule }, module, library] = await Promise.all([
    importScript(files.loader, files.base),
    importScript(files.glue, files.base),
    compiled,
    stdlib,
  ]);
  // Pyodide takes neither bytes nor a compiled module, and hangs if instantiating fails, as it does without memory.
  // So while it loads, the two functions through which it gets them are ours.
  const original = { fetch, instantiateStreaming: WebAssembly.instantiateStreaming };
  try {
    return await new Promise((resolve, reject) => {
      globalThis.fetch = async (url, options) => {
        // A package's download may be tried again meanwhile, and that must reach the site.
        const isPackage = files.bundles.some((bundle) => String(url).endsWith(bundle.url));
        if (isPackage) return original.fetch.call(globalThis, url, options);
        return new Response(String(url).endsWith("python_stdlib.zip") ? library : null);
      };
      WebAssembly.instantiateStreaming = async (_, imports) => {
        const instance = WebAssembly.instantiate(module, imports);
        instance.catch(reject);
        return { module, instance: await instance };
      };
      const lockFileContents = { info: files.info, packages: {} };
      const indexURL = new URL(".", files.base).href;
      loadPyodide({ indexURL, packageBaseUrl: indexURL, lockFileContents, createPyodideModule }).then(resolve, reject);
    });
  } finally {
    globalThis.fetch = original.fetch;
    WebAssembly.instantiateStreaming = original.instantiateStreaming;
  }
}

/**
 * @param {string} url
 * @param {string} base
 */
function importScript(url, base) {
  return import(new URL(url, base).href).catch(() => {
    throw new Error("The download of Python failed. Check the connection, and reload the page.");
  });
}

/**
 * Writes a bundle's files into Python's file system.
 * @param {Uint8Array} bundle
 * @param {any} fileSystem
 * @param {string} folder
 */
function unpack(bundle, fileSystem, folder) {
  let start = bundle.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, start)))) {
    const path = `${folder}/${name}`;
    fileSystem.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fileSystem.writeFile(path, bundle.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}
