/** @import { App } from "../../core/app.js" */
/** @import { MarkedClass, SheetSet } from "../../core/protocol.js" */
import { button, download, find, make } from "../../ui/dom.js";
import { grouped } from "../../ui/numbers.js";

/**
 * Marks a class's CSV, downloads the result and shows the summary. Returns what takes a dropped file.
 * @param {App} app
 * @param {HTMLElement} root
 * @param {() => Promise<SheetSet>} chosenSet
 */
export function mountMarking({ source }, root, chosenSet) {
  const picker = find(root, "input", HTMLInputElement);
  const result = find(root, "[role=status]");
  let latest = 0;

  /**
   * @param {MarkedClass["summary"]} summary
   * @param {File} file
   */
  function show({ headline, warning, marked, mistakes, flagged, notices }, file) {
    const bars = mistakes.flatMap(([title, count]) => {
      const bar = make("span", "bar");
      bar.style.setProperty("--share", String(count / marked));
      return [make("span", "", title), make("b", "", grouped(count)), make("span", "", bar)];
    });
    /** @type {(title: string, className: string, content: HTMLElement[]) => HTMLElement[]} */
    const part = (title, className, content) =>
      content.length ? [make("h3", "", title), make("div", className, ...content)] : [];
    const lines = (/** @type {string[]} */ texts, tone = "") => texts.map((text) => make("p", tone, text));
    result.replaceChildren(
      ...lines(warning ? [warning] : [], "error"),
      make(
        "p",
        "",
        make("strong", "", headline),
        " ",
        button(`Download ${file.name} again`, "link", () => download(file)),
      ),
      ...part("The commonest mistakes, by the number of learners", "mistake-bars", bars),
      ...part("Not scored", "", lines(flagged, "finding wrong")),
      ...lines(notices, "soft"),
    );
  }

  /** @param {File} file */
  async function mark(file) {
    latest += 1;
    const mine = latest;
    /** @type {(tone: string, text: string) => void} */
    const say = (tone, text) => {
      if (mine === latest) result.replaceChildren(make("p", tone, text));
    };
    say("soft", `Marking ${file.name}…`);
    try {
      const marked = await source.ask({ type: "mark", sheets: await chosenSet() }, file);
      if (!marked) return say("soft", "The marking was cancelled.");
      const written = new File([marked.text], `${file.name.replace(/\.\w+$/, "")}-marked.csv`, { type: "text/csv" });
      download(written);
      if (mine === latest) show(marked.summary, written);
    } catch (error) {
      say("error", `${file.name}: ${/** @type {Error} */ (error).message}`);
    }
    result.scrollIntoView({ block: "nearest" });
  }

  find(root, "button").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) mark(picker.files[0]);
    picker.value = "";
  });
  return mark;
}
