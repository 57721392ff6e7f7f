// A control rests, and takes no tap, while a tap on it could only be meant for what was there before.
import { REACTION } from "./sync.js";

const CONTROLS = "a, button, label";
const DRIFT = 14;
const AROUND = [[0, 0], [DRIFT, 0], [-DRIFT, 0], [0, DRIFT], [0, -DRIFT]];

const main = document.querySelector("main");
const resting = new Map();
let last = {};
let onEarlyTap;

const meaning = (control) => [control.dataset.act, control.dataset.opens, control.dataset.turn, control.dataset.line].join();

// Drawing a frame wipes attributes, so this follows every change.
export function markControls() {
  const offline = "offline" in main.dataset;
  main.toggleAttribute("data-settling", resting.size > 0);
  for (const control of main.querySelectorAll(CONTROLS)) {
    const needsServer = control.dataset.act && !control.dataset.by;
    control.toggleAttribute("data-resting", resting.has(control) && !offline);
    if (resting.has(control) || (offline && needsServer)) control.setAttribute("aria-disabled", true);
    else control.removeAttribute("aria-disabled");
  }
}

export function rest(controls, time = REACTION) {
  for (const control of controls) {
    clearTimeout(resting.get(control));
    resting.set(control, setTimeout(() => resting.delete(control) && markControls(), time));
  }
  markControls();
}

function underFinger() {
  const near = last.x === undefined ? [] : AROUND.map(([x, y]) => document.elementFromPoint(last.x + x, last.y + y));
  return [...near, document.activeElement].map((element) => element?.closest(CONTROLS)).filter(Boolean);
}

// After a tap has changed the page, the second half of a double tap would land here.
export const restUnderFinger = () => rest(underFinger());

// Runs `draw`, then rests each control that it gave another job or put under the finger.
export function guarding(draw, own) {
  const before = new Map([...main.querySelectorAll(CONTROLS)].map((control) => [control, !control.disabled && meaning(control)]));
  const drawn = draw();
  let near;
  const isSuspect = (control) => {
    if (!before.has(control)) return (near ??= underFinger()).includes(control);
    // A player knows what their own tap has done to Undo.
    return before.get(control) && !control.disabled && before.get(control) !== meaning(control) && !(own && control.matches(".undo"));
  };
  rest([...main.querySelectorAll(CONTROLS)].filter(isSuspect));
  return drawn;
}

export const whenTooEarly = (then) => (onEarlyTap = then);

addEventListener("click", (event) => {
  const control = event.target.closest(CONTROLS);
  const spot = event.detail ? { x: event.clientX, y: event.clientY } : {};
  const repeats = control === last.control || Math.hypot(spot.x - last.x, spot.y - last.y) < 2 * DRIFT;
  if (resting.has(control)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    // A run of quick taps on one spot is one tap, however long it goes on.
    if (repeats) rest([control]);
    if (!repeats || Date.now() - last.at > 2 * REACTION) onEarlyTap();
  }
  last = { ...spot, control, at: Date.now() };
}, true);
