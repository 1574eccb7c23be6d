/** @import { App } from "../../core/app.js" */
import { debounce, find, setText } from "../../ui/dom.js";
import { grouped } from "../../ui/numbers.js";

// Long enough that typing 25 does not pass through 2, which would drop the position and later choices.
const TYPING_MS = 700;

/**
 * The Corpus, Convention and Max merges fields.
 * @param {App} app
 * @param {HTMLElement} root
 */
export function mountSetup({ store, source, fail, pendingEdits }, root) {
  const corpus = find(root, "#corpus", HTMLSelectElement);
  const convention = find(root, "#convention", HTMLSelectElement);
  const merges = find(root, "#max-merges", HTMLInputElement);
  const leadsTo = find(root, "#leads-to");
  let unanswered = 0;
  let ownLink = "";

  function show() {
    const { summary } = store.state;
    if (!summary || unanswered) return;
    // The user's own corpus stays in the menu, so that a look at a preset does not lose it.
    if (!summary.preset) {
      ownLink = summary.link;
      Object.assign(corpus.options[0], { text: summary.name || "Your own words", hidden: false, disabled: false });
    }
    corpus.value = summary.preset ?? "";
    corpus.title = summary.source;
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
    if (Number.isSafeInteger(value)) change({ type: "merges", merges: value });
    else {
      fail(new Error(`Max merges must be a whole number from 0 to ${grouped(merges.max)}.`));
      show();
    }
  });

  corpus.addEventListener("change", () => {
    typing.flush();
    store.set({ corpusInput: null });
    change(corpus.value ? { type: "preset", name: corpus.value } : { type: "open", link: ownLink });
  });
  convention.addEventListener("change", () => change({ type: "convention", name: convention.value }));
  merges.addEventListener("input", typing.call);
  merges.addEventListener("change", typing.flush);
  merges.addEventListener("keydown", ({ key }) => key === "Enter" && typing.flush());
  merges.addEventListener("blur", () => {
    typing.flush();
    show();
  });
  pendingEdits.push(typing.flush);
  store.onSummary(show);
}
