/** @import { App } from "../../core/app.js" */
import { randomName, setting } from "../../storage/settings.js";
import { debounce } from "../../ui/dom.js";
import { packText, unpackText } from "./packing.js";

const LONGEST_PLAIN = 2000;
const TYPING_MS = 300;
const NOT_HELD = "This link’s text did not travel in it, and this tab does not hold it. Paste the text here.";
const DAMAGED = "This link’s text is damaged. It may have been cut short when it was copied.";
const TOO_LONG = "This link’s text is longer than a link may hold. Paste the text here.";
const keptText = setting("sessionStorage", "bpelab.text.1");
/** The value of `long` that means the kept text. Without one it is "1", as in the oldest addresses. */
const keptName = setting("sessionStorage", "bpelab.text-name.1");

/**
 * Keeps the Text box and the address in step. A short text is there as `text`, and a longer one as `packed-text`.
 * Until it is packed, or if it is too long for that, `long` names it in the tab's own storage.
 * @param {App} app
 * @param {HTMLTextAreaElement} box
 * @param {() => void} changed
 */
export function mountTextBox({ store, pendingEdits, track }, box, changed) {
  /** What the box was last filled from, or written to. */
  let origin = "";
  let isUnpacking = false;
  let fault = "";

  function originInAddress() {
    const { page } = store.state;
    const key = ["text", "packed-text", "long"].find((name) => page[name]);
    return key && `${key}=${page[key]}`;
  }

  /** @param {Record<string, string>} keys */
  function write(keys) {
    store.setPage({ text: "", "packed-text": "", long: "", ...keys });
    origin = originInAddress() ?? "";
  }

  async function pack() {
    const [text, from] = [box.value, origin];
    if (!store.state.page.long || fault) return;
    const packed = await packText(text);
    if (packed && text === box.value && from === originInAddress()) write({ "packed-text": packed });
  }

  /** @param {string} text */
  function fill(text, why = "") {
    [box.value, fault, isUnpacking] = [text, why, false];
  }

  /** @param {string} packed */
  async function unpack(packed) {
    const from = origin;
    isUnpacking = true;
    const outcome = await unpackText(packed).catch((error) => error);
    if (from !== origin) return;
    if (typeof outcome === "string") fill(outcome);
    else fill("", outcome instanceof RangeError ? TOO_LONG : DAMAGED);
    changed();
  }

  const packing = debounce(TYPING_MS, () => track(pack()));
  pendingEdits.push(packing.flush);
  box.addEventListener("input", () => {
    [fault, isUnpacking] = ["", false];
    const text = box.value;
    const fromTheTop = { word: "", "first-token": "" };
    // The address drops an empty value, and the sample would then come back.
    if (text && text.length <= LONGEST_PLAIN && String(new URLSearchParams({ text })).length <= LONGEST_PLAIN) {
      write({ text, ...fromTheTop });
    } else {
      const name = randomName(4);
      keptText.set(text);
      keptName.set(name);
      write({ long: name, ...fromTheTop });
      packing.call();
    }
    changed();
  });

  return {
    isUnpacking: () => isUnpacking,
    /** Why the address's text is not in the box. */
    fault: () => fault,
    /** Fills the box if the address names another text. @param {string} sample For an address that names none. */
    follow(sample) {
      const wanted = originInAddress() ?? `sample=${sample}`;
      if (wanted === origin) return;
      origin = wanted;
      const { text, long, "packed-text": packed } = store.state.page;
      if (text || !(packed || long)) fill(text || sample);
      else if (packed) unpack(packed);
      else {
        const kept = long === (keptName.get() ?? "1") ? keptText.get() : null;
        fill(kept ?? "", kept === null ? NOT_HELD : "");
        packing.call();
      }
    },
  };
}
