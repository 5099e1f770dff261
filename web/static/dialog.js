// The dialog, and the place for a question or a preview: under what the dialog has open, or else in the pane.

import { fillIn } from "./fills.js";
import { byId, present } from "./page.js";

export const [dialog, opened, asked] = ["dialog", "opened", "asked"].map(byId);

export const questionShown = () => asked.querySelector("[data-question]")?.dataset.question;

export function open(html) {
  if (!dialog.open) dialog.showModal();
  present(opened, html);
  dialog.scrollTop = 0;
  fillIn(opened);
}

// A preview is wide, so it always has the dialog.
export function put(html, isPreview = false) {
  if (isPreview && !dialog.open) dialog.showModal();
  if (dialog.open) dialog.append(asked);
  else byId("move").after(asked);
  present(asked, html);
}

export function close() {
  opened.replaceChildren();
  if (dialog.contains(asked)) asked.replaceChildren();
  dialog.close();
}

// The form that a preview or a question came from stays as it was typed.
export function withdraw() {
  asked.replaceChildren();
  if (!opened.children.length) close();
}
