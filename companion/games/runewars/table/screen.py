"""What a Runewars table shows to everyone. A seat's secrets are in `secret_pages.py`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.engine.messages import Text, all_of, msg, nmsg, sentences, with_commas
from companion.engine.views.screen import Button, Buttons, Panel, Paragraph, Question, Row, Rows, Screen
from companion.engine.views.view import View
from companion.games.runewars.data import Fate, Reminder
from companion.games.runewars.table import board, reference, sealed, secret_pages, state, victory
from companion.games.runewars.table.deck import DECK
from companion.games.runewars.table.fate_panels import FatePanels
from companion.games.runewars.table.slots import BID, BIDS, DEALS_FATE, ELIMINATED, ORDER, Seal
from companion.games.runewars.war import SEASONS, War

_TIED_BIDS = msg("The Primarch settles a tie, or else the tied player with most influence left.")
_DROPS_SEALS = msg("Every sealed Order and bid is dropped unseen. This can't be undone.")
_CALL_OFF = Question(
    msg("Call off the bid?"), msg("Every sealed bid is dropped unseen. This can't be undone."), msg("Drop the bids")
)


class _Now(NamedTuple):
    title: Text
    prompt: Text
    primary: Button
    phase: str = "season-card"
    waiting: Sequence[str] = ()


class Screens:
    """Holds what is the same at every tap."""

    def __init__(self, fate: Fate, reminders: Sequence[Reminder], war: War) -> None:
        self._fate, self._reminders, self._war = fate, reminders, war
        self._fate_panels, self._rule_panels = FatePanels(fate, war.revised), reference.rule_panels(reminders)

    def screen(self, view: View) -> Screen:
        war = self._war.played_by(view.players)
        now, track, over = _what_now(war, view), view.tracks["season"], state.is_over(war, view)
        year = (board.year(war, view),)
        panels = (
            Panel("orders", msg("This season"), (board.cards(war, view),), quiet=True),
            Panel("calls", msg("Also this season"), (_calls(war, view),), quiet=True),
            Panel("year", msg("Orders this year"), year, True, icon="hourglass"),
            *self._fate_panels.panels(view),
            reference.battle(self._fate, war, view),
            _players(war, view),
            *self._rule_panels,
        )
        return Screen(
            msg("The war is over")
            if over or view.result
            else msg("{season}, year {year} of {years}", season=track.step, year=track.lap, years=war.years),
            now.prompt,
            now.primary,
            panels,
            title=now.title,
            alerts=() if over or view.proposal else tuple(_alerts(war, view)),
            phases=reference.phases(war, view, self._reminders),
            phase=now.phase,
            dealt=(DECK,) if DEALS_FATE.of(view) else (),
            undecided=over and not (view.proposal and view.proposal.victors),
            record=victory.record(war, view),
            secrets=secret_pages.pages(war, view) if view.seat else (),
            waiting=tuple(now.waiting),
        )


def _has_seats(war: War, view: View) -> bool:
    return any(view.seats[key].taken for key in state.playing(war, view))


def _what_now(war: War, view: View) -> _Now:
    if state.is_over(war, view):
        count = Button(msg("Count the runes"), "finish", {"winner": "count"})
        return _Now(msg("Count the runes"), msg("Turn up every rune token. Most dragon runes wins."), count, "")
    if key := state.due_claim(war, view):
        name, resolve = war.factions[key].short, Button(msg("Resolve the claim"), "resolve-claim")
        return _Now(
            msg("{faction}'s claim falls due", faction=name),
            msg("The Victory card comes before the Season card."),
            resolve,
        )
    if state.sealed(war, view, BID):
        return _bidding(war, view)
    if orders := state.orders_in(view, state.turn(view)):
        prompt: Text = msg("Play them from left to right. Tap Turns for what is easy to forget.")
        if state.tied(orders) and not state.declared(view):
            prompt = msg("Play them from left to right. But in a tie, whoever has more influence goes first.")
        return _Now(msg("Resolve the Orders"), prompt, _onward(war, view), "turns")
    season = war.general.seasons[view.tracks["season"].at]
    title = msg("Draw a {season} card", season=season.name)
    effect = sentences(msg("Resolve it, and then the season's effect."), _effect(war, view))
    if not _has_seats(war, view):
        tip = msg("Then play Orders.") if state.turn(view) else msg("Then play Orders, with your cards or from Seats.")
        return _Now(title, sentences(effect, tip), _onward(war, view))
    waiting, reveal = state.awaited(war, view, ORDER), "reveal-orders"
    if waiting:
        return _Now(
            title, sentences(effect, msg("Then seal your Orders.")), _waiting(war, waiting, reveal), waiting=waiting
        )
    prompt = _by_hand(war, view, ORDER) or msg("Every Order is sealed.")
    return _Now(msg("Reveal the Orders"), prompt, Button(msg("Reveal the Orders"), reveal), "orders")


def _effect(war: War, view: View) -> Text:
    season = war.general.seasons[view.tracks["season"].at]
    if season.id == "fall" and DEALS_FATE.of(view):
        return msg("Everyone takes 2 influence or 1 Tactics card. The Fate deck is reshuffled already.")
    return season.text


def _waiting(war: War, keys: Sequence[str], action: str) -> Button:
    return Button(msg("Waiting for {factions}", factions=all_of(state.names(war, keys))), action, off=True)


def _holds_seals(war: War, view: View) -> bool:
    return any(seal.each(key).is_set(view) for seal in (ORDER, BID) for key in war.factions)


def _onward(war: War, view: View) -> Button:
    then = state.turn(view) + 1
    name = war.general.seasons[then % SEASONS].name if then % SEASONS else war.date(then)
    label = msg("End the last winter") if then == war.years * SEASONS else msg("On to {season}", season=name)
    return Button(label, "next-season", asks=_before_skipping(war, view))


def _before_skipping(war: War, view: View) -> Question | None:
    question = Question(msg("Leave this season?"), _DROPS_SEALS, msg("Drop them and move on"))
    return question if _holds_seals(war, view) else None


def _by_hand(war: War, view: View, seal: Seal) -> Text:
    """What a reveal still waits for once every seat has sealed, if anything."""
    names = state.names(war, [key for key in state.playing(war, view) if key not in state.sealed(war, view, seal)])
    if not names:
        return ""
    return nmsg(
        "Reveal once {factions} has chosen by hand.",
        "Reveal once {factions} have chosen by hand.",
        len(names),
        factions=all_of(names),
    )


def _bidding(war: War, view: View) -> _Now:
    title, waiting = msg("An influence bid"), state.awaited(war, view, BID)
    how = msg("Say how much influence you have, then make your bid in secret.")
    if waiting:
        return _Now(title, how, _waiting(war, waiting, "reveal-bids"), waiting=waiting)
    return _Now(
        title, _by_hand(war, view, BID) or msg("Every bid is sealed."), Button(msg("Reveal the bids"), "reveal-bids")
    )


def _alerts(war: War, view: View) -> Iterator[Paragraph]:
    now = state.turn(view)
    bidding = BIDS.at(view, now)
    # Orders push earlier bids aside, but a bid that an Order calls for is the news.
    if bidding and not state.sealed(war, view, BID) and (bidding["after_orders"] or not state.orders_in(view, now)):
        bids = state.with_bids(war, sealed.ranked(bidding["amounts"]))
        told = msg("Everyone pays their bid: {bids}.", bids=bids)
        yield Paragraph(sentences(told, _TIED_BIDS if state.tied(bidding["amounts"]) else ""), alert=True, id="bids")
    for key, due in state.claims(war, view).items():
        name = war.factions[key].short
        if due >= war.years * SEASONS:
            told = msg("The war ends before {faction}'s claim falls due.", faction=name)
        elif due > now:
            runes = nmsg("{count} rune", "{count} runes", war.runes)
            told = nmsg(
                "{faction} wins in {count} season, if they hold {runes}.",
                "{faction} wins in {count} seasons, if they hold {runes}.",
                due - now,
                faction=name,
                runes=runes,
            )
        else:
            told = nmsg(
                "{faction} wins now, if they hold {count} dragon rune.",
                "{faction} wins now, if they hold {count} dragon runes.",
                war.runes,
                faction=name,
            )
        yield Paragraph(told, alert=True, id=f"claim-{key}")
    for key in war.factions:
        yield from (
            Paragraph(sealed.played_twice(war, key, number), alert=True, id=f"repeated-{key}-{number}")
            for number in state.repeated(view, key)
        )


def _calls(war: War, view: View) -> Buttons:
    """Each button has the job that is of use just now, so that none sits greyed for most of a game."""
    over, tie = state.is_over(war, view), state.tied(state.orders_in(view, state.turn(view)))
    if tie and not state.declared(view):
        orders = Button(msg("Sort the tie"), "break-tie")
    else:
        orders = Button(msg("Orders this year"), opens="year")
    label = msg("Claim victory") if war.revised else nmsg("Show {count} rune", "Show {count} runes", war.runes)
    claim = Button(label, "claim", {"warn": True}, off=over)
    if state.sealed(war, view, BID):
        first = Button(msg("Call off the bid"), "cancel-bids", asks=_CALL_OFF)
    elif _has_seats(war, view) and not over:
        first = Button(msg("Bid influence"), turn=secret_pages.BID_PAGE)
    elif over or state.orders_in(view, state.turn(view)):
        first = _correction(view)
    else:
        first = Button(msg("Note the Orders"), "reveal-orders")
    return Buttons((first, orders, claim))


def _correction(view: View) -> Button:
    now = state.turn(view)
    played = now % SEASONS or state.orders_in(view, now)
    return Button(msg("Correct an Order"), "correct-order", {"warn": True}, off=not played)


def _players(war: War, view: View) -> Panel:
    out, rows = ELIMINATED.of(view), []
    for place, (key, faction) in enumerate(war.factions.items()):
        name = with_commas((faction.name, view.player(place)))
        if key in out:
            rows.append(Row(name, msg("Eliminated")))
        elif key == war.first_player:
            rows.append(Row(name, msg("{influence} starting influence, first player", influence=faction.influence)))
        else:
            rows.append(Row(name, msg("{influence} starting influence", influence=faction.influence)))
    eliminating = Question(msg("Eliminate a player?"), _DROPS_SEALS, msg("Go on")) if _holds_seals(war, view) else None
    resolved = state.verdicts_now(war, view).keys() - state.claims(war, view).keys()
    stuck = state.is_over(war, view) or bool(state.due_claim(war, view))
    buttons = (
        _correction(view),
        Button(msg("Unsort the tie"), "forget-tie", off=not state.declared(view)),
        Button(msg("Withdraw a claim"), "withdraw-claim", off=not state.claimants(war, view)),
        Button(msg("Reopen the claim"), "reopen-claim", off=not resolved),
        Button(msg("Eliminate a player"), "eliminate", off=len(out) + 1 >= len(war.factions), asks=eliminating),
        Button(msg("Reinstate a player"), "reinstate", off=not out),
        Button(msg("Call off the bid"), "cancel-bids", off=not state.sealed(war, view, BID), asks=_CALL_OFF),
        Button(msg("Skip to the next season"), "next-season", off=stuck, asks=_before_skipping(war, view)),
    )
    blocks = (Rows(tuple(rows)), Buttons(buttons, columns=2))
    return Panel("players", msg("Players, Orders and claims"), blocks, folded=True, icon="seat", beside=False)
