/** @import { App } from "../../core/app.js" */
import { debounce, find, setText } from "../../ui/dom.js";
import { grouped } from "../../ui/numbers.js";

// Long enough that typing 25 seldom trains for 2 on the way.
const TYPING_MS = 700;

/**
 * The Convention and Max merges fields.
 * @param {App} app
 * @param {HTMLElement} root
 */
export function mountSetup({ store, source, fail, pendingEdits }, root) {
  const convention = find(root, "#convention", HTMLSelectElement);
  const merges = find(root, "#max-merges", HTMLInputElement);
  const leadsTo = find(root, "#leads-to");
  let unanswered = 0;
  /** The numbers entered in one stay in the field are a series, in which a low one loses nothing for good. */
  let series = 1;

  function show() {
    const { summary } = store.state;
    if (!summary || unanswered) return;
    convention.options[0].text = summary.label;
    convention.value = summary.convention ?? "";
    convention.title = summary.description;
    const isBeingTyped = typing.isWaiting() || (document.activeElement === merges && merges.value === "");
    if (!isBeingTyped) merges.value = String(summary.max_merges);
    setText(leadsTo, `→ vocabulary ${grouped(summary.first_vocab + summary.merges)}`);
    leadsTo.title =
      summary.merges < summary.max_merges ? `Training stops after ${grouped(summary.merges)} merges.` : "";
  }

  /** @param {import("../../core/protocol.js").Command} command */
  async function change(command) {
    unanswered += 1;
    await source.send(command).catch(fail);
    unanswered -= 1;
    show();
  }

  const typing = debounce(TYPING_MS, () => {
    if (merges.value === "") return;
    const value = merges.valueAsNumber;
    if (Number.isSafeInteger(value)) change({ type: "merges", merges: value, series });
    else {
      fail(new Error(`Max merges must be a whole number from 0 to ${grouped(merges.max)}.`));
      show();
    }
  });

  convention.addEventListener("change", () => change({ type: "convention", name: convention.value }));
  merges.addEventListener("input", typing.call);
  merges.addEventListener("change", typing.flush);
  merges.addEventListener("keydown", ({ key }) => key === "Enter" && typing.flush());
  merges.addEventListener("blur", () => {
    typing.flush();
    series += 1;
    show();
  });
  pendingEdits.push(typing.flush);
  store.onSummary(show);
}
