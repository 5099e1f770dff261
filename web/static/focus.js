// A control that is redrawn or disabled while it has the focus hands it on, so that the keyboard never starts again
// from the top of the page.

const CONTROLS = "input:not([type=hidden]), select, textarea, button, summary, a[href], #result";
let held = []; // The control that had the focus on the page, then any that has it in a dialog.

const likeness = (control) => control.id || [control.tagName, control.name, control.value, control.textContent].join();
const usable = (control) => !control.disabled && !control.closest("[inert]") && control.getClientRects().length > 0;

function heir({ control, ancestors }) {
  if (usable(control)) return control;
  for (const ancestor of ancestors) {
    const controls = [...ancestor.querySelectorAll(CONTROLS)].filter(usable);
    if (controls.length) return controls.find((other) => likeness(other) === likeness(control)) ?? controls[0];
  }
}

function restore() {
  const focused = document.activeElement;
  if (!held.length || (focused !== document.body && usable(focused))) return;
  const last = document.querySelector("dialog[open]") ? held.at(-1) : held[0];
  if (last) heir(last)?.focus({ preventScroll: true });
}

document.addEventListener("focusin", (event) => {
  const [control, ...above] = event.composedPath();
  held[control.closest("dialog") ? 1 : 0] = { control, ancestors: above.filter((node) => node instanceof Element) };
});

// A tap on no control means to leave the last one.
document.addEventListener("pointerdown", ({ target }) => target.closest(`dialog, .cover`) || (held = []), true);

new MutationObserver(restore).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["disabled", "inert", "open", "hidden"],
});
