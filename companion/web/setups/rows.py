"""The rows of a game's page: each rolled thing with its menu, and each list of them under its heading."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from companion.app.content.versions import Versions
from companion.app.setups import choosing, finding, redrawing
from companion.app.setups.choosing import Choosing
from companion.app.setups.locks import Lock, RolledField, name_of, parent_of
from companion.app.setups.valid_values import fault_in, refused
from companion.engine.messages import Text, english, labelled, msg, with_commas, with_dots
from companion.engine.setups.code_bits import is_own
from companion.engine.setups.facts import Overrides
from companion.engine.setups.options import Bans, Choice, Flag, Listing, One, Option, Places, Several
from companion.web.rendering.ordering import as_listed
from companion.web.setups.option_fields import text_of
from companion.web.setups.sorting import Sortings, ways_to_sort

_MOST_TICKS_IN_VIEW = 8


@dataclass(frozen=True)
class RowMenu:
    """A field with the values that it offers: each its text in the form, its label and its heading."""

    name: str
    label: Text
    value: str
    entries: list[tuple[str, Text, Text]]
    barred: list[Text]
    """Why each of the player's own files that it lacks can't be chosen."""


@dataclass(frozen=True)
class LockRow:
    lock: Lock
    menus: list[RowMenu]
    """None for a value of a long list, which opens the finder."""
    why_no_reroll: Text
    detail: Text = ""


@dataclass(frozen=True)
class RowGroup:
    """The rows of one option."""

    option: Option
    rows: list[LockRow]
    has_heading: bool
    """With it, they can be kept or rerolled all at once."""
    sorts: dict[str, Text]

    def caption(self, row: LockRow) -> Text:
        """Over a row's value. A heading has said the rest."""
        place = row.lock.name.partition(".")[2]
        if not (self.has_heading and place.isdigit()):
            return row.lock.label
        is_players = isinstance(self.option, Places) and self.option.per_player
        return msg("Player {number}", number=int(place) + 1) if is_players else ""

    @property
    def in_words(self) -> Text:
        names = with_commas(row.lock.value for row in self.rows if not row.lock.is_count)
        return labelled(self.option.label, names) if names else ""


def _box_of(now: Choosing, choice: Choice | None) -> Text:
    return finding.box_of(now.game, now.choices, choice) if choice else ""


def _menu(now: Choosing, shown: RolledField, within: object = None) -> RowMenu:
    option, game, fixed = shown.option, now.game, now.fixed
    known = option.by_value if isinstance(option, Listing) else {}
    parent = "" if isinstance(option, Places) else parent_of(option)

    def offered(value: object) -> bool:
        if now.is_banned(option.id, value) or (value in known and known[value].within not in ("", within)):
            return False
        # A player's own file may have fewer levels.
        owner = now.choices.get(parent)
        return not (is_own(owner) and fault_in(game, {**fixed, parent: owner, option.id: value}, {}))

    values = [value for value in now.possible[option.id] if offered(value) and not (game.offered and value is None)]
    if isinstance(option, Listing):
        values = as_listed(values, [option], lambda value: value)
    entries = [
        (text_of(value), name_of(game, now.choices, option, value), _box_of(now, known.get(value)))
        for value in (values if shown.value in values else [shown.value, *values])
    ]
    if within is not None or len({group for _, _, group in entries if group}) == 1:
        entries = [(value, label, "") for value, label, _ in entries]
    barred = [why for value, why in refused(game, fixed, option).items() if is_own(value)]
    return RowMenu(shown.name, shown.label, text_of(shown.value), entries, barred)


def _dated(menu: RowMenu, known: Versions) -> RowMenu:
    """An old code brings its own version of a player's file, beside the newest one of the same name."""

    def dated(value: str, label: Text) -> Text:
        return msg("{name} (earlier version)", name=label) if is_own(value) and known.newer(value) else label

    return replace(menu, entries=[(value, dated(value, label), group) for value, label, group in menu.entries])


def _count_row(now: Choosing, lock: Lock, option: Places) -> LockRow:
    most = min(option.most, len(now.possible[option.id]))
    counts = map(str, sorted({*range(option.fewest or 0, most + 1), lock.main.value}))
    menu = RowMenu(lock.name, lock.label, str(lock.main.value), [(each, each, "") for each in counts], [])
    return LockRow(lock, [menu], "")


def _offered_row(now: Choosing, lock: Lock, known: Versions) -> LockRow:
    option = lock.main.option
    if lock.is_count and isinstance(option, Places):
        return _count_row(now, lock, option)
    choice = option.by_value.get(lock.main.value) if isinstance(option, Listing) else None
    why_not, detail = redrawing.why_no_redraw(now, lock), choice.detail if choice else ""
    detail = "" if english(detail) == english(option.label) else detail
    if finding.is_typed(now.game, option):
        return LockRow(lock, [], why_not, with_dots(detail, _box_of(now, choice)))
    return LockRow(lock, [_dated(_menu(now, lock.main), known)], why_not, detail)


def _is_settled(now: Choosing, lock: Lock) -> bool:
    """Whether the ticked boxes leave it only its usual value."""
    option = lock.main.option
    return isinstance(option, One) and list(now.possible[option.id]) == [option.start] and lock.name not in now.keep


def _rows(now: Choosing, known: Versions) -> Iterator[LockRow]:
    """Those that leave something to choose."""
    for lock in now.locks:
        if now.game.offered:
            if now.possible[lock.main.option.id] and not _is_settled(now, lock):
                yield _offered_row(now, lock, known)
            continue
        followers = (_menu(now, each, lock.main.value or "") for each in lock.followers)
        menus = [_dated(_menu(now, lock.main), known), *(menu for menu in followers if len(menu.entries) > 1)]
        if lock.main.option.common or len(menus[0].entries) > 1 or lock.name in now.keep:
            yield LockRow(lock, menus, choosing.why_no_reroll(now, lock))


def row_groups(now: Choosing, known: Versions, sortings: Sortings) -> list[RowGroup]:
    groups = []
    for key, some in groupby(_rows(now, known), key=lambda row: row.lock.main.option.id):
        rows: Sequence[LockRow] = list(some)
        option = rows[0].lock.main.option
        if key in sortings:
            places = {f"{key}.{place}": n for n, place in enumerate(sortings[key].places)}
            rows = sorted(rows, key=lambda row: places.get(row.lock.name, -1))
        has_heading = bool(now.game.offered) and (len(rows) > 1 or rows[0].lock.is_count)
        groups.append(RowGroup(option, list(rows), has_heading, ways_to_sort(option) if key in sortings else {}))
    # A yes or no that hangs on the picks is read after them.
    return sorted(groups, key=lambda group: isinstance(group.option, Flag) and group.option.follows)


def fixed_options(now: Choosing) -> list[Option]:
    """Those that are never rolled, as far as they apply."""
    unrolled = (option for option in now.game.options if not option.rolled and not isinstance(option, Overrides))
    return [option for option in unrolled if not now.game.offered or now.possible[option.id]]


def is_long_set(option: Option) -> bool:
    return isinstance(option, Several) and len(option.values) > _MOST_TICKS_IN_VIEW


def wishes_offered(now: Choosing) -> list[Option]:
    """A ban is offered only for what can come up, or is banned already. The finder has the rest of a long list."""

    menus = [each for each in now.game.options if isinstance(each, Listing) and not finding.is_typed(now.game, each)]

    def bannable(option: Bans) -> Bans:
        listed = set(now.banned) if finding.is_typed(now.game, option) else now.bannable
        values = (replace(each, group=_box_of(now, each)) for each in option.values if each.value in listed)
        return replace(option, values=tuple(as_listed(values, menus, lambda each: each.value)))

    return [bannable(each) if isinstance(each, Bans) else each for each in now.game.constraints]
