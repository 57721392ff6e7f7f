// Sets words smaller, a step at a time, until none breaks or spills out of its place. No place changes size for it.
// The style sheets say what each step of `data-fit` does.
const PLACES = [
  ".sky h1, .sky h1 button, .tabs button, .undo > *, .redo, .moves .primary, #read-on, .answers-now button",
  ":is(.taps, .keys, .answers, .figures, .outlook) > *, .menu :is(a, button), .marks > :not(span), .line-of > p",
  ".reading, .dial > p, .chip, .face, .spot > small, .forecast, .room",
].join();
const STEPS = 7;
const waiting = new Set();

const isTooWide = (element) => element.clientWidth > 0 && element.scrollWidth > element.clientWidth;

function isTooTall(box) {
  const floor = box.getBoundingClientRect().bottom - box.clientTop + 0.5;
  return [...box.children].some((child) => child.clientHeight && child.getBoundingClientRect().bottom > floor);
}

const spills = (place) => isTooTall(place) || [place, ...place.querySelectorAll(":not(svg, use, input, .pips)")].some(isTooWide);

// Answers as short as a number stand several abreast.
export function arrange(answers) {
  answers.classList.add("short");
  answers.classList.toggle("short", !spills(answers));
}

// All places are read before any is changed, so the page is laid out once for each step.
function fitWaiting() {
  let places = [...waiting].flatMap((part) => [...part.querySelectorAll(PLACES)]);
  waiting.clear();
  for (const place of places) place.removeAttribute("data-fit");
  for (let step = 1; step <= STEPS && places.length; step++) {
    places = places.filter(spills);
    for (const place of places) place.dataset.fit = step;
  }
}

// It is done before the next paint.
export function fit(...parts) {
  if (!waiting.size) requestAnimationFrame(fitWaiting);
  for (const part of parts) waiting.add(part);
}

// The header's size follows both the screen and the reader's size of text.
const sizes = new ResizeObserver(() => fit(document.body));
for (const element of document.querySelectorAll(".page, .sky")) sizes.observe(element);
