// What only a game with seats needs: starting a turn with the phone, and telling a phone that it has lost a seat.
import { dismiss, notice, warn } from "./notices.js";
import * as sheets from "./sheets.js";
import { load, save } from "../store.js";
import { shown } from "./table.js";
import { msg } from "../words.js";

const main = document.querySelector("main");
const key = `seat:${main.dataset.table}`;
let turn, failures = 0;

// A browser remembers an import that failed, so each try has its own address.
function fetchTurn() {
  const address = document.getElementById("turn").dataset.script + (failures ? `?${failures}` : "");
  turn ??= import(address).catch(() => {
    turn = null;
    failures++;
  });
  return turn;
}

// The notice comes back at every visit, until it is dismissed.
function watchSeats({ seat = "", version }) {
  const [held, before] = [seat.split(" "), load(key)];
  // An older frame, such as a kept one, says nothing of what became of a seat.
  if (before && version <= before.version) return;
  const losses = [...document.querySelectorAll("[data-lost]")].filter(
    ({ dataset }) => before?.seat.split(" ").includes(dataset.lost) && !held.includes(dataset.lost) && dataset.at > before.version,
  );
  const note = () => save(key, shown().seat ? { seat: shown().seat, version: shown().version } : null);
  if (losses.length) {
    const text = losses.map((loss) => loss.textContent).join(" ");
    if (!document.getElementById("lost-seat")?.textContent.includes(text)) notice("lost-seat", text, note);
  } else {
    dismiss("lost-seat");
    note();
  }
}

function follow() {
  watchSeats(shown());
  if (shown().turns) fetchTurn();
}

addEventListener("click", async ({ target }) => {
  if (target.closest("[data-opens=seats]")) document.querySelector("[data-asked]")?.scrollIntoView({ block: "center" });
  const topic = target.closest("[data-turn]")?.dataset.turn;
  if (topic === undefined) return;
  if (!shown().turns) return sheets.open(document.getElementById("sheet-seats"));
  const loaded = await fetchTurn();
  if (loaded) loaded.start(topic);
  else warn(msg("No connection, so that can't be opened now."));
});

main.addEventListener("moved", follow);
follow();
