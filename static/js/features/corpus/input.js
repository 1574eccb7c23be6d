/** @import { App } from "../../core/app.js" */
/** @import { Summary } from "../../core/protocol.js" */
/** @import { State } from "../../core/store.js" */
/** @import { CorpusFormat } from "../../core/types.js" */
import { randomName } from "../../storage/settings.js";
import { button } from "../../ui/dom.js";

const READINGS = { counts: "a table of counts", list: "a list of words", text: "running text" };

/**
 * Sends typed text or a file as the corpus, and keeps it so that it can be read again in another format.
 * @param {App} app
 * @param {NonNullable<State["corpusInput"]>} corpusInput
 */
export async function sendCorpus({ source, store }, corpusInput) {
  const { name, format, blob, visit = randomName(8) } = corpusInput;
  const done = await source.send({ type: "text", name, format }, blob, visit);
  if (done && store.state.visit?.id === visit) store.set({ corpusInput: { ...corpusInput, visit } });
  return done;
}

/** A sentence that says how the corpus was read. @param {Summary} summary */
export function readingOf(summary) {
  return `Read as ${READINGS[summary.read_as]}.`;
}

/**
 * A button that reads the corpus again: as counts if it was read as text, and else as text.
 * @param {Summary} summary
 * @param {(format: CorpusFormat) => void} reread
 */
export function otherReading(summary, reread) {
  const format = summary.read_as === "text" ? "counts" : "text";
  return button(`Read as ${format} instead`, "link", () => reread(format));
}
