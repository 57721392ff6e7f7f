"""Works out whom the names in a play stand for. This is done before it is stored, and what reads it goes by the ids."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from companion.engine.logbook import SEAT
from companion.engine.messages import Text, english
from companion.engine.setups.setup import Side
from companion.engine.text.parsing import slug
from companion.engine.text.short_names import meant_by
from companion.store.plays import Play, WinnerId


def meant(typed: str, names: Sequence[str]) -> str:
    """The one name that somebody meant: itself, else the only one that it is short for, else the longest within it."""
    if typed in names:
        return typed
    words = f"-{slug(typed)}-"
    if same := [name for name in names if f"-{slug(name)}-" == words != "--"]:
        return same[0]
    # A number by itself is no short form, and no part of another name: Player 1 is not Level 1.
    worded = {name: [name] for name in names if slug(name) and not slug(name).isdigit()}
    if not words.strip("-").isdigit() and (shortened := meant_by(typed, worded)):
        return shortened[0] if len(shortened) == 1 else ""
    return max((name for name in worded if f"-{slug(name)}-" in words), key=len, default="")


def by_english(texts: Iterable[Text]) -> dict[str, Text]:
    """For matching what somebody typed. Of two that read alike, the first is kept."""
    found: dict[str, Text] = {}
    for text in texts:
        found.setdefault(english(text), text)
    return found


def identified(play: Play, rivals: Sequence[Side] = ()) -> Play:
    """With `stand_ins`, `victors` and `winner_ids`, and with `sides` unless it has them already."""
    if (stand_ins := _stand_ins(play)) != play.stand_ins:
        play = replace(play, stand_ins=stand_ins)
    if not play.winners:
        return replace(play, sides=(), victors=(), winner_ids=()) if play.sides or play.winner_ids else play
    winners = [english(name) for name in play.winners]
    play = replace(play, sides=play.sides or _sides(play, winners, rivals))
    victors = tuple(name for name in play.players if _has_won(play, winners, name))
    return replace(play, victors=victors, winner_ids=_winner_ids(play, winners))


def _stand_ins(play: Play) -> dict[str, Side]:
    """In a file, all that marks a seat is that it is named after a tag, and has no role unless it is numbered."""
    tagged = {tag.value for tag in play.tags}
    # Somebody who has a place of another name is a person, even if a card is called as they are.
    placed = {seat.name for seat in play.seats if seat.id != slug(seat.name)} - play.stand_ins.keys()
    numbered = {tag.value for tag in play.tags if tag.facet == SEAT}
    unplaced = (
        name for name in play.players if slug(name) in numbered or (name not in play.roles and name not in placed)
    )
    seats = {name: play.stand_ins.get(name) or Side(slug(name), name) for name in unplaced}
    return {name: seat for name, seat in seats.items() if seat.id in tagged}


def _sides(play: Play, winners: Sequence[str], rivals: Sequence[Side]) -> tuple[str, ...]:
    every = [
        *((seat.id, seat.name) for seat in play.seats),
        *((side.id, english(side.name)) for side in rivals),
        *((tag.value, english(tag.label)) for tag in play.tags),
    ]
    names = [name for _, name in every]
    found = {meant(winner, [*play.players, *names]) for winner in winners}
    # A table that the first release logged has its seats' short names as players.
    found |= {meant(name, names) for name in found if name not in play.people}
    return tuple(dict.fromkeys(key for key, name in every if name in found))


def _has_won(play: Play, winners: Sequence[str], player: str) -> bool:
    if set(winners).issubset(play.players):
        return player in winners
    if play.sides and (own := play.ids_of(player)):
        return not set(own).isdisjoint(play.sides)
    return any(meant(winner, play.players) == player for winner in winners)


def _winner_ids(play: Play, winners: Sequence[str]) -> tuple[WinnerId, ...]:
    known = {name: WinnerId(player=name) for name in play.players}
    for tag in play.tags:
        known.setdefault(english(tag.label), WinnerId(tag=tag.value))
    known.pop("", None)
    return tuple(known.get(meant(winner, list(known)), WinnerId()) for winner in winners)
