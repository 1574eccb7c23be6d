/** @import { App } from "../../core/app.js" */
import { find, setText } from "../../ui/dom.js";

/**
 * The notice that a corpus did not open, which stays until it does or the user moves on.
 * @param {App} app
 * @param {HTMLElement} notice
 */
export function mountUnopened({ store }, notice) {
  find(notice, "button").addEventListener("click", () => store.state.unopened?.retry());
  store.watch(["unopened"], ({ unopened }) => {
    notice.hidden = !unopened;
    setText(find(notice, "p"), unopened?.text ?? "");
  });
}
