// Shows a step's secret only while a button is held down, and lets the same thumb pick a key by sliding to it.
// At any other time the secret is in no element: it is only in `step`, until `forget`.
import { isolated } from "../direction.js";
import { fit } from "./fit.js";

const ids = ["turn", "pane", "secret", "choices", "hold", "keep-open"];
const [dialog, pane, secret, choices, hold, keepOpen] = ids.map((id) => document.getElementById(id));
const UNATTENDED = 60000;
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const PAGES = { PageUp: -1, PageDown: 1 };

// `holder` is the pointer's id, the key's name, or `keepOpen`.
let step, keys, picked, holder, timer, onChange;
let wasSeen = false;

export const state = () => ({ picked, wasSeen });

// The keys keep their order but start anywhere, so that where a thumb goes says nothing.
export function offer(next, then) {
  forget();
  const first = Math.floor(Math.random() * next.keys.length);
  [step, keys, onChange] = [next, [...next.keys.slice(first), ...next.keys.slice(0, first)], then];
}

export function forget() {
  hide();
  step = keys = picked = onChange = undefined;
  wasSeen = false;
}

export function unpick() {
  picked = undefined;
  mark(picked);
}

function mark(key) {
  [...choices.children].forEach((button, n) => button.setAttribute("aria-pressed", keys[n] === key));
}

function pick(key) {
  if (!key || key.off) return;
  picked = key;
  mark(key);
  onChange();
}

function keyButton(key) {
  const button = Object.assign(document.createElement("button"), { type: "button", disabled: Boolean(key.off) });
  button.append(Object.assign(document.createElement("span"), { textContent: isolated(key.label) }));
  return button;
}

function show(by) {
  if (!step || holder !== undefined) return;
  holder = by;
  secret.innerHTML = step.html;
  secret.tabIndex = 0;
  choices.className = `keys c${keys.length > 9 ? 4 : keys.length > 4 ? 3 : Math.min(keys.length, 2)}`;
  choices.append(...keys.map(keyButton));
  dialog.toggleAttribute("data-showing", true);
  fit(pane);
  wasSeen = true;
  // A lone key only says that the secret has been read.
  if (keys.length === 1 && !step.typed) pick(keys[0]);
  mark(picked);
  onChange();
}

function hide() {
  clearTimeout(timer);
  if (pane.contains(document.activeElement)) keepOpen.focus();
  holder = undefined;
  secret.replaceChildren();
  secret.removeAttribute("tabindex");
  choices.replaceChildren();
  dialog.removeAttribute("data-showing");
  keepOpen.setAttribute("aria-expanded", false);
}

const keyOf = (element) => keys?.[[...choices.children].indexOf(element?.closest("#choices > *"))];
const keyUnder = ({ clientX, clientY }) => keyOf(document.elementFromPoint(clientX, clientY));

hold.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  hold.setPointerCapture(event.pointerId);
  if (holder === keepOpen) hide();
  show(event.pointerId);
});

hold.addEventListener("pointermove", (event) => {
  if (holder !== event.pointerId) return;
  const [key, box] = [keyUnder(event), secret.getBoundingClientRect()];
  mark(key && !key.off ? key : picked);
  // The thumb that holds can't also scroll, so a long text follows it: the further up it goes, the further on.
  const share = (box.bottom - event.clientY) / box.height;
  secret.scrollTop = Math.max(0, share * 1.5) * (secret.scrollHeight - box.height);
});

hold.addEventListener("pointerup", (event) => holder === event.pointerId && pick(keyUnder(event)));
for (const name of ["pointerup", "pointercancel", "lostpointercapture"]) {
  hold.addEventListener(name, ({ pointerId }) => holder === pointerId && hide());
}

// A second finger, or a screen reader, can press a key itself.
for (const name of ["pointerdown", "click"]) choices.addEventListener(name, ({ target }) => pick(keyOf(target)));

hold.addEventListener("keydown", (event) => {
  if (event.key === " " || event.key === "Enter") show(event.key);
  else if (holder === undefined) return;
  else if (event.key in PAGES) secret.scrollTop += PAGES[event.key] * secret.clientHeight * 0.8;
  else if (event.key in ARROWS) {
    const usable = keys.filter((key) => !key.off);
    pick(usable.at((usable.indexOf(picked) + ARROWS[event.key]) % usable.length));
  } else return;
  event.preventDefault();
});
hold.addEventListener("keyup", ({ key }) => holder === key && hide());
hold.addEventListener("blur", () => typeof holder === "string" && hide());

// A screen reader or a switch can't hold a button down.
keepOpen.addEventListener("click", () => {
  if (holder !== undefined) return hide();
  show(keepOpen);
  if (holder !== keepOpen) return;
  keepOpen.setAttribute("aria-expanded", true);
  secret.focus();
});

for (const name of ["focusin", "keydown", "click"]) {
  dialog.addEventListener(name, () => {
    clearTimeout(timer);
    if (holder === keepOpen) timer = setTimeout(hide, UNATTENDED);
  });
}

// A long press would otherwise bring up a menu, a selection or a magnifier.
hold.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
dialog.addEventListener("contextmenu", (event) => event.preventDefault());
addEventListener("blur", hide);
