// What a tap does. A tally always counts, and can wait. A step is done once, on the table that the player saw, or not at all.
import { root } from "../addresses.js";
import { tapOn } from "./meters.js";
import { dismiss, notice, tell, warn } from "./notices.js";
import { makeOutbox } from "./outbox.js";
import { rest, restUnderFinger, whenTooEarly } from "./resting.js";
import * as sheets from "./sheets.js";
import { load, newId, save } from "../store.js";
import { stepsBack } from "./sync.js";
import { msg } from "../words.js";

const main = document.querySelector("main");

function complain(text) {
  if (sheets.complain(text)) return;
  if (sheets.isOpen()) warn(text);
  notice("not-done", text);
}

// A button's action, with whatever is picked in its panel filled in.
function bodyOf(button) {
  const body = JSON.parse(button.dataset.act);
  for (const pick of button.closest("section, dialog")?.querySelectorAll(".pick :checked") ?? []) {
    if (body[pick.name] === null) body[pick.name] = pick.value;
  }
  return body;
}

function openSheet(id) {
  const sheet = document.getElementById(`sheet-${id}`);
  // A tablet may have it in view already.
  if (!sheet.open && sheet.offsetParent && !sheets.isOpen()) return sheet.animate({ opacity: [0.2, 1] }, 600);
  sheets.close((each) => each.id !== "sheet-more");
  sheets.open(sheet);
}

// Gives the outbox of tallies.
export function takeTaps({ table, sync, post, showAnswer, showWaiting, isLive }) {
  const outbox = makeOutbox(table, sendTally, showWaiting);
  const ownLines = () => load(`own:${table}`, []);
  let busy;

  function showOwn(frame, own, aloud) {
    save(`own:${table}`, [...ownLines().slice(-60), frame.version]);
    showAnswer(frame, own, aloud);
  }

  async function sendTally(tap) {
    const answer = await post(tap.body).catch((error) => {
      if (error.said) tell([error.said, msg("Your tap is waiting.")].join(" "));
      throw error;
    });
    return () => {
      if (answer.order) return showOwn(answer, "tally");
      const taps = [...(load(`refused:${table}`)?.taps ?? []), tap.name];
      save(`refused:${table}`, { taps, reason: answer.refused ?? answer.invalid ?? msg("It needs an answer first.") });
      showRefused();
    };
  }

  function showRefused() {
    const refused = load(`refused:${table}`);
    if (!refused) return;
    const text = [msg("Not counted: {taps}.", { taps: refused.taps.join(", ") }), refused.reason].join(" ");
    notice("refused", text, () => save(`refused:${table}`, null));
    if (sheets.isOpen()) warn(text);
  }

  function tally(button) {
    outbox.add(bodyOf(button), tapOn(button, outbox.waiting()));
    if (button.closest("dialog[open]")) sheets.closeFinished();
  }

  // `seen` is the table as it was when the player began, however many questions follow.
  async function exchange(body, seen) {
    const queued = outbox.waiting().length;
    await outbox.flush();
    if (outbox.waiting().length) throw { said: msg("This was not done, as earlier taps are still waiting to be sent.") };
    const version = sync.versionFor(body.action, seen, queued);
    const request = [{ ...body, id: newId(), version }, sync.shown.epoch];
    // The same id again is harmless, and tells us what became of the first.
    const answer = await post(...request).catch(() => post(...request));
    if (answer.ask) {
      const more = (values) => (values.cards ? { ...values, cards: [...(body.cards ?? []), values.cards] } : values);
      sheets.ask(answer.ask, (values) => busy || step({ ...body, ...more(values) }, seen));
    } else if (answer.order) {
      const fromPage = document.querySelector("#page[open], #sheet-more[open]");
      sheets.closeFinished();
      showOwn(answer, "step", fromPage || stepsBack(body.action));
      restUnderFinger();
      const goesOn = !fromPage && !stepsBack(body.action) && sync.shown.version === answer.version;
      const follower = goesOn && document.querySelector(".primary[data-follows]");
      if (follower) await exchange(bodyOf(follower), { ...seen, version: answer.version });
    } else {
      const behind = answer.refused && version !== sync.latest.version;
      // What was typed is kept. The player has now been told, so Done again is meant for the table as it is.
      if (behind && sheets.holdsTyping()) Object.assign(seen, sync.latest);
      else if (behind) sheets.closeQuestion();
      complain(answer.refused ?? answer.invalid);
      restUnderFinger();
    }
  }

  function step(body, seen, button) {
    if (!isLive()) return complain(msg("No connection. This needs the server, so that every phone sees the same cards."));
    dismiss("not-done");
    main.toggleAttribute("data-busy", true);
    button?.toggleAttribute("data-sending", true);
    const done = exchange(body, seen)
      .catch((error) => complain(error.said ?? msg("The app got no answer. See whether it happened before you tap again.")))
      .then(() => {
        busy = null;
        main.removeAttribute("data-busy");
        button?.removeAttribute("data-sending");
        if (button) rest([button]);
      });
    busy = { button, done };
  }

  // Undo asks first if its line came from another phone, since it was then probably not what the player had in mind.
  function questionFor(button) {
    const { asks, line } = button.dataset;
    if (line && !outbox.waiting().length && !ownLines().includes(+line)) return [msg("Undo another phone's action?"), button.title, msg("Undo it")];
    return asks && JSON.parse(asks);
  }

  // One that is tapped while another step is out takes its turn, if it still means the same by then.
  async function press(button) {
    const [meant, label] = [button.dataset.act, button.textContent];
    if (busy && (busy.button === button || !busy.button || "queued" in button.dataset)) return;
    if (busy) {
      button.toggleAttribute("data-queued", true);
      while (busy) await busy.done;
      button.removeAttribute("data-queued");
      const same = button.isConnected && button.dataset.act === meant && !document.querySelector("#ask[open]");
      if (!same) return complain(msg("“{button}” was not done, as the table had changed.", { button: label.trim() }));
    }
    const [body, seen, question] = [bodyOf(button), sync.seen(Date.now()), questionFor(button)];
    if (question && isLive()) sheets.confirm(question, () => busy || step(body, seen));
    else step(body, seen, button);
  }

  async function openPage(opener) {
    if ("sending" in opener.dataset) return;
    opener.toggleAttribute("data-sending", true);
    main.toggleAttribute("data-loading", true);
    const url = opener.href ?? new URL(opener.dataset.sheet, `${location.origin}${root}/t/${table}/`).href;
    await sheets.openPage(url).catch(() => complain(msg("No connection, so that can't be opened now.")));
    sheets.close((each) => each.id !== "sheet-more");
    opener.removeAttribute("data-sending");
    main.removeAttribute("data-loading");
  }

  addEventListener("click", (event) => {
    const target = event.target.closest("[data-act], [data-opens], [data-sheet]");
    if (!target) return;
    event.preventDefault();
    if (target.dataset.by) tally(target);
    else if (target.dataset.act) press(target);
    else if (target.dataset.opens) openSheet(target.dataset.opens);
    else openPage(target);
  });

  main.addEventListener("answered", ({ detail }) => showOwn(detail, "step"));
  whenTooEarly(() => warn(msg("That button had only just changed, so nothing was done. Look, and tap again.")));
  showRefused();
  return outbox;
}
