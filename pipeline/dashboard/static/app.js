// Keeps the status fresh, and shows the page that the address names.

import { ask, html, refresh, sentence, sleep } from "./dom.js";
import { Editor } from "./editor.js";
import { CameraPage, Overview, span } from "./live.js";

const [about, health, banner, main] = ["about", "health", "banner", "main"].map((id) => document.getElementById(id));
const MOST_PROBLEMS = 3;
let status, heard, page, shown, address = location.hash;

function route() {
  const [, kind, encoded] = location.hash.split("/");
  const names = status.cameras.map((camera) => camera.name);
  const named = names.find((name) => encodeURIComponent(name) === encoded);
  if (status.editing || (kind === "edit" && named)) return [Editor, named ?? names[0]];
  return named || names.length === 1 ? [CameraPage, named ?? names[0]] : [Overview, null];
}

function show() {
  const [Page, name] = route();
  if (!page?.unsaved && (shown?.[0] !== Page || shown[1] !== name)) {
    page?.close();
    [page, shown] = [new Page(status, name), [Page, name]];
    main.replaceChildren(page.element);
    document.title = [name, "pipeline"].filter(Boolean).join(" · ");
  }
  page.update(status);
}

function announce(kind, word, sentences) {
  refresh(health, word && html("span", { class: `pill ${kind}` }, word));
  const more = sentences.length - MOST_PROBLEMS;
  refresh(banner, sentences.slice(0, MOST_PROBLEMS).map((text) => html("p", {}, text)), more > 0 && html("p", {}, `And ${more} more.`));
  [banner.hidden, banner.className] = [!sentences.length, kind];
}

function summarise() {
  refresh(about, [status.config, status.engine, status.uptime && `up ${span(status.uptime)}`].filter(Boolean).join(" · "));
  if (status.editing) announce("", "", []);
  else if (status.ended) announce("idle", "Ended", ["The run has ended. These are its final counts.", ...status.problems.map(sentence)]);
  else if (status.ok) announce("good", "All is well", []);
  else if (status.problems.every((problem) => problem.endsWith("is starting"))) announce("idle", "Starting", []);
  else announce("bad", "Needs attention", status.problems.map(sentence));
}

addEventListener("hashchange", () => {
  if (location.hash === address) return;
  if (page?.unsaved && !confirm("Leave without saving your drawing?")) return history.replaceState(null, "", address);
  if (page) page.unsaved = false;
  address = location.hash;
  if (status) show();
});
addEventListener("beforeunload", (event) => page?.unsaved && event.preventDefault());

// A run on live cameras is likely to be started again, and a page on a wall should follow it.
const isOver = () => status?.editing || (status?.ended && !status.cameras.some((camera) => camera.live));

while (!isOver()) {
  const fresh = await ask("api/status?watching").catch(() => null);
  document.body.classList.toggle("stale", !fresh && !status?.ended);
  if (fresh && status && fresh.started !== status.started && shown[0] !== Editor) location.reload();
  else if (fresh) {
    [status, heard] = [fresh, new Date()];
    summarise();
    show();
  } else if (!status?.ended) {
    const since = heard ? ` What you see is from ${heard.toLocaleString()}.` : "";
    announce("bad", "No connection", [`The run does not answer: it has stopped, or cannot be reached.${since}`]);
  }
  await sleep(fresh ? 1 : 3);
}
