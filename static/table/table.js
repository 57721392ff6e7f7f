// A live table: shows the frames that the server renders, and the state of the connection.
import { isStaticSite, root } from "../addresses.js";
import "./awake.js";
import { showLogged } from "./logged.js";
import { showMeters } from "./meters.js";
import { adoptParts, showParts } from "./morph.js";
import { notice, showLink, tell } from "./notices.js";
import { showPhase } from "./now.js";
import { showTicks } from "../page.js";
import { guarding, markControls, rest } from "./resting.js";
import * as sheets from "./sheets.js";
import { load, save } from "../store.js";
import { watch } from "./stream.js";
import { REACTION, Sync } from "./sync.js";
import { takeTaps } from "./taps.js";
import { keepView, keptView } from "../views.js";
import { msg, nmsg } from "../words.js";

const main = document.querySelector("main");
const { table, title, game, build } = main.dataset;
const api = `${root}/api/v1/tables/${table}`;
const [head, who] = ["head", "who"].map((id) => document.getElementById(id));
const NOTHING = { version: -1, build, order: [], parts: {} };
// The service worker's copy of this page has no head and no parts.
const kept = keptView(table);
const sync = new Sync(head ? { ...JSON.parse(head.dataset.head), parts: {} } : kept?.build === build ? kept : NOTHING);
const outbox = takeTaps({ table, sync, post, showAnswer, showWaiting, isLive: () => isStaticSite || state === "live" });

let state = head ? "live" : "offline";
let stateShown = state;
let lostAt = head ? undefined : Date.now();
let posts = Promise.resolve();
let holdTimer, noticeTimer, stateTimer, reconnect;

// For `seats.js`, which only a game with seats loads.
export const shown = () => sync.shown;

function draw(frame, before, own) {
  const changed = guarding(() => showParts(frame, before), own);
  main.dataset.version = frame.version;
  sheets.tidy();
  showTicks();
  showPhase();
  return changed;
}

function remember() {
  showLogged(table, sync.shown);
  main.dispatchEvent(new Event("moved"));
  save(`table:${table}`, sync.shown.over ? null : { id: table, title, game, at: Date.now() });
}

// Never while a sheet is open, nor again and again if the old page keeps coming back.
function upgrade() {
  const [wanted, tried] = [sync.shown.build, load(`reloaded:${table}`)];
  if (wanted === build || sheets.isOpen() || (tried?.build === wanted && Date.now() - tried.at < 30000)) return;
  save(`reloaded:${table}`, { build: wanted, at: Date.now() });
  location.reload();
}

const signed = ({ who, news }) => (who ? msg("{player}: {news}", { player: who, news }) : msg("Another phone: {news}", { news }));

// `own` is the kind of this phone's tap that the frame answers. `aloud`: its result may not be in sight.
function show(frame, own, aloud) {
  const change = sync.accept(frame, own, Date.now());
  if (!change) return;
  if (change.changedSeat || change.ended) sheets.close();
  const changed = draw(frame, change.before.parts, own);
  if (changed.length || change.moved || change.restarted) keepView(table, frame);
  if (!change.moved) return;
  if (change.ended) rest(main.querySelectorAll(".primary"), 3 * REACTION);
  if (change.wentBack) notice("restored", msg("The table went back to an earlier save. Check the log."));
  if (frame.news) tell(own ? frame.news : signed(frame), Boolean(own) && !aloud);
  if (!own) highlight(changed);
  remember();
  sheets.refresh();
}

function highlight(changed) {
  for (const part of changed.filter((each) => each.matches(".panels > *, .side > *"))) {
    part.classList.add("changed");
    setTimeout(() => part.classList.remove("changed"), 1500);
  }
  // Until then, a step counts as meant for the table as it was.
  main.toggleAttribute("data-unnoticed", true);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => main.removeAttribute("data-unnoticed"), REACTION);
}

function onFrame(frame) {
  if (sync.hold(frame)) release();
  else holdTimer ??= setTimeout(release, 2000);
}

function release() {
  clearTimeout(holdTimer);
  holdTimer = null;
  const frame = sync.release();
  if (frame) show(frame);
}

function showAnswer(frame, own, aloud) {
  if (!sync.isCurrent(frame, frame.askedIn)) return;
  if (frame.epoch !== sync.shown.epoch || frame.seat !== sync.shown.seat) {
    sync.release();
    reconnect?.();
  }
  show(frame, own, aloud);
}

async function send(body, epoch) {
  const response = await fetch(`${api}/actions?as=html&epoch=${epoch}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ who: load("who", ""), ...body }),
    signal: AbortSignal.timeout(6000),
  });
  const answer = await response.json();
  if (response.status === 429 || response.status >= 500) throw Object.assign(new Error(), { said: answer.message });
  return response.ok ? { ...answer, askedIn: epoch } : { invalid: answer.message };
}

// Resolves to the server's answer, or throws if there was none or it said to try later. Taps go in the order made.
function post(body, epoch = sync.shown.epoch) {
  sync.sent();
  const answer = posts.then(() => send(body, epoch));
  posts = answer.catch(() => {}).then(() => sync.answered() && setTimeout(release));
  return answer;
}

function linkText(waiting) {
  if (stateShown === "live") return "";
  if (stateShown === "gone" && isStaticSite) return msg("This phone has no such table. The browser may have cleared this site's data.");
  if (isStaticSite) return msg("Not live yet: this screen may be a few moves old. The app is starting, and nothing is lost.");
  if (stateShown === "gone") return msg("The server has no such table, or this phone has lost its key. Scan the table's QR code again.");
  const sentences = [
    msg("No connection."),
    waiting ? nmsg("{count} tap is waiting.", "{count} taps are waiting.", waiting) : msg("Counting goes on, and will be sent."),
    msg("The app can't turn up cards."),
  ];
  if (Date.now() - lostAt > 30000) sentences.push(msg("If the host's address has changed, scan its QR code again."));
  return sentences.join(" ");
}

function showWaiting() {
  const taps = outbox.waiting();
  main.toggleAttribute("data-offline", stateShown !== "live" && !isStaticSite);
  showMeters(taps);
  markControls();
  showLink(linkText(taps.length));
}

function showState() {
  stateShown = state;
  showWaiting();
}

function onState(next) {
  const was = state;
  state = next;
  main.dataset.online = state === "live";
  if (state === "gone") forget();
  if (state === "live") {
    clearTimeout(stateTimer);
    lostAt = undefined;
    outbox.flush();
    if (stateShown !== "live") tell(msg("Connected again."), true);
  }
  if (state === "offline" && was === "live") {
    lostAt = Date.now();
    // A blip that mends itself is not worth a word.
    stateTimer = setTimeout(showState, 1000);
  } else if (state !== "offline" || stateShown !== "live") showState();
}

function forget() {
  keepView(table, null);
  save(`table:${table}`, null);
  sheets.close();
  sync.accept(NOTHING, null, Date.now());
  draw(NOTHING, {});
}

who.value = load("who", "");
who.addEventListener("input", () => save("who", who.value));
addEventListener("storage", showWaiting);
addEventListener("resize", showWaiting);
sheets.onChange(showWaiting);
sheets.onChange(upgrade);

if (head) {
  head.remove();
  adoptParts(sync.shown.order);
  if (kept?.seat !== sync.shown.seat) keepView(table, null);
  remember();
  showPhase();
} else draw(sync.shown, {});
if (head || isStaticSite) showWaiting();
// The tap that led here may have been a double one.
rest(main.querySelectorAll(".primary"));
main.toggleAttribute("data-ready", true);
const connect = () => (reconnect = watch(api, onFrame, onState));
// There the first request starts Python, which would take the processor from the kept screen.
if (isStaticSite && !head) requestAnimationFrame(() => setTimeout(connect));
else connect();
