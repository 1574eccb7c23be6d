/** @import { App } from "../../core/app.js" */
/** @import { AskWorksheet } from "../../core/protocol.js" */
import { setting } from "../../storage/settings.js";
import { download, find, findAll, setText } from "../../ui/dom.js";
import { randomSeed } from "./problems.js";

/** A reload must not change the seed, or a key would no longer fit the sheets that were downloaded before it. */
const kept = setting("sessionStorage", "bpelab.worksheets.1");

/**
 * The form that downloads worksheets and their answer key.
 * @param {App} app
 * @param {HTMLElement} form
 */
export function mountWorksheets({ source }, form) {
  const error = find(form, ".error");
  const input = (/** @type {string} */ name) => find(form, `#sheet-${name}`, HTMLInputElement);
  const choice = (/** @type {string} */ name) => find(form, `#sheet-${name}`, HTMLSelectElement).value;
  const fields = /** @type {HTMLInputElement[]} */ (findAll(form, "input, select"));
  const isTick = (/** @type {HTMLInputElement} */ field) => field.type === "checkbox";
  function keep() {
    const values = fields.map((field) => [field.id, String(isTick(field) ? field.checked : field.value)]);
    kept.set(String(new URLSearchParams(values)));
  }

  input("seed").value = String(randomSeed());
  const before = new URLSearchParams(kept.get() ?? "");
  for (const field of fields) {
    if (isTick(field)) field.checked = before.get(field.id) === "true";
    else field.value = before.get(field.id) ?? field.value;
  }
  keep();
  form.addEventListener("input", keep);

  /** @param {boolean} key */
  async function fetchFile(key) {
    const [variants, seed] = [input("variants").valueAsNumber, input("seed").valueAsNumber];
    if (!Number.isSafeInteger(variants)) throw new Error("Variants must be a whole number.");
    if (!(Number.isInteger(seed) && seed >= 0 && seed <= 1e15))
      throw new Error("The seed must be a whole number from 0.");
    const problem = { seed, level: Number(choice("level")), tied: input("tied").checked };
    const file = await source.ask(
      /** @type {AskWorksheet} */ ({ type: "worksheet", problem, variants, to: choice("format"), key }),
    );
    if (file) download(file);
  }

  for (const button of /** @type {HTMLButtonElement[]} */ (findAll(form, "button"))) {
    button.addEventListener("click", () => {
      setText(error, "");
      fetchFile(button.value === "key").catch((failure) => setText(error, failure.message));
    });
  }
}
