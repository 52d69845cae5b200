// The menu that chooses the form of the worked arithmetic.
import { setView } from "../core/edits.js";
import { t } from "../core/messages.js";
import { placeOf } from "../core/places.js";
import { state, subscribe, when } from "../core/store.js";
import { byId, choice, set, setText } from "./dom.js";

const FORMS = ["reasons", "neuron", "matrix", "batch", "code"];
/** Only a digit has its reasons told. */
const DIGIT_PIXELS = 28 * 28;

export function startForms() {
  const forms = choice("work", FORMS, (work) => {
    // Choosing it again goes back to what the step itself shows.
    setView({ work: work === state.doc.view.work ? placeOf(state.doc).step.view.work : work });
  });
  byId("forms").append(forms.element);
  const train = /** @type {HTMLElement} */ (byId("works").querySelector("[data-action=train]"));

  /** @param {string} form @param {boolean} offered */
  const offer = (form, offered) =>
    set(forms.element.children[FORMS.indexOf(form)], { hidden: offered ? null : "" });

  /** @type {Draw} */
  const draw = ({ doc: { view, lesson, x, tools }, tabs }) => {
    offer("reasons", x.length === DIGIT_PIXELS);
    offer("batch", /matrix|batch/.test(view.work) || tools?.batch?.rows?.length > 0);
    forms.show(view.work);
    setText(byId("form"), t(FORMS.includes(view.work) ? `work.${view.work}` : "work"));
    set(byId("working"), { "data-showing": view.work });
    train.hidden = lesson !== "sandbox" || !tabs.some((tab) => tab.id === "learning");
  };
  subscribe(
    when((s) => [s.doc.view.work, s.doc.lesson, s.doc.x.length, s.doc.tools, s.tabs], draw),
  );
}
