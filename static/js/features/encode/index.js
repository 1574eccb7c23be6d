/** @import { App } from "../../core/app.js" */
/** @import { Encoding } from "./types.js" */

import { setting } from "../../storage/settings.js";
import { find, findAll } from "../../ui/dom.js";
import { mountEncodeFigures } from "./figures.js";
import { Stepper } from "./stepper.js";
import { mountEncodedText } from "./text.js";
import { mountTokenizers } from "./tokenizers.js";
import { mountPickedWord } from "./word.js";

const POLL_MS = 120;
const LONGEST_IN_ADDRESS = 2000;
const MODEL_SAMPLE = "Tokenizers split unhappiness, but not happiness 🙂";
/** A text too long for the address survives a reload in the tab's own storage. */
const longText = setting("sessionStorage", "bpelab.text.1");

/**
 * The view's root elements. They lie apart, because the page's layout puts other features between them.
 * @typedef {Record<"story" | "text" | "word" | "rules" | "metrics" | "modelAbout", HTMLElement>} EncodeParts
 */

/**
 * The Encode view's state: what is asked of the server, and when.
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
  let seeks = 0;
  let poll = 0;

  const isShown = () => store.state.page.view === "encode";
  /** The word being followed, and a base symbol in it. */
  const pick = () =>
    /^(\d{1,6})\.(\d{1,7})$/
      .exec(store.state.page.word ?? "")
      ?.slice(1)
      .map(Number) ?? null;
  const model = () => store.state.page.model ?? "";

  function showTransport() {
    const { spot, all, running, times } = stepper;
    const step = Math.min(spot.merges, all);
    const state = { running, atStart: !step && !spot.finding, atEnd: false, merges: all, step, marks: times };
    store.set({
      transport: isShown() ? { ...state, now: step + Number(spot.finding), labels: [], choices: [] } : null,
    });
  }

  function moved() {
    const { merges } = stepper.spot;
    if (model()) store.setPage({ k: merges < stepper.all ? String(merges) : "" });
    else if (merges !== store.state.frame?.step || seeks) {
      // The run's own timeline moves too, so that Train and Encode always show one step.
      seeks += 1;
      app.sendCommand({ type: "seek", step: merges }).then(() => {
        seeks -= 1;
      });
    }
    showTransport();
    refresh();
  }

  async function refresh(force = false) {
    const { summary } = store.state;
    if (!isShown() || !summary) return;
    const query = { type: "encode", model: model(), ...stepper.spot, offset, pick: pick() };
    const tokenizer = model() || summary;
    const asking = JSON.stringify([query, box.value, model() || summary.link]);
    if (asking === asked && !force) return;
    asked = asking;
    clearTimeout(poll);
    try {
      const answer = await source.ask(query, new Blob([box.value]));
      if (!answer || query.model !== model()) return;
      if (answer.type === "missing") await tokenizers.sendAgain().then(() => refresh(true));
      else if (answer.type === "progress") {
        tokenizers.showProgress(answer);
        store.set({ encoding: null });
        poll = setTimeout(refresh, POLL_MS, true);
      } else show({ ...answer, tokenizer });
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
    stepper.all = encoding.all_merges;
    stepper.times = encoding.picked?.times ?? [];
    stepper.spot.merges = Math.min(stepper.spot.merges, stepper.all);
    store.set({ encoding });
    showTransport();
  }

  /** Takes the text and the position from the address and the session. */
  function follow() {
    const { page, frame, summary } = store.state;
    app.viewPlayer = isShown() ? stepper : null;
    if (!isShown()) stepper.stop();
    else if (frame && summary) {
      const merges = model() ? Math.trunc(Math.abs(Number(page.k ?? 1e9))) || 0 : frame.step;
      const isElsewhere = Math.min(merges, stepper.all || merges) !== stepper.spot.merges;
      if (isElsewhere && (model() || !seeks)) stepper.spot = { merges: Math.min(merges, 1e9), finding: false };
      if (frame.running && !seeks) app.sendCommand({ type: "play", action: "pause" });
      // A file may well hold a toy tokenizer, which would know few letters of a real model's sample.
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
      Object.assign(stepper, { all: 0, times: [] });
    }
    follow();
  });
  mountEncodedText(app, parts.text, (word, symbol) => {
    stepper.stop();
    stepper.spot.finding = false;
    store.setPage({ word: `${word}.${symbol}` });
    refresh();
  });
  app.dropTargets.set("encode", tokenizers.open);
  mountPickedWord(app, parts, phaseSeconds);
  mountEncodeFigures(app, parts, tokenizers.title);
}
