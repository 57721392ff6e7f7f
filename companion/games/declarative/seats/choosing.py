"""Choices that are made aloud: of some players, or of a number."""

from collections.abc import Sequence

from companion.engine.errors import Invalid
from companion.engine.messages import Text, msg, nmsg
from companion.engine.rules.arguments import Answer, Ask, Field
from companion.engine.rules.draft import Draft
from companion.engine.rules.slots import Slot, State
from companion.games.declarative.file.seats import EVERYONE
from companion.games.declarative.file.shapes import ROUND
from companion.games.declarative.file.table_parts import Effect
from companion.games.declarative.seats import players
from companion.games.declarative.setup.layout import Layout
from companion.games.declarative.table import present

_MOST_OFFERED = 12
_PICKED = Slot[list[list[int]]]("picked", "Each round in which a number was chosen, with that number", [])


def candidates(layout: Layout, state: State, effect: Effect) -> list[str]:
    return players.picked_out(layout, state, effect.among or EVERYONE, effect.but)


def how_many(layout: Layout, state: State, effect: Effect) -> int:
    """Fewer than the file asks for, if there are not so many to choose from."""
    return min(max(0, present.number(layout, state, effect.count)), len(candidates(layout, state, effect)))


def is_open(layout: Layout, state: State, effect: Effect) -> bool:
    """Whether there is anything to choose."""
    if effect.counter:
        return effect.counter in layout.shared
    return effect.marker in layout.markers and how_many(layout, state, effect) > 0


def request(layout: Layout, state: State, effect: Effect) -> Text:
    if effect.counter:
        return msg("{counter}: choose a number", counter=layout.name(effect.counter))
    count, marker = how_many(layout, state, effect), layout.name(effect.marker)
    return nmsg("{marker}: choose {count} player", "{marker}: choose {count} players", count, marker=marker)


def ticked(draft: Draft, title: Text, seats: Sequence[str], start: Sequence[str] = ()) -> list[str]:
    """Each seat's id is an argument, which is true if it is chosen. A program may leave the others out."""
    boxes = [Field(seat, draft.seats[seat].name, "flag", start=seat in start) for seat in seats]
    given = {box.name: draft.args.optional(box) for box in boxes}
    if all(tick is None for tick in given.values()):
        raise Ask(title, boxes)
    return [seat for seat, tick in given.items() if tick]


def choose(layout: Layout, draft: Draft, effect: Effect) -> None:
    title = request(layout, draft, effect)
    if effect.counter:
        _choose_a_number(layout, draft, effect, title)
        return
    seats, count = candidates(layout, draft, effect), how_many(layout, draft, effect)
    if count == 1:
        chosen = [draft.args.choice("player", title, [Answer(seat, draft.seats[seat].name) for seat in seats])]
    else:
        chosen = ticked(draft, title, seats) if count else []
    if len(chosen) != count:
        wrong = nmsg("Choose {count} player, not {number}.", "Choose {count} players, not {number}.", count,
                     number=len(chosen))  # fmt: skip
        raise Invalid(wrong, seats[0])
    players.give(layout, draft, effect.marker, chosen)
    draft.say(players.standing(layout, draft, effect.marker))


def _choose_a_number(layout: Layout, draft: Draft, effect: Effect, title: Text) -> None:
    score = layout.shared[effect.counter]
    least, most = score.counter.minimum, score.counter.maximum
    picked, lap = _PICKED.each(score.counter.id), present.number(layout, draft, ROUND)
    earlier = [[at, number] for at, number in picked.of(draft) if at < lap or not lap]

    def is_allowed(number: int) -> bool:
        draft.set_count(score.counter.id, number)
        is_used = effect.once and any(number == used for _, used in earlier)
        return not is_used and present.holds(layout, draft, effect.provided)

    if most - least < _MOST_OFFERED:
        every = range(least, most + 1)
        offered = [*filter(is_allowed, every)] or every
        number = draft.args.choice("value", title, [Answer(n, str(n)) for n in offered])
    elif not is_allowed(number := draft.args.number("value", title, least, most)):
        raise Invalid(msg("You may not choose {answer}.", answer=str(number)), "value")
    if effect.once:
        picked.set(draft, [*earlier, [lap, number]])
    draft.set_count(score.counter.id, number)
    draft.say(score.standing(number))


def correct_marker(layout: Layout, draft: Draft) -> None:
    ids = layout.design.group_ids
    names = {ids[name]: name for name, marker in layout.markers.items() if not marker.secret}
    answers = [Answer(key, layout.name(name)) for key, name in names.items()]
    name = names[draft.args.choice("marker", msg("Which marker?"), answers)]
    title = msg("Who should have {marker}?", marker=layout.name(name))
    players.give(
        layout, draft, name, ticked(draft, title, players.seats_of(layout), players.holders(layout, draft, name))
    )
    draft.overrules = True
    draft.say(msg("Corrected."))
    draft.say(players.standing(layout, draft, name))
