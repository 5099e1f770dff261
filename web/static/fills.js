// A part of a form that the server fills in from the rest: `data-fill` names its panel. It is filled when it comes into
// sight, and again when a control changes: any, or those that `data-on` names. A form that is `data-asks` only does that.

import { ask, latest, valuesOf } from "./asking.js";
import { byId, onTap, paintAnswer } from "./page.js";

const fillers = new WeakMap();

function fill(place) {
  if (place.closest("details:not([open])")) return;
  if (!fillers.has(place)) {
    const question = () => (place.isConnected ? ask(place.dataset.fill, { ...valuesOf(place.closest("form")), about: [place.dataset.about ?? ""] }) : {});
    const use = (answer) => {
      place.ariaBusy = place.inert = false;
      paintAnswer(place, answer);
    };
    fillers.set(place, latest(question, use));
  }
  place.ariaBusy = true;
  // What a form that only asks has shown was made for other choices, and may hold secrets: it must not be copied.
  place.inert = place.closest("form").matches("[data-asks]");
  fillers.get(place)();
}

export const fillIn = (part) => part.querySelectorAll("[data-fill]:not([data-on])").forEach(fill);

document.addEventListener("toggle", ({ target }) => fillIn(target), true);

document.addEventListener("input", ({ target }) => {
  for (const place of target.form?.querySelectorAll("[data-fill]") ?? []) {
    if (place.dataset.on?.split(" ").includes(target.name) ?? true) fill(place);
  }
});

document.addEventListener(
  "submit",
  (event) => {
    if (!event.target.matches("[data-asks]")) return;
    event.preventDefault();
    event.stopPropagation();
    event.target.querySelectorAll("[data-fill]").forEach(fill);
  },
  true,
);

// A page that came over the network unencrypted has no navigator.clipboard.
onTap("copies", async (button, id) => {
  byId(id).select();
  const copied = await navigator.clipboard?.writeText(byId(id).value).then(() => true, () => false);
  button.textContent = copied || document.execCommand("copy") ? "Copied" : "Selected: copy it by hand";
});
