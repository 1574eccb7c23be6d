import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const FOLDER = new URL("../../static/js/", import.meta.url);
const COMMENTS = /\/\*.*?\*\/|\/\/[^\n]*/gs;
const LOOK_UP = /\bdocument(?:\s*[,)]|\.(?:body|head|querySelector|getElement))/;

test("only the entries' shared module looks for elements in the whole page", () => {
  const files = readdirSync(FOLDER, { recursive: true }).filter((name) => name.endsWith(".js"));
  const searching = files.filter((name) =>
    LOOK_UP.test(readFileSync(new URL(name, FOLDER), "utf8").replace(COMMENTS, "")),
  );
  assert.deepEqual(
    searching.map((name) => name.replaceAll("\\", "/")),
    ["entries/page.js", "entries/preflight.js"],
  );
});
