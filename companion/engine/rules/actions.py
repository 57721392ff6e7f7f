"""The actions that work on any table. A game may replace one, and call it for the cases it leaves alone."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import count

from companion.engine.errors import Invalid, NotNow
from companion.engine.messages import Text, msg, nmsg, numbered, sentences
from companion.engine.rules import cards
from companion.engine.rules.arguments import Answer, Ask, Field
from companion.engine.rules.draft import Draft
from companion.engine.tables.parts import Card, Counter, Face, Pile

Action = Callable[[Draft], None]

EXTRA = "extra-"
"""Starts the id of a part that players added during play."""
MOST_EXTRAS = 20
CORRECTIONS = ("set", "set-track", "move", "peek", "shuffle")
"""The actions that overrule a game. Where it has secrets they could give one away, so every phone is told."""
_DRAWN = "-drawn"
_WHICH_PILE = msg("Which pile?")


def which_counter(draft: Draft) -> Counter:
    answers = [Answer(counter.id, counter.name) for counter in draft.counters.values()]
    return draft.counters[draft.args.choice("counter", msg("Which counter?"), answers)]


def which_pile(draft: Draft, name: str = "pile", question: Text = _WHICH_PILE) -> Pile:
    if not draft.piles:
        raise NotNow(msg("This table has no pile."), name)
    answers = [Answer(pile.id, pile.name) for pile in draft.piles.values()]
    return draft.piles[draft.args.choice(name, question, answers)]


def which_card(draft: Draft, pile: Pile) -> int:
    if not pile.cards:
        raise NotNow(msg("{pile} is empty.", pile=pile.name), "pile")
    answers = [Answer(n, numbered(n + 1, cards.name_of(draft, card))) for n, card in enumerate(pile.cards)]
    field = Field("position", msg("Which card of {pile}, from the top?", pile=pile.name), "choice", tuple(answers))
    if len(answers) == 1:
        return int(draft.args.optional(field) or 0)
    return int(draft.args.ask(field.label, field)["position"])


def how_many(draft: Draft) -> int:
    return draft.args.number("by", msg("By how much?"), -9999, 9999)


def add(draft: Draft) -> None:
    """It happened at the table, so it is logged even at a limit. Once an earlier line is taken back, it may count."""
    add_and_say(draft, which_counter(draft).id, how_many(draft))


def add_and_say(draft: Draft, counter_id: str, by: int) -> None:
    counted = draft.add(counter_id, by)
    counter = draft.counters[counter_id]
    told: dict[str, Text | int] = {"counter": counter.name, "by": by, "value": counter.value}
    if counted == by:
        draft.say(msg("{counter} {by:+}, now {value}.", **told))
        return
    if counted:
        draft.say(msg("{counter} {by:+}, counted as {counted:+}, now {value}.", counted=counted, **told))
    else:
        draft.say(msg("{counter} {by:+}, but the count stays at {value}.", **told))
    if counter.value != (counter.maximum if by > 0 else counter.minimum):
        supply = draft.counters[counter.supply]
        draft.say(msg("{counter} can go no further than {value}.", counter=supply.name, value=supply.value))


def set_counter(draft: Draft) -> None:
    counter = which_counter(draft)
    field = Field("value", counter.name, minimum=counter.minimum, maximum=counter.maximum, start=counter.value)
    value = draft.args.ask(msg("What should {counter} be?", counter=counter.name), field)["value"]
    draft.set_count(counter.id, value)
    draft.say(msg("{counter} corrected from {old} to {new}.", counter=counter.name, old=counter.value, new=value))


def draw(draft: Draft) -> None:
    pile = which_pile(draft)
    card = cards.draw(draft, pile.id)
    text = draft.faces[card.face].text if card.seen else ""
    draft.say(sentences(msg("Drew {card} from {pile}.", card=cards.name_of(draft, card), pile=pile.name), text))


def move(draft: Draft) -> None:
    source = which_pile(draft)
    position = which_card(draft, source)
    target = which_pile(draft, "to", msg("To which pile?"))
    if draft.table.has_secrets and (source.naming == "dealt") != (target.naming == "dealt"):
        # Naming a real card swaps stand-ins about, which would change the cards in players' hands.
        raise NotNow(msg("In a game with secrets, the app's cards and real ones stay apart."), "to")
    others = len(target.cards) - (source is target)
    places = [
        Answer(0, msg("On top")),
        *(Answer(n, nmsg("Under {count} card", "Under {count} cards", n)) for n in range(1, others)),
    ]
    field = Field(
        "at", msg("Where in {pile}?", pile=target.name), "choice", (*places, Answer(others, msg("At the bottom")))
    )
    at = draft.args.ask(field.label, field)["at"] if others and not target.face_up else draft.args.optional(field)
    if target.face_up or target.owner:
        _confirm_showing(draft, source, position, draft.seats[target.owner].name if target.owner else "")
    card = cards.move(draft, source.id, target.id, position, at or 0)
    draft.say(
        msg(
            "Moved {card} from {source} to {target}.",
            card=cards.name_of(draft, card),
            source=source.name,
            target=target.name,
        )
    )


def _confirm_showing(draft: Draft, pile: Pile, position: int, seat: Text = "") -> None:
    """One stray tap must not spoil a game with secrets."""
    if not draft.table.has_secrets:
        return
    consent = Field("confirm", msg("Show it"), "consent")
    if not draft.args.optional(consent) and not cards.is_known(draft, pile.cards[position]):
        who = msg("{seat} will see this card.", seat=seat) if seat else msg("Everyone will see this card.")
        notes = (who, msg("Every phone is told, and Undo can't make it secret again."))
        raise Ask(msg("Show a hidden card of {pile}?", pile=pile.name), [consent], dict.fromkeys(notes, ()))


def peek(draft: Draft) -> None:
    pile = which_pile(draft)
    position = which_card(draft, pile)
    _confirm_showing(draft, pile, position)
    card = cards.reveal(draft, pile.id, position, needed=True)
    draft.say(
        msg("Card {number} of {pile} is {card}.", number=position + 1, pile=pile.name, card=cards.name_of(draft, card))
    )


def shuffle(draft: Draft) -> None:
    pile = which_pile(draft)
    if pile.face_up or len(pile.cards) < 2:
        raise NotNow(
            msg("Only a face-down pile of two or more can be shuffled, and {pile} is not.", pile=pile.name), "pile"
        )
    cards.shuffle(draft, pile.id)
    draft.say(msg("Shuffled {pile}.", pile=pile.name))


def set_track(draft: Draft, lowest_lap: int = 1) -> None:
    tracks = [Answer(track.id, track.name) for track in draft.tracks.values()]
    if not tracks:
        raise NotNow(msg("This table has no track."), "track")
    track = draft.tracks[draft.args.choice("track", msg("Which track?"), tracks)]
    steps = tuple(Answer(n, step) for n, step in enumerate(track.steps))
    given = draft.args.ask(
        msg("Where should {track} be?", track=track.name),
        Field("at", msg("Step"), "choice", steps, start=track.at),
        Field("lap", msg("Time round"), minimum=lowest_lap, start=track.lap, optional=True),
    )
    track = replace(track, at=given["at"], lap=track.lap if given["lap"] is None else given["lap"])
    draft.put(track)
    draft.say(msg("{track} corrected to {step} ({lap}).", track=track.name, step=track.step, lap=track.lap))


def _extra_id(draft: Draft) -> str:
    taken = [key for key in (*draft.counters, *draft.piles) if key.startswith(EXTRA)]
    if sum(not key.endswith(_DRAWN) for key in taken) >= MOST_EXTRAS:
        raise NotNow(msg("A table takes {most} added parts at most.", most=MOST_EXTRAS))
    free = next(key for n in count(len(taken) + 1) if (key := f"{EXTRA}{n}") not in taken)
    return str(draft.recalled.setdefault("id", free))


_NAME = Field("name", msg("Name"), "text", minimum=1, maximum=40)


def new_counter(draft: Draft) -> None:
    start = Field("value", msg("Starts at"), minimum=-999, start=0, optional=True)
    given = draft.args.ask(msg("What should it count?"), _NAME, start)
    draft.put(Counter(_extra_id(draft), given["name"], given["value"] or 0, minimum=-999))
    draft.say(msg("Added the counter {name}.", name=given["name"]))


def new_pile(draft: Draft) -> None:
    faces = Field("faces", msg("Its cards, with commas between"), "text", minimum=1, maximum=1000)
    given = draft.args.ask(msg("What is in the pile? The app shuffles it."), _NAME, faces)
    pile_id, name = _extra_id(draft), given["name"]
    names = [part.strip() for part in given["faces"].split(",") if part.strip()]
    if not names:
        raise Invalid(msg("Name at least one card, as in: Sun, Moon, Moon."), "faces")
    deck = cards.deal(draft, pile_id, [Face(f"{pile_id}-{names.index(each) + 1}", each) for each in names])
    drawn = Pile(pile_id + _DRAWN, msg("{pile}: drawn", pile=name), face_up=True)
    draft.put(Pile(pile_id, name, tuple(deck), draws_to=drawn.id, refills_from=drawn.id, odds=True), drawn)
    draft.say(
        nmsg(
            "Added the pile {name}, of {count} card.", "Added the pile {name}, of {count} cards.", len(deck), name=name
        )
    )


def drawn_pile_of(card: Card) -> str:
    """Where this card of an added pile goes when it is drawn."""
    return card.face.rpartition("-")[0] + _DRAWN


COMMON: Mapping[str, Action] = {
    "add": add,
    "set": set_counter,
    "draw": draw,
    "move": move,
    "peek": peek,
    "shuffle": shuffle,
    "set-track": set_track,
    "new-counter": new_counter,
    "new-pile": new_pile,
}
