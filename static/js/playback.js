/** @import { App } from "./types.js" */
import { findAll } from "./lib/dom.js";
import { mountFlights } from "./views/flights.js";
import { mountFormulas } from "./views/formulas.js";
import { mountKeys } from "./views/keys.js";
import { mountMetrics } from "./views/metrics.js";
import { mountNotices } from "./views/notices.js";
import { mountPairs } from "./views/pairs.js";
import { mountPassage } from "./views/passage.js";
import { mountPoll } from "./views/poll.js";
import { mountPresent } from "./views/present.js";
import { mountSpotlight } from "./views/spotlight.js";
import { mountStory } from "./views/story.js";
import { mountTabs } from "./views/tabs.js";
import { mountTimeline } from "./views/timeline.js";
import { mountTransport } from "./views/transport.js";
import { mountVocabulary } from "./views/vocabulary.js";
import { mountWordTools } from "./views/word-tools.js";
import { mountWords } from "./views/words.js";

/**
 * The views that work on any source of frames.
 * @param {App} app
 */
export function mountPlayback(app) {
  for (const part of findAll(document, "[data-needs]")) part.hidden ||= !app.source.can.has(String(part.dataset.needs));
  const chrome = [
    mountTabs,
    mountPresent,
    mountPoll,
    mountNotices,
    mountKeys,
    mountTransport,
    mountTimeline,
    mountMetrics,
    mountFormulas,
  ];
  const panels = [mountStory, mountWordTools, mountWords, mountPassage, mountPairs, mountVocabulary];
  // These two work on what the panels have drawn, so they come last.
  for (const mount of [...chrome, ...panels, mountFlights, mountSpotlight]) mount(app);
}
