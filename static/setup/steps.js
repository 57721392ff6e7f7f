// One step open at a time, with progress that this phone remembers. As an element, it also works when swapped into a page.
import { load, save } from "../store.js";
import { msg } from "../words.js";

const HIDDEN = { dealt: ".by-hand,.handover", tracked: ".dealt,.handover", all: ".by-hand,.spared" };
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const box = (step) => step.querySelector("input");
const fold = (step) => step.querySelector("details");

customElements.define("setup-steps", class extends HTMLElement {
  connectedCallback() {
    this.key = `steps:${this.dataset.code}`;
    this.all = [...this.querySelectorAll(".steps > li")];
    this.bar = make("div", { className: "progress", role: "progressbar", ariaLabel: msg("Steps done") });
    this.next = make("button", { type: "button", textContent: msg("Done") });
    this.untick = make("button", { type: "button", textContent: msg("Untick every step") });
    this.firstElementChild.after(this.bar);
    this.append(this.untick);
    this.next.onclick = () => {
      const step = this.next.closest("li");
      this.tick(step, true);
      this.goOn(step);
    };
    this.untick.onclick = () => {
      save(this.key, null);
      this.goOn();
    };
    this.onchange = ({ target }) => this.tick(target.closest("li"), target.checked);
    this.addEventListener("toggle", ({ target }) => target.open && this.open(this.all.find((step) => fold(step) === target)), true);
    const asked = this.shown().find((step) => location.hash === `#step-${parseInt(box(step).value)}`);
    this.open(asked ?? this.waiting()[0] ?? null);
    asked?.querySelector("summary").scrollIntoView();
  }

  // Those for the chosen way of dealing.
  shown() {
    const mode = document.querySelector("[name=mode]:checked")?.value ?? "dealt";
    return this.all.filter((step) => !step.matches(HIDDEN[mode]));
  }

  waiting() {
    return this.shown().filter((step) => !load(this.key, []).includes(box(step).value));
  }

  tick(step, done) {
    const others = load(this.key, []).filter((value) => value !== box(step).value);
    save(this.key, done ? [...others, box(step).value] : others);
    this.draw();
  }

  goOn(from) {
    const waiting = this.waiting();
    const step = waiting.find((each) => this.all.indexOf(each) > this.all.indexOf(from)) ?? waiting[0] ?? null;
    this.open(step);
    const title = (step ?? from).querySelector("summary");
    title.focus({ preventScroll: true });
    title.scrollIntoView();
  }

  // With null, every step closes.
  open(step) {
    if (step === undefined) return;
    for (const each of this.all) fold(each).open = each === step;
    if (step && this.next.parentNode !== fold(step)) fold(step).append(this.next);
    this.draw();
  }

  draw() {
    const shown = this.shown(), waiting = this.waiting();
    for (const step of shown) box(step).checked = !waiting.includes(step);
    const part = (step) => make("i", { className: box(step).checked ? "done" : fold(step).open ? "now" : "" });
    this.bar.replaceChildren(...shown.map(part));
    this.bar.ariaValueMax = shown.length;
    this.bar.ariaValueNow = shown.length - waiting.length;
    this.untick.hidden = waiting.length === shown.length;
  }
});

addEventListener("change", ({ target }) => {
  const steps = document.querySelector("setup-steps");
  if (target.name === "mode") steps?.open(steps.waiting()[0] ?? null);
});
