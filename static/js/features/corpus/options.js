/** @import { App } from "../../core/app.js" */
/** @import { Glyph, Summary } from "../../core/protocol.js" */
import { chip } from "../../ui/chips.js";
import { debounce, find, findAll, make, setText } from "../../ui/dom.js";

const TYPING_MS = 400;

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/** @param {Field} field */
function entered(field) {
  if (field instanceof HTMLInputElement && field.type === "checkbox") return field.checked;
  if (field.name === "special") return field.value.split("\n").filter((line) => line.trim());
  return field.type === "number" ? Math.trunc(Math.min(Number(field.value), Number.MAX_SAFE_INTEGER)) : field.value;
}

/**
 * The Options sheet: every option of a convention, with what it means and a live example.
 * @param {App} app
 * @param {HTMLElement} sheet
 */
export function mountOptions({ store, source, fail, constants }, sheet) {
  const error = find(sheet, "#options-error");
  const fields = /** @type {Field[]} */ (findAll(sheet, "[name]"));
  let markerBeforeBytes = {};

  /** @param {Summary} summary */
  function show({ options, convention, read_as }) {
    for (const field of fields) {
      const value = options[/** @type {keyof typeof options} */ (field.name)];
      if (field instanceof HTMLSelectElement) {
        field.value = String(value);
        const unused = field.name === "split" && read_as !== "text" ? " A table’s words are not split further." : "";
        setText(find(sheet, `#meaning-${field.name}`), field.selectedOptions[0].dataset.meaning + unused);
      } else if (field instanceof HTMLInputElement && typeof value === "boolean") field.checked = value;
      else if (field !== document.activeElement) field.value = Array.isArray(value) ? value.join("\n") : String(value);
    }
    find(sheet, "[name=marker_text]").hidden = options.marker === "none";
    const agrees = convention && constants.agreesWith[convention];
    setText(find(sheet, "#agrees"), agrees ? `These agree with ${agrees}.` : "These match no named convention.");
    if (sheet.matches(":popover-open")) showExamples().catch(fail);
  }

  async function showExamples() {
    /** @type {Record<string, {given: string, result: Glyph[]}> | null} */
    const examples = await source.ask({ type: "examples" });
    for (const [name, { given, result }] of Object.entries(examples ?? {})) {
      const kind = (/** @type {Glyph} */ glyph) => (glyph.every(([part]) => part === "marker") ? "marker" : "char");
      const tokens = result.map((glyph) => chip([kind(glyph), glyph, 0, false]));
      const leadsTo = { ties: " → first merge ", min_count: " → after up to 3 merges " }[name] ?? " → ";
      find(sheet, `[data-option=${name}] .example`).replaceChildren(make("code", "", given), leadsTo, ...tokens);
    }
  }

  /** @param {Field} field */
  async function apply(field) {
    if (field.value === "" && field.name !== "special") return;
    try {
      const { marker, marker_text } = store.state.summary?.options ?? {};
      const restored = field.value === "char" && field.name === "unit" ? markerBeforeBytes : {};
      if (field.name === "unit") markerBeforeBytes = field.value === "byte" ? { marker, marker_text } : {};
      await source.send({ type: "options", changes: { [field.name]: entered(field), ...restored } });
      setText(error, "");
    } catch (failure) {
      setText(error, /** @type {Error} */ (failure).message);
      if (store.state.summary) show(store.state.summary);
    }
  }

  for (const field of fields) {
    const typing = debounce(TYPING_MS, () => apply(field));
    field.addEventListener("input", typing.call);
    field.addEventListener("change", typing.flush);
  }
  sheet.addEventListener("toggle", () => {
    setText(error, "");
    if (store.state.summary) show(store.state.summary);
  });
  store.onSummary(show);
}
