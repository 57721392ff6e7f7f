// What test_stillness.py measures in a table's page. It gives each control's place, and what is wrong with the screen.
/* global document */
(still) => {
  const [places, faults] = [{}, []];
  const all = (selector, within = document) => [...within.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const boxOf = (element) => element.getBoundingClientRect();
  // The browser rounds a point to a whole pixel before it looks for what lies there.
  const holds = (box, x, y) => x > box.left && Math.round(x) < box.right && y > box.top && Math.round(y) < box.bottom;

  // A control is known by where it lies in its zone, since its words may change. Read on stands in for the large button.
  for (const zone of all(".page :is(.sky, .strip, .panels, .side, .foot)")) {
    all("button, a, input", zone).forEach((control, n) => {
      const { x, y, width, height } = boxOf(control);
      const [left, top] = [zone.matches(".strip") ? control.parentNode.scrollLeft : 0, zone.scrollTop];
      places[`${zone.className} ${n}`] = [[x + left, y + top, width, height].map(Math.round), control.innerText];
      if (Math.min(width, height) < 43.9 && !control.matches("input")) faults.push(`under 44 px: ${control.innerText}`);
      const middle = [x + width / 2, y + height / 2];
      const isScrolledAway = zone.matches(".strip, .panels, .side") && !holds(boxOf(zone), ...middle);
      const hit = document.elementFromPoint(...middle);
      const isToldInstead = control.matches(".stage:has(.covers) .panels > [inert]:first-child *");
      if (!isScrolledAway && !isToldInstead && !control.contains(hit)) faults.push(`covered: ${control.innerText}`);
    });
  }

  for (const each of all(still)) {
    const over = Math.max(each.scrollHeight - each.clientHeight, each.scrollWidth - each.clientWidth);
    if (over > 1) faults.push(`${each.matches("html") ? "the page" : each.className} scrolls by ${over}`);
  }

  for (const first of all(".page .face > :first-child")) {
    if (boxOf(first).top < boxOf(first.parentNode).top) faults.push(`too small for what it holds: ${first.parentNode.innerText}`);
  }

  const isInView = (text) => boxOf(text).bottom <= boxOf(document.getElementById("now")).bottom + 2;
  const hidesWords = !all("#now .now > :not(.aside-note, [data-hint])").every(isInView);
  const hidesReason = !all(".proposed > h2 + p").every(isInView);
  return { places, faults, hidesWords, hidesReason, offersStep: all(".moves .primary[data-act]").length > 0 };
};
