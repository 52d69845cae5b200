// Keeps Python up with the document, and steps through the rows that it was given.
import { Asker, alike } from "../../core/asker.js";
import { boot } from "../../core/boot.js";
import { call, callWithNetwork } from "../../core/calls.js";
import { edit } from "../../core/edits.js";
import { t } from "../../core/messages.js";
import { isAnswered } from "../../core/stages.js";
import { state, subscribe } from "../../core/store.js";
import { byId, html, set, setText } from "../../ui/dom.js";

/** @typedef {{label?: string, answer?: string}} Verdict */
/** @typedef {NonNullable<import("./shown.js").Opening["rows"]>} Rows */

/** @param {Verdict} verdict @param {boolean} answered */
function inWords({ label, answer }, answered) {
  if (label === undefined) return "";
  if (answer === undefined || !answered) return t("shown.label", { label });
  return t(answer === label ? "shown.right" : "shown.wrong", { label, answer });
}

/** @param {Rows} rows */
function stepper({ count, at, x }) {
  const asker = new Asker();
  let wanted = at;
  let here = { index: at, x };

  /** @param {number} index */
  function goTo(index) {
    wanted = ((index % count) + count) % count;
    field.value = `${wanted}`;
    if (wanted !== here.index) setText(said, "");
    asker.ask([wanted], async () => {
      const asked = wanted;
      const { x } = await call("opening/row", { index: asked });
      here = { index: asked, x };
      // A press that came meanwhile is asked for once this has ended.
      if (asked !== wanted) setTimeout(goTo, 0, wanted);
      else if (x.length === state.doc.x.length)
        edit({ x, standIn: x.map(() => 0) }, { gesture: goTo });
    });
  }

  const field = html("input", {
    type: "number",
    name: "row",
    value: at,
    min: 0,
    max: count - 1,
    "data-label": "shown.row",
    onchange: () => {
      const typed = Math.round(field.valueAsNumber);
      goTo(Number.isNaN(typed) ? wanted : Math.max(-count, Math.min(typed, count - 1)));
    },
  });
  field.style.width = `${`${count}`.length + 2}ch`;
  const [before, after] = ["previous", "next"].map((name, i) => {
    const onclick = () => goTo(wanted + (i ? 1 : -1));
    const about = { type: "button", name: `${name}-row`, "data-label": `shown.${name}`, onclick };
    return html("button", about, i ? "›" : "‹");
  });
  const said = html("span", { role: "status" });
  const index = html("span", { class: "index" }, "X[", field, "]");
  const element = html("div", { id: "rows" }, before, index, after, said);
  byId("lessons").before(element);

  return {
    /** @param {number[]} x Is the row until she changes it. */
    rowOf: (x) => (alike(here.x, x) ? here.index : undefined),
    /** @param {string} words @param {boolean} onRow */
    say(words, onRow) {
      // The field may have gone on to a row that has not come yet.
      setText(said, wanted !== here.index ? "" : onRow ? words : t("shown.changed"));
      set(element, { "data-changed": !onRow || null });
    },
  };
}

/** @param {Rows} [rows] */
export function startKeeping(rows) {
  const steps = rows && stepper(rows);
  const asker = new Asker({ forResults: Boolean(rows) });
  /** @type {{about: unknown[], verdict: Verdict}} */
  let kept = { about: [], verdict: {} };
  subscribe((now) => {
    const { doc } = now.shown;
    if (doc.lesson !== boot.lesson.id) return;
    const { network, x } = doc;
    const row = steps?.rowOf(x);
    const about = [network, x, row];
    if (!alike(about, kept.about))
      asker.ask(about, async () => {
        kept = { about, verdict: await callWithNetwork("opening/keep", { network, x, row }) };
      });
    const words = kept.about[2] === row ? inWords(kept.verdict, isAnswered(now)) : "";
    steps?.say(words, row !== undefined);
  });
}
