"""Checks the effects that are about seats, and refuses any that would give a secret away."""

from dataclasses import fields, replace

from companion.engine.content.records import written_name
from companion.engine.errors import quoted
from companion.engine.messages import all_of, msg
from companion.engine.text.parsing import slug
from companion.games.declarative.file.faults import NameIndex, fault
from companion.games.declarative.file.seats import NEIGHBOURS, SEAT_FIELDS, SOMEONE
from companion.games.declarative.file.shapes import MOST_DRAWN, texts_in
from companion.games.declarative.file.table_parts import Effect
from companion.games.declarative.reading.checking import NOT_A_COUNTER, NOT_A_PHASE, NOT_A_PILE, Checker
from companion.games.declarative.reading.play import PlayReader
from companion.games.declarative.reading.seats import NEEDS_SEATS, GroupReader

_ON_EVERY_EFFECT = ("do", "when", "unless", "if_")
_MAY_BE_SECRET = ("peek", "tell", "announce")
"""Nobody else sees whom the first two are done to. The last is how a file says that everyone may know."""
_MOST_CHOSEN = 12
SEEN_BY_ALL = msg(
    "{field}: everyone sees whom this is done to, which would give away {name}. Name a marker, or everyone. "
    "If all may know, first announce it with a marker."
)
_SECRET_MARKER = msg(
    "{field}: {name} is a secret marker, and everyone would see this. Only a vote's gives, mark and unmark move one."
)


def read_seat_effect(play: PlayReader, given: Effect, path: str) -> Effect:
    check = play.check
    if not check.design.seats:
        raise fault(path, NEEDS_SEATS)
    _check_fields(given, path)
    groups = GroupReader(check.design)
    votes = NameIndex.of(vote.name for vote in check.design.votes)
    is_random = given.do == "mark" and [slug(name) for name in texts_in(given.who)] == [SOMEONE]
    most = _MOST_CHOSEN if given.do == "choose" else MOST_DRAWN
    effect = replace(
        check.part(given, path),
        pile=given.pile and check.piles.find(given.pile, f"{path}.pile", NOT_A_PILE),
        phase=given.phase and check.phases.find(given.phase, f"{path}.phase", NOT_A_PHASE),
        counter=given.counter and check.counters.find(given.counter, f"{path}.counter", NOT_A_COUNTER),
        marker=given.marker and groups.marker(given.marker, f"{path}.marker"),
        vote=given.vote and votes.find(given.vote, f"{path}.vote", msg("{field}: {name} is not a vote.")),
        count=play.quantity(given.count, f"{path}.count", (0, most)),
        to=_destination(groups, given, f"{path}.to"),
        who=(SOMEONE,) if is_random else groups.any(given.who, f"{path}.who") or "",
        about=groups.any(given.about, f"{path}.about"),
        among=groups.any(given.among, f"{path}.among"),
        but=groups.any(given.but, f"{path}.but"),
        is_=groups.any(given.is_, f"{path}.is"),
        as_=given.as_ and groups.learned(given.as_, f"{path}.as"),
        provided=play.condition(given.provided, f"{path}.provided"),
        if_=play.condition(given.if_, f"{path}.if"),
        winners=groups.winners(given.winners, f"{path}.winners"),
    )
    _check_together(effect, path)
    _check_secrets(groups, effect, path)
    _check_pile(check, effect, path)
    return effect


def _check_fields(effect: Effect, path: str) -> None:
    (needed, optional), usual = SEAT_FIELDS[effect.do], Effect(effect.do)
    given = [each.name for each in fields(effect) if getattr(effect, each.name) != getattr(usual, each.name)]
    for name in given:
        if name not in (*needed, *optional, *_ON_EVERY_EFFECT) and (name, effect.outcome) != ("outcome", "win"):
            takes = all_of(map(written_name, (*needed, *optional)))
            cause = msg("{field}: {verb} takes only {fields}.", verb=effect.do, fields=takes)
            raise fault(f"{path}.{written_name(name)}", cause)
    for name in needed:
        if name not in given:
            raise fault(f"{path}.{written_name(name)}", msg("{field}: {verb} needs it.", verb=effect.do))


def _destination(groups: GroupReader, effect: Effect, path: str) -> str:
    if effect.do == "keep" and effect.to not in ("", "top", "bottom"):
        raise fault(path, msg("{field}: the rest go to the top or the bottom. Leave it out to discard them unseen."))
    if effect.do != "pass" or effect.to in NEIGHBOURS:
        return effect.to
    if effect.marker:
        raise fault(path, msg("{field}: a marker passes left or right. To give it to some players, use mark."))
    return groups.public(effect.to, path, SEEN_BY_ALL)[0]


def _check_together(effect: Effect, path: str) -> None:
    if effect.do == "pass":
        of_cards = (effect.pile, effect.who, effect.but, effect.count != 1)
        if any(of_cards) if effect.marker else not (effect.pile and effect.who):
            raise fault(path, msg("{field}: pass needs either a marker, or a pile and who."))
    if effect.do == "choose":
        if bool(effect.marker) == bool(effect.counter):
            raise fault(path, msg("{field}: choose needs either a marker for the chosen players, or a counter."))
        if effect.counter and (effect.among or effect.but or effect.count != 1):
            raise fault(path, msg("{field}: among, but and count are for choosing players, which needs a marker."))
        for name in ("once", "provided"):
            if getattr(effect, name) and not effect.counter:
                raise fault(f"{path}.counter", msg("{field}: {verb} needs it.", verb=name))
    if effect.do == "announce" and not (effect.marker or effect.counter):
        raise fault(path, msg("{field}: announce needs a marker, to say who, or a counter, to say how many."))
    if effect.do == "peek" and effect.about and effect.count != 1:
        raise fault(f"{path}.count", msg("{field}: with about, peek shows whole hands, so leave count out."))


def _check_secrets(groups: GroupReader, effect: Effect, path: str) -> None:
    is_hidden = bool(effect.marker) and groups.is_secret(effect.marker)
    if is_hidden and effect.do not in ("mark", "unmark"):
        groups.refuse_secrets([effect.marker], f"{path}.marker", _SECRET_MARKER)
    if is_hidden or effect.do in _MAY_BE_SECRET:
        return
    for name in ("who", "among", "but"):
        groups.refuse_secrets(texts_in(getattr(effect, name)), f"{path}.{name}", SEEN_BY_ALL)


def _check_pile(check: Checker, effect: Effect, path: str) -> None:
    if effect.do == "show" and not effect.pile and not check.design.roles:
        raise fault(f"{path}.pile", msg("{field}: {verb} needs it.", verb=effect.do))
    deck = next((deck for deck in check.design.piles if deck.name == effect.pile), None)
    if deck and (deck.real or deck.bag or deck.per_player or not deck.shuffle):
        cause = msg(
            "{field}: {pile} can't be dealt in secret. A pile for hands is shared and shuffled, not real or a bag.",
            pile=quoted(deck.name),
        )
        raise fault(f"{path}.pile", cause)
