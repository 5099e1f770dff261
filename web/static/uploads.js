// Files that are picked, or dropped anywhere on the page.

// Never throws: whatever goes wrong comes back as a message.
export async function post(path, fields, file) {
  const query = new URLSearchParams(fields);
  if (file) query.set("file", file.name);
  try {
    const response = await fetch(`${file ? "upload/" : ""}${path}?${query}`, { method: "POST", body: file });
    if (response.headers.get("Content-Type")?.includes("json")) return await response.json();
    return { message: await response.text() };
  } catch {
    return { message: `The server does not answer${file ? `, or ${file.name} has changed or cannot be read` : ""}. Try again.` };
  }
}

export function onFiles(use) {
  const take = (files) => files.length && use(files);
  const hover = (on) => (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", on);
    if (event.type === "drop") take([...event.dataTransfer.files]);
  };
  document.addEventListener("dragover", hover(true));
  document.addEventListener("dragleave", hover(false));
  document.addEventListener("drop", hover(false));
  document.addEventListener("click", ({ target }) => target.closest("[data-picks]") && document.querySelector("[type=file]").click());
  document.addEventListener("change", ({ target }) => {
    if (target.type !== "file") return;
    take([...target.files]);
    target.value = ""; // so that the same file, once mended, can be picked again
  });
}
