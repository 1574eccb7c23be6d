/** @import { App } from "../../core/app.js" */
/** @import { AskWorksheet, Options, SheetSet, Summary } from "../../core/protocol.js" */
/** @import { KeptSet } from "./sheet-sets.js" */
import { randomName, setting } from "../../storage/settings.js";
import { download, find, findAll, setText } from "../../ui/dom.js";
import { mountMarking } from "./marking.js";
import { drawSets, keepSet, SETS_KEY } from "./sheet-sets.js";

/** @typedef {{options: Options, convention: string}} Rules */

const SETTINGS_KEY = "bpelab.worksheets.1";
/** The seed must never change by itself, or a key would no longer fit the sheets that were handed out. */
const kept = setting("localStorage", SETTINGS_KEY);

/** About twelve digits, which are too many to find by trying each. */
const newSeed = () => String(Number.parseInt(randomName(5), 16));

/**
 * The form that decides a set of worksheets and downloads its files, and the marking of that set.
 * @param {App} app
 * @param {HTMLElement} root
 */
export function mountWorksheets(app, root) {
  const { settled, source, store } = app;
  const form = find(root, "#sheet-form");
  const error = find(form, ".error");
  const note = find(form, "#sheet-convention");
  const input = (/** @type {string} */ name) => find(form, `#sheet-${name}`, HTMLInputElement);
  const choice = (/** @type {string} */ name) => find(form, `#sheet-${name}`, HTMLSelectElement);
  const fields = /** @type {HTMLInputElement[]} */ (findAll(form, "input, select"));
  const stateOf = (/** @type {HTMLInputElement} */ field) => (field.type === "checkbox" ? "checked" : "value");
  /** A downloaded set holds on to its options, whatever the page's are when it is next opened. @type {Rules | null} */
  let held = null;
  /** The page's options when the form was last in view, or nothing if it is not. */
  let seen = "";

  /** @returns {Rules} */
  function pageRules() {
    const { options, description, label, convention } = /** @type {Summary} */ (store.state.summary);
    return { options, convention: convention ? description.split(" (")[0] : label };
  }

  function entered() {
    const problem = {
      seed: input("seed").valueAsNumber,
      level: /** @type {1 | 2 | 3} */ (Number(choice("level").value)),
      tied: input("tied").checked,
    };
    return { problem, variants: input("variants").valueAsNumber, options: (held ?? pageRules()).options };
  }

  /** The set in the form, once any change of convention has arrived. @returns {Promise<SheetSet>} */
  async function chosenSet() {
    await settled();
    const sheets = entered();
    const { seed } = sheets.problem;
    if (!Number.isSafeInteger(sheets.variants)) throw new Error("Variants must be a whole number.");
    if (!(Number.isInteger(seed) && seed >= 0 && seed <= 1e15))
      throw new Error("The seed must be a whole number from 0 to 10^15.");
    return sheets;
  }

  function draw() {
    if (!store.state.summary) return;
    note.hidden = !held || JSON.stringify(held.options) === JSON.stringify(pageRules().options);
    setText(find(note, "span"), `This set keeps the convention that it was made with: ${held?.convention}. `);
    drawSets(find(form, "#sheet-sets"), entered(), open, draw);
  }

  function keep() {
    const values = Object.fromEntries(fields.map((field) => [field.id, field[stateOf(field)]]));
    kept.set(JSON.stringify({ values, held }));
    draw();
  }

  function restore() {
    try {
      const before = JSON.parse(kept.get() ?? "");
      for (const field of fields) Object.assign(field, { [stateOf(field)]: before.values[field.id] });
      held = before.held;
      draw();
    } catch {
      input("seed").value = newSeed();
      keep();
    }
  }

  /** @param {KeptSet} set */
  function open({ problem, variants, options, convention }) {
    input("seed").value = String(problem.seed);
    input("variants").value = String(variants);
    input("tied").checked = Boolean(problem.tied);
    choice("level").value = String(problem.level);
    held = { options, convention };
    keep();
  }

  function followPage() {
    held = null;
    keep();
  }

  /** @param {string} file */
  async function fetchFile(file) {
    const [sheets, rules] = [await chosenSet(), held ?? pageRules()];
    held = rules;
    keep();
    const query = /** @type {AskWorksheet} */ ({ type: "worksheet", sheets, to: choice("format").value, file });
    const written = await source.ask(query);
    if (!written) return;
    keepSet({ ...sheets, ...rules, label: written.label, made: Date.now() });
    draw();
    download(new File([written.text], written.name));
  }

  restore();
  form.addEventListener("input", keep);
  addEventListener("storage", ({ key }) => (key === SETTINGS_KEY || key === SETS_KEY) && restore());
  find(note, "button").addEventListener("click", followPage);
  find(form, "#sheet-new").addEventListener("click", () => {
    input("seed").value = newSeed();
    followPage();
  });
  for (const button of /** @type {HTMLButtonElement[]} */ (findAll(form, "#sheet-files button"))) {
    button.addEventListener("click", () => {
      setText(error, "");
      fetchFile(button.value).catch((failure) => setText(error, failure.message));
    });
  }
  store.watch(["summary", "page"], ({ summary, page }) => {
    const before = seen;
    seen = summary && page.view === "practice" && page.mode === "worksheets" ? JSON.stringify(summary.options) : "";
    if (before && seen && before !== seen) followPage();
    else draw();
  });
  app.dropTargets.set("practice worksheets", mountMarking(app, find(root, "#marking"), chosenSet));
}
