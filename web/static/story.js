// The story, newest first. Whatever is written, undone or corrected, the reader keeps their place in it.

import { awaited } from "./live.js";
import { byId, paint, parsed } from "./page.js";

const [story, earlier, box, whole] = ["story", "earlier", "story-box", "whole-story"].map(byId);
let turn = 0;
let told; // The last frame.
let until; // Where the story on show ends, if before today.

const placeOf = (passage) => Number(passage?.dataset.place ?? -1);
// The GM's passages have their action's number, which a correction leaves alone.
const keyOf = (passage) => passage.querySelector("[data-number]")?.dataset.number ?? passage.dataset.place;
const topOf = (element) => element.getBoundingClientRect().top;

function inSight() {
  const { top, bottom } = box.getBoundingClientRect();
  const masthead = document.querySelector(".masthead").getBoundingClientRect();
  const [from, to] = [Math.max(top, masthead.bottom), Math.min(bottom, innerHeight)];
  return [...story.children].filter((passage) => passage.getBoundingClientRect().bottom > from && topOf(passage) < to);
}

async function passagesBefore(end, edition) {
  try {
    const page = await (await awaited(fetch(`earlier/${end}`))).json();
    return page.edition === edition ? [...parsed(page.story).children] : [];
  } catch {
    return [];
  }
}

// Someone who is at the newest passage stays with the newest. Anyone else keeps what they were reading where it was.
function holdingPlace(change) {
  const seen = inSight();
  const reading = seen.filter((passage) => passage.querySelector("[open]"));
  if (seen[0] !== story.firstElementChild) reading.push(...seen);
  const marks = reading.map((passage) => [passage, topOf(passage)]);
  change();
  earlier.hidden = placeOf(story.lastElementChild) <= 0;
  const [passage, top] = marks.find(([each]) => each.isConnected) ?? [];
  if (!passage) return;
  box.scrollBy(0, topOf(passage) - top);
  if (getComputedStyle(box).overflowY === "visible") scrollBy(0, topOf(passage) - top);
}

// A passage that is still there keeps its element, and so stays open or focused.
function retell(passages) {
  const old = new Map([...story.children].map((passage) => [keyOf(passage), passage]));
  const keys = new Set(passages.map(keyOf));
  old.forEach((passage, key) => keys.has(key) || passage.remove());
  passages.forEach((passage, index) => {
    const kept = old.get(keyOf(passage));
    if (kept) {
      kept.dataset.place = passage.dataset.place;
      kept.className = passage.className;
      paint(kept.querySelector(".told"), passage.querySelector(".told").innerHTML);
    }
    if (story.children[index] !== (kept ?? passage)) story.insertBefore(kept ?? passage, story.children[index] ?? null);
  });
}

// Within an edition passages are only added. A new one is fetched as far back as the reader is.
export async function showStory(frame) {
  const { edition } = (told = frame);
  const mine = ++turn;
  const passages = until === undefined ? [...parsed(frame.story).children] : await passagesBefore(until, edition);
  if (mine !== turn) return;
  const newest = placeOf(story.firstElementChild);
  if (edition === story.dataset.edition && placeOf(passages.at(-1)) <= newest + 1) {
    const added = passages.filter((passage) => placeOf(passage) > newest);
    added.forEach((passage) => passage.classList.add("arrived"));
    return holdingPlace(() => story.prepend(...added));
  }
  const seen = inSight();
  const reading = story.dataset.edition ? [...story.querySelectorAll("li:has([open])"), ...(seen[0] === story.firstElementChild ? [] : seen)] : [];
  while (placeOf(passages.at(-1)) > Math.max(0, Math.min(...reading.map(placeOf)) - 1)) {
    const more = await passagesBefore(placeOf(passages.at(-1)), edition);
    if (mine !== turn) return;
    if (!more.length) break;
    passages.push(...more);
  }
  story.dataset.edition = edition;
  holdingPlace(() => retell(passages));
}

// With no `end`, up to today. It begins afresh at its newest passage.
export function showStoryUntil(end) {
  if (end === until) return;
  until = end;
  story.dataset.edition = "";
  return showStory(told).then(showNewest);
}

export function showNewest() {
  box.scrollTop = 0;
}

earlier.addEventListener("click", async () => {
  const [end, edition] = [placeOf(story.lastElementChild), story.dataset.edition];
  const more = await passagesBefore(end, edition);
  if (edition === story.dataset.edition && end === placeOf(story.lastElementChild)) {
    holdingPlace(() => story.append(...more));
  }
});

whole.addEventListener("click", () => whole.setAttribute("aria-expanded", whole.getAttribute("aria-expanded") !== "true"));
