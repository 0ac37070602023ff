// The editor's page: tools, the list of shapes, undoing and saving.

import { details } from "./details.js";
import { ask, fill, html, link, ofCamera, sentence, sleep } from "./dom.js";
import { KINDS, drawingOf, fault, freeName, line, measured, measuresFor, shapesOf } from "./shapes.js";
import { Sketch } from "./sketch.js";

const HINT = "Choose something to draw, or drag what is there. Drag a side's small dot to add a corner.";
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Editor {
  constructor(status, name) {
    Object.assign(this, { name, status, shapes: [], stages: [], history: [], chosen: new Map(), sketch: new Sketch(this) });
    const button = (label, onclick, more = {}) => html("button", { onclick, ...more }, label);
    this.tools = Object.entries(KINDS).map(([kind, { title }]) =>
      button([html("i", { class: `key ${kind}` }), title], () => this.use(kind), { "data-kind": kind, disabled: true }));
    this.undoer = button("Undo", () => this.undo(), { disabled: true });
    this.saver = button("Save", () => this.save(), { class: "primary", disabled: true });
    [this.hint, this.message, this.list, this.form, this.measures] = ["hint", "outcome", "shapes", "", "measures"].map((look) => html("div", { class: look }));
    this.message.role = "status";
    this.gridNote = html("p", { class: "quiet" });
    const others = status.editing && status.cameras.length > 1 && html("select", { "aria-label": "Camera", onchange: (event) => this.turnTo(event.target) },
      status.cameras.map((camera) => html("option", { value: camera.name, selected: camera.name === name }, camera.name)));
    this.element = html("div", { class: "editor" },
      html("div", { class: "title" },
        !status.editing && html("a", { href: link("camera", name) }, "‹ Live view"),
        others || html("h1", {}, name),
        html("div", { class: "row" }, this.undoer, this.saver, status.editing && button("Done", () => this.done()))),
      html("div", { class: "columns" },
        html("section", { class: "card flush" },
          html("div", { class: "tools" }, this.tools, !status.editing && button("New frame", () => this.fetchPicture(), { class: "last" })),
          this.sketch.element, this.hint),
        html("div", { class: "column" }, this.message, this.form,
          html("section", { class: "card" }, html("div", { class: "head" }, html("h2", {}, "On this camera")), this.list, this.measures))));
    this.listening = new AbortController();
    addEventListener("keydown", (event) => this.key(event), { signal: this.listening.signal });
    this.load().catch((error) => this.say("bad", sentence(error.message)));
  }

  update() {}

  close() {
    this.listening.abort();
    this.sketch.watcher.disconnect();
    URL.revokeObjectURL(this.sketch.picture.src);
  }

  turnTo(select) {
    location.hash = link("edit", select.value);
    select.value = this.name;
  }

  async fetchPicture() {
    const answer = await fetch(ofCamera(this.name, "still.jpg"));
    if (!answer.ok) throw new Error((await answer.json()).error);
    if (answer.status === 204) return false;
    URL.revokeObjectURL(this.sketch.picture.src);
    this.sketch.picture.src = URL.createObjectURL(await answer.blob());
    await this.sketch.picture.decode();
    const { naturalWidth, naturalHeight } = this.sketch.picture;
    this.sketch.element.style.maxWidth = `${(68 * naturalWidth) / naturalHeight}vh`; // all of it stays in sight
    return true;
  }

  async load() {
    fill(this.hint, "Waiting for a frame of the camera…");
    while (!(await this.fetchPicture())) {
      await sleep(1);
      if (this.listening.signal.aborted) return;
    }
    this.take(await ask(ofCamera(this.name, "drawing")));
    for (const tool of this.tools) tool.disabled = false;
    this.say();
  }

  // Begins again from what the file holds.
  take({ drawing, stages }) {
    const { naturalWidth, naturalHeight } = this.sketch.picture;
    const { kind, name } = this.selected ?? {};
    Object.assign(this, { base: drawing, stages, shapes: shapesOf(drawing), size: drawing.size ?? [naturalWidth, naturalHeight] });
    this.history = [JSON.stringify(this.shapes)];
    this.offered = measuresFor(this.shapes).map(([stage]) => stage);
    this.chosen.clear();
    this.use(null);
    this.select(this.shapes.find((shape) => shape.kind === kind && shape.name === name));
  }

  say(kind, ...parts) {
    fill(this.message, kind && html("div", { class: `message ${kind}` }, parts));
    if (kind) this.message.scrollIntoView({ block: "nearest" });
  }

  use(kind) {
    const ground = kind === "ground" && this.shapes.find((shape) => shape.kind === "ground");
    const tool = ground || kind === this.sketch.draft?.kind ? null : kind;
    this.sketch.begin(tool);
    for (const button of this.tools) button.ariaPressed = button.dataset.kind === tool;
    fill(this.hint, tool ? KINDS[tool].hint : HINT);
    if (kind) this.select(ground || undefined);
  }

  select(shape, corner) {
    [this.selected, this.corner] = [shape, corner];
    fill(this.form, shape && details(shape, this));
    this.moved();
  }

  add(kind, points) {
    const name = freeName(this.shapes, kind);
    const more = { ignore: {}, ground: { metres: [[0, 0], [null, 0], [null, null], [0, null]] } }[kind] ?? { name };
    this.shapes.push(kind === "line" ? line(name, { points }) : { kind, points, ...more });
    this.selected = this.shapes.at(-1);
    this.use(null);
    this.changed();
  }

  remove() {
    this.shapes = this.shapes.filter((shape) => shape !== this.selected);
    this.selected = undefined;
    this.changed();
  }

  get canDropCorner() {
    return this.corner !== undefined && this.selected.points.length > KINDS[this.selected.kind].least;
  }

  dropCorner() {
    for (const list of [this.selected.points, this.selected.metres]) list?.splice(this.corner, 1);
    this.corner = undefined;
    this.changed();
  }

  // After each step of a drag, and each letter that is typed.
  moved() {
    this.sketch.draw();
    this.fetchGrid();
    const state = JSON.stringify(this.shapes);
    this.unsaved = state !== this.history[0] || this.wanted().length > 0;
    this.saver.disabled = !this.unsaved;
    this.undoer.disabled = state === this.history[0] && this.history.length === 1;
    fill(this.list, this.shapes.map((shape) =>
      html("button", { "aria-pressed": String(shape === this.selected), onclick: () => (this.use(null), this.select(shape)) },
        html("i", { class: `key ${shape.kind}` }), shape.name ?? KINDS[shape.kind].title)),
      !this.shapes.length && html("p", { class: "empty" }, "Nothing is drawn yet."));
    const wanted = this.wanted();
    const offers = this.offers().map(([stage, title]) => html("label", { class: "check" },
      html("input", { type: "checkbox", checked: wanted.includes(stage), onchange: (event) => (this.chosen.set(stage, event.target.checked), this.moved()) }), title));
    fill(this.measures, offers.length > 0 && [html("p", { class: "quiet" }, `Not measured yet. A new stage starts with the next run.`), offers]);
  }

  // After a whole change, which can be undone.
  changed(anew = true) {
    const state = JSON.stringify(this.shapes);
    if (state !== this.history.at(-1)) this.history.push(state);
    this.say();
    if (anew) this.select(this.selected, this.selected && this.corner < this.selected.points.length ? this.corner : undefined);
  }

  offers() {
    return measuresFor(this.shapes).filter(([stage]) => !this.stages.includes(stage));
  }

  // Before a run, what is newly drawn gets its stage. In one, that would hold the whole change back until a restart.
  wanted() {
    const usual = (stage) => this.status.editing && !this.offered.includes(stage);
    return this.offers().map(([stage]) => stage).filter((stage) => this.chosen.get(stage) ?? usual(stage));
  }

  // Stages whose last shape has been deleted, and which would refuse to start.
  idle() {
    const possible = ["count", ...measuresFor(this.shapes).map(([stage]) => stage)];
    return this.offered.filter((stage) => this.stages.includes(stage) && !possible.includes(stage));
  }

  undo() {
    if (this.history.length > 1 && JSON.stringify(this.shapes) === this.history.at(-1)) this.history.pop();
    const place = this.shapes.indexOf(this.selected);
    this.shapes = JSON.parse(this.history.at(-1));
    this.use(null);
    this.select(this.shapes[place]);
  }

  async fetchGrid() {
    const ground = this.shapes.find((shape) => shape.kind === "ground");
    const body = ground && measured(ground) ? { pixels: ground.points, metres: ground.metres } : null;
    if (JSON.stringify(body) !== this.gridded && !this.gridding) {
      [this.gridded, this.gridding] = [JSON.stringify(body), true];
      const grid = body ? await ask("api/grid", "POST", body).catch((error) => ({ problem: error.message })) : {};
      [this.grid, this.gridding] = [grid, false];
      return this.fetchGrid(); // the points may have moved meanwhile
    }
    const { problem, metres, lines = [] } = this.grid ?? {};
    const advice = metres ? `Each square is ${metres} m. The grid should follow the lanes, and a car be about 4.4 m long.` : "Give the distances to see a grid of metres.";
    this.gridNote.textContent = problem ? sentence(problem) : advice;
    this.gridNote.className = problem ? "fault" : "quiet";
    this.sketch.grid = ground && ground === this.selected ? lines : [];
    this.sketch.draw();
  }

  key(event) {
    const command = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    const shape = this.selected;
    if (command === "s") this.save();
    else if (event.target.matches("input, select") || !this.size) return;
    else if (command === "z") this.undo();
    else if (event.key === "Escape") this.sketch.draft ? this.use(null) : this.select();
    else if (event.key === "Enter" && this.sketch.draft?.points.length) this.sketch.finish();
    else if (shape && ["Delete", "Backspace"].includes(event.key)) this.canDropCorner ? this.dropCorner() : this.remove();
    else if (shape && NUDGES[event.key]) {
      this.sketch.shift(shape, shape.points, this.corner, NUDGES[event.key].map((step) => step * (event.shiftKey ? 10 : 1)));
      this.changed();
    } else return;
    event.preventDefault();
  }

  // Whether all is in the file now.
  async save() {
    if (!this.unsaved || this.element.inert) return !this.unsaved;
    const [shape, problem] = fault(this.shapes) ?? [];
    if (problem) {
      this.select(shape);
      this.say("bad", `Not saved. ${problem}`);
      return false;
    }
    this.element.inert = true;
    this.say("idle", "Saving…");
    try {
      const measures = Object.fromEntries([...this.wanted().map((stage) => [stage, true]), ...this.idle().map((stage) => [stage, false])]);
      const body = { base: this.base, drawing: drawingOf(this.shapes, this.size), measures };
      const saved = await ask(ofCamera(this.name, "drawing"), "PUT", body);
      const waits = !saved.applied && !this.status.editing;
      this.take(saved);
      const outcome = waits ? "; it applies from the next run." : saved.applied ? ", and in use now." : ".";
      this.say(waits ? "idle" : "good", html("strong", {}, `Saved to ${this.status.config}${outcome}`), saved.notes.map((note) => html("p", {}, sentence(note))));
    } catch (error) {
      const again = error.status === 409 && html("p", {}, html("button", { onclick: () => this.load() }, "Drop my changes, and load the file"));
      this.say("bad", error.status ? `Not saved. ${sentence(error.message)}` : "No answer came, so it may not be saved. Try again.", again);
    }
    this.element.inert = false;
    return !this.unsaved;
  }

  async done() {
    if (!(await this.save())) return;
    await ask("api/done", "POST").catch(() => null);
    this.close();
    fill(this.element, html("div", { class: "card sign-in" }, html("h1", {}, "Done"), html("p", {}, `Your drawing is in ${this.status.config}. You can close this tab.`)));
  }
}
