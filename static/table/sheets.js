// The dialogs over a table: its folded panels, a smaller page, and a question. Back closes the one on top.
import { isolated } from "../direction.js";
import { arrange, fit } from "./fit.js";
import { morph } from "./morph.js";
import { restUnderFinger } from "./resting.js";
import { REACTION } from "./sync.js";

const [page, question, news] = ["page", "ask", "news"].map((id) => document.getElementById(id));
const [pageContent, form] = [page.firstElementChild, question.firstElementChild];
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const listeners = [];
let stack = [];
let answer, address, openedAt, leaving, rules;

export const isOpen = () => stack.length > 0;
export const onChange = (then) => listeners.push(then);

// One entry in the history stands for all open sheets.
function markHistory() {
  if (leaving || isOpen() === Boolean(history.state?.sheet)) return;
  leaving = !isOpen();
  if (leaving) history.back();
  else history.pushState({ sheet: true }, "");
}

// Follows any opening or closing, a sheet that a frame took away included.
export function tidy() {
  const before = stack.length;
  stack = stack.filter((sheet) => sheet.open && sheet.isConnected);
  // They may have held a seat's secrets.
  if (!page.open) pageContent.replaceChildren();
  if (!question.open) form.replaceChildren();
  // All that is outside the top sheet is inert, and would not be read out.
  const holder = stack.at(-1) ?? document.querySelector("main");
  if (news.parentNode !== holder) holder.append(news);
  markHistory();
  if (stack.length < before) restUnderFinger();
  for (const then of listeners) then();
}

export function open(sheet) {
  if (!sheet.open) {
    sheet.showModal();
    stack.push(sheet);
  }
  openedAt = Date.now();
  fit(sheet);
  sheet.firstElementChild.scrollTop = 0;
  (sheet.querySelector("[data-ask] > :nth-child(2) input") ?? sheet.firstElementChild).focus();
  tidy();
  restUnderFinger();
}

export function close(keep = () => false) {
  for (const sheet of [...stack].reverse()) if (!keep(sheet)) sheet.close();
  tidy();
}

export const closeFinished = () => close((sheet) => "stays" in sheet.dataset);
export const closeQuestion = () => close((sheet) => sheet !== question);

function show(sheet, html) {
  sheet.firstElementChild.innerHTML = html;
  sheet.setAttribute("aria-label", sheet.querySelector("h1, h2").textContent);
  open(sheet);
}

function showPage(html, url) {
  address = url;
  show(page, html);
}

export async function read(url) {
  const answer = await fetch(url, { headers: { Accept: "text/html" }, signal: AbortSignal.timeout(6000) });
  return new DOMParser().parseFromString(await answer.text(), "text/html").querySelector("main").innerHTML;
}

export const openPage = async (url) => showPage(rules?.keptRules(url) ?? (await read(url)), url);

// Once the table is in use, the rules are fetched in case the connection goes. A browser remembers an import that failed.
async function fetchRules(again) {
  rules = await import(`../rules.js${again}`).catch(() => void setTimeout(fetchRules, 5000, `?${Date.now()}`));
}
addEventListener("load", () => fetchRules(""));

// A page of piles and counters follows the table while it is open.
export async function refresh() {
  const url = address;
  if (!page.open || !url?.includes("/parts")) return;
  const innerHTML = await read(url).catch(() => {});
  if (innerHTML && url === address && page.open) morph(pageContent, Object.assign(pageContent.cloneNode(), { innerHTML }));
}

// `then` gets the form's values, and may be called again if the server refuses them.
export function ask(html, then) {
  answer = then;
  show(question, html);
  const answers = form.querySelector(".answers");
  if (!answers) return;
  arrange(answers);
  restUnderFinger();
}

export function confirm([title, text, consent], then) {
  const parts = [make("h2", { textContent: isolated(title) }), make("p", { textContent: isolated(text) }), make("button", { textContent: consent, className: "primary" })];
  ask(`<form data-ask>${parts.map((part) => part.outerHTML).join("")}</form>`, then);
}

export const holdsTyping = () => [...form.querySelectorAll("input[name]")].some((field) => field.value !== field.defaultValue);

// False if no question is open to show it in.
export function complain(message) {
  if (!question.open) return false;
  form.querySelector(".bad")?.remove();
  form.querySelector("h2").after(make("p", { className: "alert bad", textContent: isolated(message), role: "alert" }));
  restUnderFinger();
  return true;
}

addEventListener("close", tidy, true);
addEventListener("pageshow", markHistory);
addEventListener("popstate", () => {
  if (!leaving) stack.at(-1)?.close();
  leaving = false;
  tidy();
});

// A tap on the backdrop closes a sheet, unless it is the second half of the one that opened it.
addEventListener("click", ({ target }) => {
  if (target !== stack.at(-1)) return;
  if (Date.now() - openedAt > REACTION) target.close();
  else openedAt = Date.now();
});

const plainly = (text) => text.toLowerCase().normalize("NFD").replace(/[^\p{L}\p{N} ]/gu, "");

form.addEventListener("input", ({ target }) => {
  if (!("narrows" in target.dataset)) return;
  const words = plainly(target.value).split(" ");
  for (const each of form.querySelector(".answers").children) each.hidden = !words.every((word) => plainly(each.textContent).includes(word));
});

// Enter means Done, not the first of the suggested answers. After a search, it means the only answer left.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  const left = form.querySelectorAll("[data-ask]:has([data-narrows]) .answers > :not([hidden])");
  const done = left.length === 1 ? left[0] : form.querySelector("[data-done]");
  if (done) event.target.form.requestSubmit(done);
});

pageContent.addEventListener("submit", (event) => event.preventDefault());

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const values = {};
  for (const field of event.target.querySelectorAll("input[name], select")) {
    if (field.type === "checkbox") values[field.name] = field.checked;
    else if (field.value !== "" || field.type === "text") values[field.name] = field.value;
  }
  if (event.submitter?.name) values[event.submitter.name] = event.submitter.value;
  answer(values);
});
