// A double tap is one tap. The server refuses a second write from the same head, but on a quick line the first is
// done, and the head has moved, before the finger comes down again.

const DOUBLE = 400;
const sent = new WeakMap();
let click;

document.addEventListener("click", (event) => (click = event), true);

// The second tap lands on a cover, whatever the first has put under the finger.
function cover({ clientX, clientY }) {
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
  }, DOUBLE);
}

export function isRepeat(form, submitter) {
  const now = performance.now();
  const last = sent.get(form);
  const byPointer = click?.detail > 0 && submitter?.contains(click.target) && now - click.timeStamp < DOUBLE;
  if (byPointer) cover(click);
  // A form that has been typed in since is a new request, however soon it comes.
  if (!byPointer && last?.submitter === submitter && now - last.at < DOUBLE) return true;
  sent.set(form, { submitter, at: now });
  return false;
}

document.addEventListener("input", ({ target }) => target.form && sent.delete(target.form));
