"""Checks a file's sides, roles, markers and votes, and the names by which it picks out players."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import prod

from companion.engine.content.places import filled
from companion.engine.errors import Invalid, quoted
from companion.engine.messages import Message, msg
from companion.engine.setups.options import Choices
from companion.engine.text.ids import identity
from companion.engine.text.parsing import slug
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.faults import NameIndex, distinct, fault, numbered
from companion.games.declarative.file.seat_parts import GiftSpec, RoleSpec, SightSpec, VoteSpec
from companion.games.declarative.file.seats import (
    EVERYONE,
    NEIGHBOURS,
    REST,
    ROLE,
    SIDE,
    SOMEONE,
    behind_roles,
    roles_dealt,
    secrets_among,
)
from companion.games.declarative.file.shapes import EACH, ONE, texts_in
from companion.games.declarative.file.table_parts import EndingSpec
from companion.games.declarative.reading.bounds import lists_of_effects
from companion.games.declarative.reading.checking import Checker

NEEDS_SEATS = msg("{field}: this needs {setting} at the top of the file.", setting="seats = true")
_SEAT_PARTS = ("sides", "roles", "spare_roles", "markers", "votes", "opening")
_MOST_ROLES, _MOST_MIXES = 30, 128
_VOTERS_SHOW = msg(
    "{field}: everyone sees who is asked, which would give away {name}. Ask everyone, and say under gives whose "
    "votes count."
)


class GroupReader:
    """Reads the names that stand for some of the players: a side, a role, a marker, or everyone."""

    def __init__(self, design: Design) -> None:
        self.design = design
        self._groups = NameIndex.of((EVERYONE, *design.group_ids))
        self._markers = NameIndex.of(marker.name for marker in design.markers)

    def any(self, given: tuple[str, ...] | str, path: str) -> tuple[str, ...]:
        unknown = msg("{field}: {name} is not a side, a role, a marker or “everyone”.")
        return tuple(dict.fromkeys(self._groups.find(name, path, unknown) for name in texts_in(given)))

    def public(self, given: tuple[str, ...] | str, path: str, leak: Message) -> tuple[str, ...]:
        """`leak` is the refusal of a secret one, with the places `{field}` and `{name}`."""
        found = self.any(given, path)
        self.refuse_secrets(found, path, leak)
        return found

    def refuse_secrets(self, names: Iterable[str], path: str, leak: Message) -> None:
        if secrets := secrets_among(self.design, names):
            raise fault(path, filled(leak, name=quoted(secrets[0])))

    def refuse_secret_markers(self, names: Iterable[str], path: str, leak: Message) -> None:
        self.refuse_secrets((name for name in names if name in self._markers.written), path, leak)

    def marker(self, name: str, path: str) -> str:
        return self._markers.find(name, path, msg("{field}: {name} is not a marker."))

    def is_secret(self, *names: str) -> bool:
        return bool(secrets_among(self.design, names))

    def winners(self, given: tuple[str, ...] | str, path: str) -> tuple[str, ...]:
        found = self.any(given, path)
        leak = msg("{field}: an ending is proposed to everyone, which would give away {name}. First announce it.")
        self.refuse_secret_markers(found, path, leak)
        return found

    def learned(self, given: str, path: str) -> str:
        """An `as`."""
        if not slug(given):
            cause = msg("{field}: say what is learned: “side”, “role”, or a few words such as “Traitor”.")
            raise fault(path, cause)
        if slug(given) in (SIDE, ROLE) and not self.design.roles:
            raise fault(path, msg("{field}: this game has no {heading}.", heading="[[roles]]"))
        return slug(given) if slug(given) in (SIDE, ROLE) else given


def with_seat_names(design: Design) -> Design:
    """Checks the names alone, which the rest of the file may then use."""
    for name in _SEAT_PARTS:
        if getattr(design, name) and not design.seats:
            raise fault(name, NEEDS_SEATS)
    if not design.seats:
        return design
    if design.players[0] < 2:
        raise fault("players", msg("{field}: a game with seats needs at least 2 players."))
    groups = [
        (f"{path}.name", each.name)
        for heading in ("sides", "roles", "markers")
        for path, each in numbered(heading, getattr(design, heading))
    ]
    sides = {identity(side.name) for side in design.sides}
    for path, role in numbered("roles", design.roles):
        if identity(role.name) in sides:
            cause = msg("{field}: {name} is also a side. Give the side a name of its own, such as the plural.")
            raise fault(f"{path}.name", filled(cause, name=quoted(role.name)))
    seats = [f"player-{number}" for number in range(1, design.players[-1] + 1)]
    distinct(groups, (EVERYONE, SOMEONE, EACH, ONE, *NEIGHBOURS, *seats))
    distinct((f"{path}.name", each.name) for path, each in numbered("votes", design.votes))
    card_ids = {key for ids in design.card_ids.values() for key in ids.values()}
    for path, role in numbered("roles", design.roles):
        if design.group_ids[role.name] in card_ids:
            cause = msg("{field}: {name} is also a card of a pile. Rename one.", name=quoted(role.name))
            raise fault(f"{path}.name", cause)
    return replace(design, votes=_with_answer_names(design))


def _with_answer_names(design: Design) -> tuple[VoteSpec, ...]:
    """An answer is counted under its name, so two votes that share one must spell it alike."""
    counted = (*design.options, *design.picks, *design.figures, *design.counters, *design.tracks, *design.lists)
    taken, spelling = {slug(vars(each)["name"]) for each in counted}, dict[tuple[str, ...], str]()
    votes = []
    for path, vote in numbered("votes", design.votes):
        named = [(where, each.name) for where, each in numbered(f"{path}.answers", vote.answer_specs)]
        distinct(named, ("players", "rounds", "round"))
        for where, name in named:
            if slug(name) in taken:
                cause = msg("{field}: an answer is counted under its name, and {name} is in use. Rename one.")
                raise fault(where, filled(cause, name=quoted(name)))
        spelt = (replace(each, name=spelling.setdefault(identity(each.name), each.name)) for each in vote.answer_specs)
        votes.append(replace(vote, answers=tuple(spelt)))
    return tuple(votes)


def with_seats(check: Checker, design: Design) -> Design:
    """Of a design whose other parts have been read."""
    groups = GroupReader(check.design)
    endings = tuple(_ending(groups, each, path) for path, each in numbered("endings", design.endings))
    if not design.seats:
        return design
    for path, marker in numbered("markers", design.markers):
        if marker.out and marker.secret:
            cause = msg("{field}: everyone sees who is out. Use two markers, and announce the secret one.")
            raise fault(f"{path}.secret", cause)
    counts, effects = (0, _MOST_ROLES), [effect for _, each in lists_of_effects(design) for effect in each]
    return replace(
        design,
        versus=design.versus or bool(design.roles) or any(vars(each)["winners"] for each in (*endings, *effects)),
        endings=endings,
        sides=tuple(
            side if side.count is None else replace(side, count=check.amount(side.count, f"{path}.count", counts))
            for path, side in numbered("sides", design.sides)
        ),
        roles=tuple(_role(check, groups, each, path) for path, each in numbered("roles", design.roles)),
        spare_roles=check.amount(design.spare_roles, "spare_roles", counts),
        markers=tuple(check.part(each, path) for path, each in numbered("markers", design.markers)),
        votes=tuple(_vote(check, groups, each, path) for path, each in numbered("votes", design.votes)),
    )


def _ending(groups: GroupReader, ending: EndingSpec, path: str) -> EndingSpec:
    if not ending.winners:
        if not ending.outcome:
            raise fault(f"{path}.outcome", msg("{field} is missing."))
        return ending
    if not groups.design.seats:
        raise fault(f"{path}.winners", NEEDS_SEATS)
    if ending.outcome == "loss":
        raise fault(f"{path}.outcome", msg("{field}: only a win has winners."))
    return replace(ending, outcome="win", winners=groups.winners(ending.winners, f"{path}.winners"))


def _role(check: Checker, groups: GroupReader, given: RoleSpec, path: str) -> RoleSpec:
    sides = NameIndex.of(side.name for side in check.design.sides)
    if check.design.sides and not given.side:
        raise fault(f"{path}.side", msg("{field} is missing."))
    is_rest = isinstance(given.count, str) and slug(given.count) == REST
    role: RoleSpec = check.part(given, path)
    return replace(
        role,
        side=given.side and sides.find(given.side, f"{path}.side", msg("{field}: {name} is not one of the sides.")),
        count=REST if is_rest else check.amount(given.count, f"{path}.count", (0, _MOST_ROLES)),
        sees=tuple(_sight(check, groups, each, where) for where, each in numbered(f"{path}.sees", given.sees)),
    )


def _sight(check: Checker, groups: GroupReader, given: SightSpec, path: str) -> SightSpec:
    sight: SightSpec = check.part(given, path)
    return replace(
        sight,
        about=groups.any(given.about, f"{path}.about"),
        but=groups.any(given.but, f"{path}.but"),
        as_=groups.learned(given.as_, f"{path}.as"),
    )


def _vote(check: Checker, groups: GroupReader, vote: VoteSpec, path: str) -> VoteSpec:
    if bool(vote.answers) == bool(vote.among) or len(vote.answers) == 1:
        raise fault(path, msg("{field}: a vote needs two or more answers, or else the players that it is among."))
    if vote.gives and not vote.among:
        raise fault(f"{path}.gives", msg("{field}: only a vote among players gives a marker."))
    if vote.shown == "nothing" and not vote.gives:
        raise fault(f"{path}.shown", msg("{field}: a vote that shows nothing needs gives."))
    answers = []
    for where, answer in numbered(f"{path}.answers", vote.answer_specs):
        answers.append(replace(answer, only=groups.any(answer.only, f"{where}.only")))
        leak = msg("{field}: not even its holders know who has {name}. Name a side, a role or an open marker.")
        groups.refuse_secret_markers(answers[-1].only, f"{where}.only", leak)
        if vote.shown == "names":
            leak = msg('{field}: shown by name, this answer would give away {name}. Write shown = "count".')
            groups.refuse_secrets(answers[-1].only, f"{where}.only", leak)
    if answers and all(answer.only for answer in answers):
        raise fault(f"{path}.answers", msg("{field}: one answer must be open to everyone who is asked."))
    leak = msg("{field}: everyone sees who can be chosen, which would give away {name}. Name a marker, or everyone.")
    return replace(
        vote,
        who=groups.public(vote.who, f"{path}.who", _VOTERS_SHOW),
        answers=tuple(answers),
        among=groups.public(vote.among, f"{path}.among", leak),
        gives=tuple(_gift(groups, vote, each, where) for where, each in numbered(f"{path}.gives", vote.gives)),
        text=check.texts.check(vote.text, path, f"{path}.text"),
    )


def _gift(groups: GroupReader, vote: VoteSpec, given: GiftSpec, path: str) -> GiftSpec:
    gift = GiftSpec(groups.marker(given.marker, f"{path}.marker"), groups.any(given.who, f"{path}.who"))
    if gift.who and vote.shown == "count":
        cause = msg('{field}: a count doesn\'t keep whose votes they were. Write shown = "nothing", or leave out who.')
        raise fault(f"{path}.who", cause)
    if not groups.is_secret(gift.marker):
        leak = msg(
            "{field}: everyone sees this marker, which would give away what {name} chose. Give it secret = true, "
            "and announce it when all may know."
        )
        groups.refuse_secrets(gift.who, f"{path}.marker", leak)
    return gift


def check_roles_fit(design: Design, complete: Callable[[Choices], Choices]) -> None:
    """The usual choices must fill the seats. Others may be refused, and a roll avoids them."""
    keys = [key for key in behind_roles(design) if key != "players"]
    if unfit := [key for key in keys if key not in design.option_by_key]:
        cause = msg("{field}: they may depend on the players and on options, but not on {name}.")
        raise fault("roles", filled(cause, name=quoted(design.names.get(unfit[0], unfit[0]))))
    if prod(len(design.values[key]) or 2 for key in keys if design.option_by_key[key].rolled) > _MOST_MIXES:
        cause = msg("{field}: the rolled options that they depend on may have {most} mixes at most.", most=_MOST_MIXES)
        raise fault("roles", cause)
    for players in design.players if design.roles else ():
        try:
            roles_dealt(design, complete({"players": players}))
        except Invalid as misfit:
            cause = msg('{field}: they must fill the seats. One role may have count = "rest".')
            raise fault("roles", cause, advice=misfit.message) from None
