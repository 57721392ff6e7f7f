// The rules search: asks the server as you type, and searches a copy on the phone when it gets no answer.
import { ranker } from "./ranking.js";
import { load, save } from "./store.js";

const PAUSE = 150;
const PATIENCE = 2500;
const RETRY = 15000;
const BUILD = new URL(import.meta.url).pathname;
const FORMAT = 3;
// There the search itself runs on the phone, and making a copy would only hold up a table.
const STATIC_SITE = "staticSite" in document.documentElement.dataset;
const LANGUAGE = document.documentElement.lang;
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const answersIn = (page) => page.querySelector("[data-answers]");
let timer, latest, indexed;

async function read(url, patience) {
  const answer = await fetch(url, { signal: AbortSignal.timeout(patience) });
  if (!answer.ok) throw new Error(answer.status);
  return parse(await answer.text()).querySelector("main");
}

// Plain HTTP has no worker to keep pages, so the last game's rules are kept here.
export function keptRules(url) {
  const kept = load("rules");
  return kept?.url === url && kept.language === LANGUAGE && kept.format === FORMAT ? kept.html : null;
}

function keep(url, main) {
  save("rules", { url, html: main.innerHTML, build: BUILD, format: FORMAT, language: main.ownerDocument.documentElement.lang });
}

function keepRules(url) {
  if (STATIC_SITE || (keptRules(url) && load("rules").build === BUILD)) return;
  read(url, RETRY).then((main) => keep(url, main), () => setTimeout(keepRules, RETRY, url));
}

function passageOf(item) {
  const [title, text, topic] = ["b", "span", "i"].map((tag) => item.querySelector(tag).textContent);
  return { item, title, text, topic, lang: item.querySelector("b").lang, ...item.dataset };
}

// Reading the list takes longer than a search, so it is read once.
export function searchList(html, question) {
  if (html !== indexed?.html) {
    const all = answersIn(parse(html));
    indexed = { html, best: ranker([...all.querySelectorAll("li")].map(passageOf), JSON.parse(all.dataset.vocabulary)) };
  }
  const list = Object.assign(document.createElement("ol"), { className: "rules" });
  list.append(...indexed.best(question).map(({ item }) => item.cloneNode(true)));
  for (const topic of list.querySelectorAll("i")) topic.hidden = false;
  return list;
}

async function search(form) {
  const [question, status] = [form.q.value.trim(), form.nextElementSibling];
  const url = `${form.action}?${new URLSearchParams({ q: question })}`;
  const turn = (latest = {});
  const kept = keptRules(form.action);
  const page = kept && !question ? parse(kept) : await read(url, kept ? PATIENCE : RETRY).catch(() => {});
  if (turn !== latest) return;
  // A worker with no connection answers any question with the whole list.
  if (page && !(question && answersIn(page).dataset.vocabulary)) {
    status.textContent = page.querySelector("[role=status]").textContent;
    answersIn(form.parentNode)?.replaceChildren(...answersIn(page).children);
    return;
  }
  const whole = page?.innerHTML ?? kept;
  const found = whole ? searchList(whole, question) : "";
  status.textContent = status.dataset[found.childElementCount ? "kept" : "nothing"];
  answersIn(form.parentNode)?.replaceChildren(found);
}

for (const kind of ["input", "submit"]) {
  addEventListener(kind, (event) => {
    const form = event.target.closest("[data-rules]");
    if (!form) return;
    event.preventDefault();
    clearTimeout(timer);
    timer = setTimeout(search, PAUSE, form);
  });
}

const form = document.querySelector("[data-rules]");
const opener = document.getElementById("rules-button");
if (opener) keepRules(new URL(opener.dataset.sheet, location).href);
else if (form && answersIn(document).dataset.vocabulary) keep(form.action, form.parentNode);
else if (form) keepRules(form.action);
