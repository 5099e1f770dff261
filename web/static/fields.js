// What any form's fields do: grow another box, explain themselves, tick a group, and show which is at fault.

import { onTap } from "./page.js";

// Once the last box of something that may repeat is filled, there is one more.
function grow(field) {
  const parts = [field, ...(field.nextElementSibling?.matches(".rank") ? [field.nextElementSibling] : [])];
  const count = Number(field.id.match(/(\d+)-field$/)[1]) + 1;
  const next = (id) => id.replace(/\d+(?=(-rank)?(-field)?$)/, count);
  const copies = parts.map((part) => part.cloneNode(true));
  for (const copy of copies) {
    copy.querySelectorAll(".help, datalist").forEach((once) => once.remove());
    const [label, control] = copy.children;
    copy.id = next(copy.id);
    label.htmlFor = control.id = next(control.id);
    control.value = "";
    control.required = false;
    if (control.ariaLabel) control.ariaLabel = `${field.dataset.more} ${count} rank`;
    else label.textContent = `${field.dataset.more} ${count}`;
  }
  delete field.dataset.more;
  parts.at(-1).after(...copies);
}

document.addEventListener(
  "input",
  ({ target }) => {
    target.removeAttribute("aria-invalid");
    if (target.value && target.parentElement.matches("[data-more]")) grow(target.parentElement);
  },
  true,
);

onTap("explains", (button) => (button.ariaPressed = button.ariaPressed !== "true"));

// Leads to the control that a refusal names: a word's, a key's or a die's. In a question, it is the die.
export function blame(form, field) {
  const named = [field, `key.${field}`, `other.${field}`, `die.${field}`, "face"].filter(Boolean);
  const controls = [...form.elements].filter((control) => named.includes(control.name) && control.type !== "hidden");
  const control = controls.find((each) => (each.type === "checkbox" ? each.checked : each.value)) ?? controls[0];
  if (!control) return;
  control.setAttribute("aria-invalid", "true");
  control.closest("details")?.setAttribute("open", "");
  control.focus();
  if (control.name === "face") control.select();
}

// A second tap takes the group off again.
onTap("ticks", (button, names) => {
  const boxes = [...button.closest("fieldset").querySelectorAll("input")].filter((box) => JSON.parse(names).includes(box.value));
  const on = !boxes.every((box) => box.checked);
  boxes.forEach((box) => (box.checked = on));
  boxes[0]?.dispatchEvent(new Event("input", { bubbles: true }));
});
