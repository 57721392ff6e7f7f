// The space for changing text: the prompt, or the rules of a phase that was tapped in the strip.
// Until the prompt's end has been in view, the large button shows the rest of it, and offers no step.
import { fit } from "./fit.js";
import { rest, restUnderFinger } from "./resting.js";
import { msg } from "../words.js";

const SIZES = ["large", "usual", "small"];

const [now, phase, readOn, fold] = ["now", "phase", "read-on", "fold"].map((id) => document.getElementById(id));
const [stage, moves] = [".stage", ".moves"].map((selector) => document.querySelector(selector));
const prompt = phase.nextElementSibling;
let picked, promptText, isRead, isUnfolded;

let centred = [];

// Scrolling makes the browser lay the page out, so it is done only when the current phase or round has moved.
function centreCurrent() {
  const marked = [...document.querySelectorAll(".strip [aria-current], .timeline [aria-current]")];
  for (const current of marked.filter((each) => !centred.includes(each))) {
    const row = current.closest("div");
    row.scrollLeft += current.getBoundingClientRect().left - row.getBoundingClientRect().left - row.clientWidth / 2;
  }
  centred = marked;
}

const isCut = () => now.scrollHeight > now.clientHeight + 1;

function showsTheEnd() {
  const last = [...prompt.querySelectorAll(".now > :not(.aside-note, [data-hint])")].at(-1);
  return !last || (!picked && last.getBoundingClientRect().bottom <= now.getBoundingClientRect().bottom + 2);
}

function offerStep() {
  isRead ||= showsTheEnd();
  const step = moves.querySelector(".primary");
  const holdsBack = !isRead && Boolean(step?.dataset.act);
  now.classList.toggle("cut", now.scrollTop + now.clientHeight < now.scrollHeight - 2);
  fold.hidden = !isUnfolded && (holdsBack || !isCut());
  if (readOn.hidden !== holdsBack) return;
  const [from, to] = holdsBack ? [step, readOn] : [readOn, step];
  const hadFocus = document.activeElement === from;
  readOn.hidden = !holdsBack;
  fit(moves);
  if (hadFocus) to?.focus();
  if (to) rest([to]);
}

// Words are set as large as fits.
function setSize(sizes) {
  for (const size of sizes) {
    now.dataset.size = size;
    if (!isCut()) break;
  }
}

// Words that say what the first panel shows may lie over it, if it is just below them.
function roomOverFirstPanel() {
  const panels = stage.querySelector(".panels");
  const isBelow = panels.offsetTop > 0 && panels.scrollHeight <= panels.clientHeight + 1;
  return isBelow && prompt.querySelector(".covers") ? panels.firstElementChild.offsetHeight + 2 : 0;
}

function cover(height) {
  stage.classList.toggle("covering", height > 0);
  stage.style.setProperty("--covered", `${height}px`);
}

// Unfolded, the words lie over the panels that they reach, and move none.
function layOut() {
  stage.classList.toggle("unfolded", Boolean(isUnfolded));
  fold.firstChild.textContent = isUnfolded ? msg("Show less") : msg("Show all");
  fold.hidden = !isUnfolded;
  // A phase's rules take the room that the prompt had, so that its offers stay put.
  if (!picked || isUnfolded) cover(0);
  setSize(isUnfolded ? SIZES.slice(1) : SIZES);
  if (!picked && !isUnfolded && isCut()) {
    cover(roomOverFirstPanel());
    setSize(SIZES.slice(1));
  }
  const [liesOver, reach] = [stage.matches(".unfolded, .covering"), now.parentNode.getBoundingClientRect().bottom];
  for (const panel of stage.querySelectorAll(".panels > *")) panel.inert = liesOver && panel.getBoundingClientRect().top < reach;
  offerStep();
}

export function showPhase() {
  // Something new to do matters more than a rule that was looked up.
  const isNew = prompt.textContent !== promptText;
  if (isNew) picked = isRead = isUnfolded = undefined;
  promptText = prompt.textContent;
  phase.innerHTML = document.querySelectorAll(".phases section")[picked]?.innerHTML ?? "";
  for (const tab of document.querySelectorAll("[data-phase]")) tab.setAttribute("aria-pressed", tab.dataset.phase === picked);
  // By then the rest of the frame is drawn, and one layout serves for all of it.
  queueMicrotask(() => {
    if (isNew) now.scrollTop = 0;
    layOut();
    centreCurrent();
  });
}

function unfold(wanted) {
  isUnfolded = wanted;
  now.scrollTop = 0;
  layOut();
  restUnderFinger();
}

const sizes = new ResizeObserver(() => requestAnimationFrame(layOut));
for (const element of [stage, document.getElementById("notices")]) sizes.observe(element);
now.addEventListener("scroll", offerStep);

fold.onclick = () => unfold(!isUnfolded);
// A tap on a panel that is covered comes here.
stage.onclick = ({ target }) => isUnfolded && target.matches(".panels") && unfold(false);

readOn.onclick = () => {
  if (picked) pick(undefined);
  else if (isUnfolded) now.scrollTop += 0.8 * now.clientHeight;
  if (!isUnfolded) unfold(true);
};

function pick(tab) {
  picked = tab;
  now.scrollTop = 0;
  showPhase();
}

addEventListener("click", ({ target }) => {
  const tab = target.closest("[data-phase]")?.dataset.phase;
  if (tab) pick(tab === picked ? undefined : tab);
});
