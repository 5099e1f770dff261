// What every script does to the page.

export const byId = (id) => document.getElementById(id);

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export function parsed(html) {
  return element("template", { innerHTML: html }).content;
}

const painted = new WeakMap();
const THE_USERS = ["value", "checked", "selected", "open"];
const callbacks = {
  beforeAttributeUpdated: (name, node) => !THE_USERS.includes(name) || !node.matches("details, option, input:not([type=hidden])"),
};

// What has not changed is left alone, with its focus, and so is whatever has been typed, ticked or unfolded.
export function paint(place, html) {
  if (painted.get(place) !== html) Idiomorph.morph(place, [...parsed(html).childNodes], { morphStyle: "innerHTML", callbacks });
  painted.set(place, html);
}

// A panel's answer, or why there is none.
export const paintAnswer = (place, { html, message }) => paint(place, html ?? element("p", { className: "warning", textContent: message }).outerHTML);

// Calls `use` with each button that is tapped and has this data-NAME, and that attribute's value.
export function onTap(name, use) {
  document.addEventListener("click", (event) => {
    const button = event.target.closest(`[data-${name}]`);
    if (button) use(button, button.getAttribute(`data-${name}`), event);
  });
}

// Puts a new form in a place, with the focus where it is wanted and in sight.
export function present(place, html) {
  place.innerHTML = html;
  const wanted = place.querySelector("[autofocus]") ?? place.querySelector("select, input:not([type=hidden]), [tabindex]");
  wanted?.focus({ preventScroll: true });
  for (const each of [place, wanted]) each?.scrollIntoView({ block: "nearest" });
}
