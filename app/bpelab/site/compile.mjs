// Run by Node in a folder that holds Pyodide and sources.zip. Writes compiled.zip, with a .pyc in place of each .py.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

try {
  const python = await loadPyodide({ indexURL: process.cwd() });
  python.FS.writeFile("sources.zip", readFileSync("sources.zip"));
  python.runPython(`
import importlib.util, marshal, zipfile

# The flags say that there is no source to check it against.
header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
with zipfile.ZipFile("sources.zip") as sources, zipfile.ZipFile("compiled.zip", "w") as compiled:
    for name in sources.namelist():
        data = sources.read(name)
        if name.endswith(".py"):
            name, data = name + "c", header + marshal.dumps(compile(data, name, "exec", dont_inherit=True))
        compiled.writestr(zipfile.ZipInfo(name), data)
`);
  writeFileSync("compiled.zip", python.FS.readFile("compiled.zip"));
} catch (error) {
  // Node's own report would quote a line of Pyodide that is a megabyte long.
  console.error(error.message);
  process.exit(1);
}
