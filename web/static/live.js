// Following the fight: the stream of frames, and the parts that both audiences' pages share.

export const byId = (id) => document.getElementById(id);

const SILENCE = 25_000; // The server speaks at least every 10 seconds.
const RETRY = 2_000;
const story = byId("story");
const earlier = byId("earlier");
const painted = new WeakMap();

export function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function paint(element, html) {
  if (painted.get(element) !== html) element.innerHTML = html;
  painted.set(element, html);
}

export function showBoard({ clock, board }) {
  paint(byId("clock"), clock);
  paint(byId("board"), board);
}

const placeOf = (passage) => Number(passage?.dataset.place ?? -1);

// Within an edition passages are only added, so those on the page stay as they are, open or focused.
export function showStory({ edition, story: html }) {
  const passages = [...parsed(html).children];
  const newest = placeOf(story.firstElementChild);
  if (edition === story.dataset.edition && placeOf(passages.at(-1)) <= newest + 1) {
    const added = passages.filter((passage) => placeOf(passage) > newest);
    added.forEach((passage) => passage.classList.add("arrived"));
    story.prepend(...added);
  } else {
    story.replaceChildren(...passages);
    story.dataset.edition = edition;
  }
  earlier.hidden = placeOf(story.lastElementChild) <= 0;
}

earlier.addEventListener("click", async () => {
  const end = placeOf(story.lastElementChild);
  const page = await fetch(`earlier/${end}`).then((response) => response.json(), () => null);
  if (page?.edition !== story.dataset.edition || end !== placeOf(story.lastElementChild)) return;
  story.append(parsed(page.story));
  earlier.hidden = placeOf(story.lastElementChild) <= 0;
});

function say(state, words) {
  byId("line").dataset.state = state;
  byId("line").textContent = words;
}

// Calls show(frame, first) for each frame; `first` marks that of a new connection.
export function follow(show) {
  let source, timer;
  const connectIn = (delay) => {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  };

  function connect() {
    source?.close();
    // A browser has six connections for each server, so a tab out of sight gives its own back.
    if (document.hidden) return clearTimeout(timer);
    let first = true;
    source = new EventSource("events");
    connectIn(SILENCE);
    source.addEventListener("beat", () => connectIn(SILENCE));
    source.onmessage = ({ data }) => {
      connectIn(SILENCE);
      say("live", "Live");
      show(JSON.parse(data), first);
      first = false;
    };
    source.onerror = () => {
      first = true;
      const refused = source.readyState === EventSource.CLOSED;
      say("lost", refused ? "This link no longer works" : "Reconnecting");
      if (refused) connectIn(RETRY);
    };
  }

  document.addEventListener("visibilitychange", connect);
  connect();
}
