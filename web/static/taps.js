// A double tap is one tap. What may well be wanted several times running, such as Undo, is marked data-repeats, and
// there only the quickest taps count as one.

const DOUBLE = 400;
const QUICK_DOUBLE = 200;
const sent = new WeakMap();
let click;
let enteredAt = -Infinity;

const delayIn = (form) => (form?.matches("[data-repeats]") ? QUICK_DOUBLE : DOUBLE);

document.addEventListener(
  "click",
  (event) => {
    click = event;
    // These buttons submit nothing, but vanish from under the finger.
    if (event.detail && event.target.closest(".alert button, [data-withdraws], [data-closes], [data-move], [data-unpicks], [data-acts], [data-row]")) cover(event);
  },
  true,
);

// A second Enter goes to whatever the first has given the focus: the next question, or a blank form.
document.addEventListener(
  "keydown",
  (event) => {
    const again = event.repeat || performance.now() - enteredAt < delayIn(event.target.form);
    if (event.key === "Enter" && again) event.preventDefault();
    else enteredAt = event.key === "Enter" ? performance.now() : -Infinity;
  },
  true,
);

// The second tap lands on a cover, whatever the first has put under the finger.
export function cover({ clientX, clientY }, delay = DOUBLE) {
  const patch = document.createElement("div");
  patch.className = "cover";
  Object.assign(patch.style, { left: `${clientX}px`, top: `${clientY}px` });
  patch.addEventListener("mousedown", (event) => event.preventDefault());
  // An open dialog lies over all but its own children.
  const lay = () => (document.querySelector("dialog[open]") ?? document.body).append(patch);
  const dialogs = new MutationObserver(lay);
  dialogs.observe(document.body, { subtree: true, attributeFilter: ["open"] });
  lay();
  setTimeout(() => {
    dialogs.disconnect();
    patch.remove();
  }, delay);
}

export function isRepeat(form, submitter) {
  const now = performance.now();
  const delay = delayIn(form);
  const last = sent.get(form);
  const byPointer = click?.detail > 0 && submitter?.contains(click.target) && now - click.timeStamp < DOUBLE;
  if (byPointer) cover(click, delay);
  // A form that has been typed in since is a new request, however soon it comes.
  if (!byPointer && last?.submitter === submitter && now - last.at < delay) return true;
  sent.set(form, { submitter, at: now });
  return false;
}

document.addEventListener("input", ({ target }) => {
  enteredAt = -Infinity;
  sent.delete(target.form);
});
