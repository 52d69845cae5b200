// A button for each exercise of the set that is up.

import { t } from "../../core/messages.js";
import { when } from "../../core/store.js";
import { html, set } from "../../ui/dom.js";
import { practiceOf } from "./sets.js";

/** @param {import("./session.js").Session} session @param {(number: number) => void} choose */
export function exerciseChips(session, choose) {
  const element = html("div", {
    class: "choice numbers",
    role: "group",
    "data-label": "practice.exercises",
  });
  const exercisesIn = (/** @type {State} */ s) => session.exercisesAt(practiceOf(s.shown.doc));
  const build = when(
    // Leaving the number's field brings a new set, and a chip replaced under the press would miss it.
    (s) => [s.language, ...(exercisesIn(s) ?? []).map(({ gate }) => gate)],
    (s) => {
      const chips = (exercisesIn(s) ?? []).map(({ gate }, i) => {
        const onclick = (/** @type {MouseEvent} */ event) => {
          if (event.detail && matchMedia("(pointer: fine)").matches) session.focusAnswer();
          choose(i + 1);
        };
        const name = gate?.toUpperCase();
        const title = t("practice.exercise", { number: i + 1 }) + (name ? `: ${name}` : "");
        const attributes = { type: "button", title, "aria-label": title, onclick };
        return html("button", attributes, name ?? `${i + 1}`);
      });
      element.replaceChildren(...chips);
    },
  );

  /** @type {Draw} */
  function draw(state) {
    build(state);
    const { exercise } = practiceOf(state.shown.doc) ?? {};
    for (const [i, chip] of [...element.children].entries())
      set(chip, { "aria-pressed": i + 1 === exercise });
  }
  return { element, draw };
}
