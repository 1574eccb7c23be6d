/** @import { App } from "../../core/app.js" */
/** @import { Encoding } from "../../core/types.js" */

import { setting } from "../../storage/settings.js";
import { codeOf } from "../../transport/client.js";
import { find, findAll } from "../../ui/dom.js";
import { mountEncodeFigures } from "./figures.js";
import { Stepper } from "./stepper.js";
import { mountEncodedText } from "./text.js";
import { mountTokenizers } from "./tokenizers.js";
import { mountPickedWord } from "./word.js";

const EVERY_MERGE = 1e9;
const LONGEST_IN_ADDRESS = 2000;
const MODEL_SAMPLE = "Tokenizers split unhappiness, but not happiness 🙂";
/** A text too long for the address survives a reload in the tab's own storage. */
const longText = setting("sessionStorage", "bpelab.text.1");

/**
 * The view's root elements. They lie apart, because the page's layout puts other features between them.
 * @typedef {Record<"story" | "text" | "word" | "rules" | "metrics" | "modelAbout", HTMLElement>} EncodeParts
 */

/**
 * The Encode view. It asks the server to encode the text whenever the text, the tokenizer or the position changes.
 * @param {App} app
 * @param {EncodeParts} parts
 */
export function mountEncode(app, parts) {
  const { store, source } = app;
  const box = find(parts.text, "#text", HTMLTextAreaElement);
  const tokenizers = mountTokenizers(app, parts.text);
  const phaseSeconds = () => app.mergeSeconds() / 2;
  const stepper = new Stepper(moved, phaseSeconds);
  let offset = 0;
  let asked = "";

  const isShown = () => store.state.page.view === "encode";
  /** The word being followed, and a base symbol in it. */
  function pick() {
    const [, word, symbol] = /^(\d{1,6})\.(\d{1,7})$/.exec(store.state.page.word ?? "") ?? [];
    return word ? /** @type {[number, number]} */ ([Number(word), Number(symbol)]) : null;
  }
  const model = () => store.state.page.model ?? "";

  function showTransport() {
    const { position, allMerges, running, changesAt } = stepper;
    const step = Math.min(position.merges, allMerges);
    const state = {
      running,
      atStart: !step && !position.finding,
      atEnd: false,
      merges: allMerges,
      step,
      marks: changesAt,
    };
    store.set({
      transport: isShown() ? { ...state, now: step + Number(position.finding), labels: [], choices: [] } : null,
    });
  }

  function moved() {
    const { merges } = stepper.position;
    store.setPage({ k: model() && merges >= stepper.allMerges ? "" : String(merges) });
    showTransport();
    refresh();
  }

  /** Asks for an encoding, and first sends the tokenizer file again if the engine has lost it. @type {typeof source.ask} */
  const encode = (...request) =>
    source.ask(...request).catch(async (error) => {
      if (codeOf(error) !== "missing-file") throw error;
      await tokenizers.sendAgain();
      return source.ask(...request);
    });

  async function refresh(force = false) {
    const { summary } = store.state;
    if (!isShown() || !summary) return;
    const query = /** @type {const} */ ({ type: "encode", model: model(), ...stepper.position, offset, pick: pick() });
    const tokenizer = model() || summary;
    const asking = JSON.stringify([query, box.value, model() || summary.link]);
    if (asking === asked && !force) return;
    asked = asking;
    try {
      const answer = await encode(query, new Blob([box.value]), (progress) => {
        if (query.model !== model()) return;
        tokenizers.showProgress(progress);
        if (store.state.encoding?.tokenizer !== tokenizer) store.set({ encoding: null });
      });
      if (answer && query.model === model()) show({ ...answer, tokenizer });
    } catch (error) {
      if (query.model !== model()) return;
      const isLoaded = store.state.encoding?.tokenizer === tokenizer;
      tokenizers.showError(/** @type {Error} */ (error).message, isLoaded || !model() ? null : () => refresh(true));
      if (!isLoaded) store.set({ encoding: null });
    }
  }

  /** @param {Encoding} encoding */
  function show(encoding) {
    tokenizers.showError("");
    stepper.allMerges = encoding.all_merges;
    stepper.changesAt = encoding.picked?.times ?? [];
    stepper.position.merges = Math.min(stepper.position.merges, stepper.allMerges);
    store.set({ encoding });
    showTransport();
  }

  /** Takes the text and the position from the address. */
  function follow() {
    const { page, frame, summary } = store.state;
    app.viewPlayer = isShown() ? stepper : null;
    if (!isShown()) stepper.stop();
    else if (frame && summary) {
      if (!model()) stepper.allMerges = summary.merges;
      // Without `k`, a model uses all its merges, and the trained tokenizer uses those that Train shows.
      const wanted = Math.trunc(Math.abs(Number(page.k ?? (model() ? EVERY_MERGE : frame.step)))) || 0;
      const merges = Math.min(wanted, model() ? stepper.allMerges || EVERY_MERGE : summary.merges);
      if (merges !== stepper.position.merges) stepper.position = { merges, finding: false };
      // The transport here cannot pause the run.
      if (frame.running) app.sendCommand({ type: "play", action: "pause" });
      // A file may hold a toy tokenizer, which would not know the letters of a real model's sample.
      const sample = model() && !model().startsWith("file:") ? MODEL_SAMPLE : summary.sample;
      const text = page.text ?? (page.long ? longText.get() : null) ?? sample;
      if (document.activeElement !== box && text !== box.value) {
        box.value = text;
      }
    }
    showTransport();
    refresh();
  }

  box.addEventListener("input", () => {
    // The address drops an empty value, and the sample would then come back.
    const isLong = !box.value || box.value.length > LONGEST_IN_ADDRESS;
    if (isLong) longText.set(box.value);
    store.setPage({ text: isLong ? "" : box.value, long: isLong ? "1" : "" });
    store.setPage({ word: "" });
    offset = 0;
    refresh();
  });
  for (const button of /** @type {HTMLButtonElement[]} */ (findAll(parts.text, ".pages button"))) {
    button.addEventListener("click", () => {
      const { encoding } = store.state;
      if (encoding) offset = Math.max(0, encoding.offset + Number(button.value) * encoding.page);
      refresh();
    });
  }
  store.watch(["page", "frame"], (state, before) => {
    if (state.page.model !== before.page.model) {
      stepper.stop();
      Object.assign(stepper, { allMerges: 0, changesAt: [] });
    }
    follow();
  });
  mountEncodedText(app, parts.text, (word, symbol) => {
    stepper.stop();
    stepper.position.finding = false;
    store.setPage({ word: `${word}.${symbol}` });
    refresh();
  });
  app.dropTargets.set("encode", tokenizers.open);
  mountPickedWord(app, parts, phaseSeconds);
  mountEncodeFigures(app, parts, tokenizers.title);
}
