// What a table says about itself: passing news over its header, and lasting notices above the prompt.
import { isolated } from "../direction.js";
import { msg } from "../words.js";

const [news, link, notices] = ["news", "link", "notices"].map((id) => document.getElementById(id));
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
let timer, warnsUntil;

// `quiet` news is for screen readers only. A new element makes them repeat the same words.
export function tell(text, quiet = false, seconds = 4) {
  if (Date.now() < warnsUntil) return;
  news.replaceChildren(make("span", { textContent: isolated(text) }));
  news.className = quiet ? "unseen" : "";
  clearTimeout(timer);
  timer = setTimeout(() => news.replaceChildren(), seconds * 1000);
}

// Stays for its whole time, whatever news follows.
export function warn(text) {
  warnsUntil = 0;
  tell(text, false, 6);
  news.className = "warning";
  warnsUntil = Date.now() + 3000;
}

export const dismiss = (kind) => document.getElementById(kind)?.remove();

// Stays until it is dismissed, as the phone may be face down. Replaces the last of its kind.
export function notice(kind, text, onDismiss) {
  dismiss(kind);
  const box = make("div", { id: kind });
  function onclick() {
    box.remove();
    onDismiss?.();
  }
  box.append(make("p", { textContent: isolated(text) }), make("button", { textContent: msg("OK"), onclick }));
  notices.append(box);
  notices.parentNode.scrollTop = 0;
}

export function showLink(text) {
  if (link.textContent !== text) link.textContent = text;
}
