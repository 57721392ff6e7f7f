// A seat's turn with the phone: whom to pass it to, that player's secrets, and their choice.
// Secrets are fetched for one turn, are never stored, and are dropped when its dialog closes for any reason.
import { root } from "../addresses.js";
import { isolated } from "../direction.js";
import * as holding from "./holding.js";
import { warn } from "./notices.js";
import { rest, restUnderFinger } from "./resting.js";
import * as sheets from "./sheets.js";
import { newId } from "../store.js";
import { shown } from "./table.js";
import { msg } from "../words.js";

const byId = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const button = (text, onclick, className = "") => make("button", { type: "button", textContent: isolated(text), onclick, className });
const main = document.querySelector("main");
const [dialog, passing, looking, names, topics] = ["turn", "passing", "looking", "names", "topics"].map(byId);
const [typed, confirm] = ["typed", "confirm"].map(byId);
const DUE = "due";

// The turn under way. An answer that comes after it has ended is dropped.
let turn;
// The seat that the phone is on its way to, while it goes round those that the game is waiting for.
let awaited;

const nameOf = (seat) => shown().turns.names[seat];
const say = (id, text) => (byId(id).textContent = isolated(text));

function forget() {
  turn = awaited = undefined;
  holding.forget();
  typed.value = "";
  topics.replaceChildren();
  for (const id of ["question", "hint"]) say(id, "");
}

function enter(stage, title) {
  forget();
  [passing.hidden, looking.hidden] = [stage !== passing, stage !== looking];
  [confirm.hidden, confirm.disabled, typed.hidden] = [stage !== looking, true, true];
  confirm.textContent = msg("Confirm");
  say("turn-name", title);
  sheets.open(dialog);
}

function enterPassing(title, words, buttons) {
  enter(passing, title);
  byId("announced").replaceChildren(...[...document.querySelectorAll("#now [data-announced]")].map((each) => each.cloneNode(true)));
  say("pass-to", words);
  names.replaceChildren(...buttons);
  rest(buttons);
}

function askWho(topic) {
  const seats = Object.keys(shown().turns.names);
  enterPassing(msg("Secrets"), msg("Whose turn with the phone?"), seats.map((seat) => button(nameOf(seat), () => passTo(seat, topic))));
}

function passTo(seat, topic) {
  const player = nameOf(seat);
  const title = shown().turns.due.includes(seat) ? msg("Pass the phone to") : msg("Everyone is told of a look. Pass the phone to");
  const answers = [button(msg("I am {player}", { player }), () => look(seat, topic), "primary"), button(msg("Someone else"), () => askWho(topic))];
  enterPassing(title, player, answers);
  if (topic === DUE) awaited = seat;
}

function close() {
  sheets.close((sheet) => sheet !== dialog);
}

function passOn() {
  const { shared, due = [] } = shown().turns ?? {};
  if (shared && due.length) passTo(due[0], DUE);
  else close();
}

// `topic` is the id of the page to open at, or DUE.
export function start(topic) {
  const { names: seats, shared, due } = shown().turns;
  if (dialog.open) return;
  if (!shared) look(Object.keys(seats)[0], topic);
  else if (topic === DUE && due.length) passOn();
  else askWho(topic);
}

// The same id again is harmless, and tells us what became of the first. Gives nothing if the turn is over.
async function post(path, body) {
  const mine = turn;
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(mine.token && { Authorization: `Bearer ${mine.token}` }) },
    body: JSON.stringify({ ...body, id: newId() }),
  };
  const send = () => fetch(`${root}/t/${main.dataset.table}/${path}`, { ...request, signal: AbortSignal.timeout(15000) });
  mine.busy = true;
  dialog.setAttribute("aria-busy", true);
  const answer = await send().catch(send).then((response) => response.json()).catch(() => ({}));
  dialog.removeAttribute("aria-busy");
  mine.busy = false;
  if (answer.frame) main.dispatchEvent(new CustomEvent("answered", { detail: answer.frame }));
  if (turn !== mine) return;
  if (answer.frame) Object.assign(turn, { version: answer.frame.version, epoch: answer.frame.epoch, pages: answer.pages });
  if (answer.frame || answer.steps) return answer;
  if (!mine.token) close();
  warn(answer.message ?? msg("The app got no answer. See whether it happened before you tap again."));
}

async function look(seat, topic) {
  const { shared, due } = shown().turns;
  enter(looking, shared ? msg("For {player} alone", { player: nameOf(seat) }) : msg("Your secrets"));
  say("hint", msg("One moment…"));
  turn = { seat, wasDue: due.includes(seat) };
  const answer = await post(`seats/${seat}/look`, {});
  if (!answer) return;
  turn.token = answer.token;
  topics.replaceChildren(...answer.pages.map(({ id, title }) => Object.assign(button(title, () => openPage(id)), { value: id })));
  openPage(topic);
}

// `note` is said aloud, and `refusal` only with the secret, since it may tell of one.
function openPage(id, note, refusal) {
  const page = turn.pages.find((each) => each.id === id) ?? turn.pages[0];
  for (const tab of topics.children) tab.setAttribute("aria-pressed", tab.value === page.id);
  Object.assign(turn, { page: page.id, values: {}, later: [] });
  offer(page, note, refusal);
}

function offer(step, note, refusal, text = step.typed?.start ?? "") {
  const alert = refusal ? make("p", { className: "alert bad", textContent: isolated(refusal) }).outerHTML : "";
  turn.step = step;
  typed.hidden = !step.typed;
  typed.value = text;
  typed.inputMode = step.typed?.numeric ? "numeric" : "text";
  say("question", note || step.question || "");
  holding.offer({ ...step, html: alert + step.html }, () => {
    const { picked } = holding.state();
    if (picked && step.typed) typed.value = picked.values[step.typed.name];
    showProgress();
  });
  showProgress();
  rest([confirm]);
}

// Nothing here may depend on which key is picked.
function showProgress() {
  const [{ keys, typed: field }, { picked, wasSeen }] = [turn.step, holding.state()];
  confirm.textContent = keys.length || field ? msg("Confirm") : msg("Done");
  confirm.disabled = field ? field.needed && !typed.value.trim() : keys.length ? !picked : !wasSeen;
  if (field) say("hint", msg("Hold to read the question, and to check what you have typed above."));
  else if (picked) say("hint", keys.length > 1 ? msg("Picked. Hold to check it, or tap Confirm.") : msg("Tap Confirm, or hold to see it again."));
  else if (keys.length > 1) say("hint", msg("Hold the button below, slide to your choice, and let go."));
  else say("hint", msg("Hold the button below, where only you can see."));
}

async function goOn() {
  const [{ step }, { picked }] = [turn, holding.state()];
  if (!step.typed && !picked) return turn.wasDue && !shown().turns.due.includes(turn.seat) ? passOn() : close();
  Object.assign(turn.values, step.typed ? { [step.typed.name]: typed.value || step.typed.blank } : picked.values);
  turn.later.unshift(...(picked?.then ?? []));
  if (turn.later.length) return offer(turn.later.shift());
  const wasDue = shown().turns.due.includes(turn.seat);
  const answer = await post(`choices?epoch=${turn.epoch}`, { ...turn.values, version: turn.version });
  if (!answer) return;
  const notDone = msg("That was not done. Hold to read why.");
  if (answer.steps) offer((turn.later = answer.steps).shift());
  else if (answer.refused && step.typed) offer(step, notDone, answer.refused, typed.value);
  else if (answer.refused) openPage(turn.page, notDone, answer.refused);
  else if (answer.frame.turns.due.includes(turn.seat) || !(wasDue || answer.frame.turns.due.length)) openPage(turn.page, msg("That is done."));
  else passOn();
}

looking.addEventListener("submit", (event) => {
  event.preventDefault();
  if (turn?.step && !turn.busy && !confirm.disabled) goOn().then(restUnderFinger);
});

typed.addEventListener("input", () => {
  holding.unpick();
  showProgress();
});

main.addEventListener("moved", () => awaited && !shown().turns?.due.includes(awaited) && passOn());
sheets.onChange(() => dialog.open || forget());
document.addEventListener("visibilitychange", () => document.hidden && dialog.open && close());
addEventListener("pagehide", () => {
  forget();
  dialog.close();
});
