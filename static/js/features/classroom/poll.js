/** @import { App } from "../../core/app.js" */
/** @import { Question, TokenStyles } from "../../core/protocol.js" */

import { randomName } from "../../storage/settings.js";
import { chips, glyphText } from "../../ui/chips.js";
import { find, make, setAttribute, setText, syncChildren } from "../../ui/dom.js";

/**
 * @param {NonNullable<Question["tallies"]>} tallies
 * @param {TokenStyles} styles
 * @param {string} own The pair that this device voted for.
 */
function tallyTable(tallies, styles, own) {
  const rows = tallies.map(({ pair, count, votes, share, note }) => {
    const bar = make("span", "bar");
    bar.style.setProperty("--share", String(share));
    const said = make("small", "", pair.join(" ") === own ? `${note} (your vote)` : note);
    const cells = [
      [chips(pair, styles)],
      [make("b", "", count)],
      [make("div", "votes", bar, make("b", "", String(votes))), said],
    ];
    return make("tr", "", ...cells.map((cell) => make("td", "", ...cell)));
  });
  for (const token of rows[0]?.querySelectorAll(".tok") ?? []) token.classList.add("won");
  const header = make("tr", "", ...["Pair", "Count", "Votes"].map((title) => make("th", "", title)));
  return make("table", "tallies", make("thead", "", header), make("tbody", "", ...rows));
}

/**
 * Ask the room: the candidates in place of the chart, and after the next click the votes.
 * @param {App} app
 * @param {HTMLElement} panel
 * @param {HTMLElement} ask The button that asks and reveals.
 */
export function mountPoll({ store, source, sendCommand, fail, keys, flags, setFlag }, panel, ask) {
  const candidates = find(panel, ".candidates");
  const results = find(panel, ".results");
  const canVote = source.can.has("vote");
  const isOpen = () => store.state.frame?.question?.tallies === null;

  function askOrReveal() {
    if (canVote || flags.view !== "train") return;
    sendCommand(isOpen() ? { type: "play", action: "next" } : { type: "ask", name: randomName(4) });
  }
  ask.addEventListener("click", askOrReveal);
  keys.set("a", askOrReveal);

  store.watch(["frame", "hosting", "vote"], ({ frame, hosting, vote }) => {
    const question = frame?.question;
    setText(ask, isOpen() ? "Reveal" : "Ask the room");
    setFlag("poll", Boolean(question && question.tallies?.length !== 0));
    if (!frame || !question) return;
    const { styles } = frame;
    const own = vote?.question === question.name ? vote.pair.join(" ") : "";
    const answered = hosting ? `${hosting.answered} of ${Math.max(hosting.followers, hosting.answered)} answered` : "";
    const toVoter = question.tallies ? "" : own ? "Vote sent. You can change it." : "Tap one";
    setText(find(panel, "h2"), question.tallies ? "How the room voted" : "Which pair wins?");
    setText(find(panel, ".status"), canVote ? toVoter : answered);
    candidates.hidden = Boolean(question.tallies);
    results.replaceChildren(question.tallies ? tallyTable(question.tallies, styles, own) : "");
    syncChildren(
      candidates,
      question.candidates,
      (pair) => `${question.name} ${frame.merge} ${pair}`,
      (pair) => {
        const candidate = make(canVote ? "button" : "span", "", chips(pair, styles));
        if (!canVote) return candidate;
        candidate.ariaLabel = pair.map((id) => glyphText(styles[id][1])).join(" + ");
        candidate.addEventListener("click", () =>
          source.ask({ type: "vote", question: question.name, pair }).catch(fail),
        );
        return candidate;
      },
      (candidate, pair) => canVote && setAttribute(candidate, "aria-pressed", String(pair.join(" ") === own)),
    );
  });
}
