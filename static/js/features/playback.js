/** @import { App } from "../core/types.js" */
import { findAll } from "../ui/dom.js";
import { mountPoll } from "./classroom/poll.js";
import { mountKeys } from "./shell/keys.js";
import { mountNotices } from "./shell/notices.js";
import { mountPresent } from "./shell/present.js";
import { mountTabs } from "./shell/tabs.js";
import { mountTimeline } from "./shell/timeline.js";
import { mountTransport } from "./shell/transport.js";
import { mountFlights } from "./train/flights.js";
import { mountFormulas } from "./train/formulas.js";
import { mountMetrics } from "./train/metrics.js";
import { mountPairs } from "./train/pairs.js";
import { mountPassage } from "./train/passage.js";
import { mountSpotlight } from "./train/spotlight.js";
import { mountStory } from "./train/story.js";
import { mountVocabulary } from "./train/vocabulary.js";
import { mountWordTools } from "./train/word-tools.js";
import { mountWords } from "./train/words.js";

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
