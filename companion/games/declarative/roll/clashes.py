"""Finds what clashes when there is no answer, and says it in the page's words."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.engine.content.places import filled
from companion.engine.errors import Invalid
from companion.engine.messages import Text, all_of, labelled, msg, one_of, sentences, with_commas, with_semicolons
from companion.engine.roller.clashes import clash
from companion.engine.roller.meter import WorkMeter
from companion.engine.roller.problem import ALWAYS, Clash, Problem, TooMuchWorkError
from companion.engine.roller.rolling import solvable
from companion.games.declarative.file.amounts import too_small_for
from companion.games.declarative.file.conditions import named_in, needed, tables_in
from companion.games.declarative.file.setup_parts import LimitSpec
from companion.games.declarative.file.shapes import BOXES, When
from companion.games.declarative.reading.limits import named_in_limit
from companion.games.declarative.roll.asking import Asked
from companion.games.declarative.roll.options import BANNED, Menu
from companion.games.declarative.roll.posing import Reason

_MOST_NAMED = 4


def refusal(field: str, words: Text) -> Invalid:
    """A program is told the field as well."""
    return Invalid(msg("{field}: {reason}", field=field, reason=words), field, plain=words)


def _fails(problem: Problem, ids: Collection[str], meter: WorkMeter) -> bool:
    return not solvable(Problem(problem.draws, tuple(each for each in problem.demands if each.id in ids)), meter)


def common_clash(problems: Sequence[Problem]) -> Clash:
    """Demands that leave none of these problems an answer. Unless the work runs out, none can be left out."""
    first, meter = clash(problems[0]), WorkMeter()
    ids, draws = list(first.demands), list(first.draws)
    with suppress(TooMuchWorkError):
        for problem in problems[1:]:
            if not _fails(problem, ids, meter):
                meter.spend(10_000)
                more = clash(problem)
                ids, draws = [*dict.fromkeys((*ids, *more.demands))], [*dict.fromkeys((*draws, *more.draws))]
        for spare in reversed(ids) if len(ids) > len(first.demands) else ():
            if all(_fails(problem, set(ids) - {spare}, meter) for problem in problems):
                ids = [each for each in ids if each != spare]
    return Clash(tuple(ids), tuple(draws))


def starved(problems: Sequence[Problem], found: Clash) -> list[str]:
    """The draws that others bring in, and without any one of which the demands would not clash."""
    meter, ids = WorkMeter(), list[str]()
    with suppress(TooMuchWorkError):
        for problem in problems:
            for draw in (each for each in problem.draws if each.id in found.draws and each.when != ALWAYS):
                meter.spend(10_000)
                rest = tuple(replace(each, count=0, more=()) if each is draw else each for each in problem.draws)
                if not _fails(replace(problem, draws=rest), found.demands, meter):
                    ids.append(draw.id)
            if ids:
                break
    return ids


class ClashWords:
    def __init__(self, menu: Menu, asked: Asked) -> None:
        self.menu, self.design, self.asked = menu, menu.design, asked
        self._plain = menu.wording.plain
        self._boxes = asked.given.get(BOXES, ())

    def _label(self, key: str) -> Text:
        return self.menu.by_id[key].label if key in self.menu.by_id else self._plain(self.design.names[key])

    def _names(self, key: str, words: Iterable[str]) -> list[Text]:
        """A few of them. A name from a box that isn't ticked might be a spoiler."""
        pool = self.design.pools[key]
        there = sorted(pool.there(self._boxes).intersection(words), key=lambda word: pool.values[word].number)
        names = [self._plain(pool.values[word].name) for word in there]
        if len(names) > _MOST_NAMED:
            return [*names[: _MOST_NAMED - 1], msg("{count} more", count=len(names) - _MOST_NAMED + 1)]
        return names

    def _fitting(self, key: str, match: object) -> Text:
        """Empty if the ticked boxes have none."""
        return one_of(self._names(key, self.design.pools[key].fitting(match)))

    def _so_many(self, count: Text, names: Text) -> Text:
        if not names:
            return msg("{count} from a box that isn't ticked", count=count)
        return msg("{count} of {names}", count=count, names=names)

    def _part(self, key: str, match: Sequence[Any]) -> Text:
        if key not in self.design.pools:
            option = self.menu.by_id[key]
            values = (option.read([word] if key == BOXES else word) for word in match)
            return labelled(option.label, one_of(map(option.describe, values)))
        names = self._fitting(key, match)
        if needed(match) > 1 or not names:
            names = self._so_many(msg("at least {count}", count=str(needed(match))), names)
        return labelled(self._label(key), names)

    def condition(self, when: When) -> Text:
        return one_of(all_of(self._part(*part) for part in table.items()) for table in tables_in(when))

    def _bounds(self, limit: LimitSpec) -> Text:
        least, most = limit.at_least, limit.at_most
        if not all(end is None or isinstance(end, int) for end in (least, most)):
            return msg("the right number")
        if isinstance(least, int) and isinstance(most, int):
            return str(least) if least == most else msg("{least} to {most}", least=least, most=most)
        return msg("at least {count}", count=str(least)) if most is None else msg("at most {count}", count=str(most))

    def limit(self, limit: LimitSpec) -> Text:
        """Its own `text`, or else what it says."""
        if limit.text:
            return self._plain(limit.text.rstrip("."))
        says: Text
        if limit.slots:
            says = msg("a different one for each slot")
        elif limit.differ:
            says = msg("no two with the same {attribute}", attribute=limit.differ.replace("_", " "))
        elif limit.same:
            says = msg("all with the same {attribute}", attribute=limit.same.replace("_", " "))
        elif limit.sum:
            says = msg("{attribute} of {count}", attribute=limit.sum.replace("_", " "), count=self._bounds(limit))
        elif (names := self._fitting(limit.of[0], limit.with_)) and limit.at_most == 0:
            says = msg("no {names}", names=names)
        else:
            says = self._so_many(self._bounds(limit), names)
        return labelled(all_of(map(self._label, limit.of)), says)

    def _setting(self, key: str) -> Text:
        option = self.menu.by_id[key]
        return labelled(option.label, option.describe({**self.asked.given, **self.asked.wishes}[key]))

    def _causes(self, limit: LimitSpec) -> list[str]:
        """The wishes and the chosen options that a limit depends on."""
        named = dict.fromkeys(named_in_limit(self.design, limit))
        return [key for key in named if key != BOXES and (key in self.asked.wishes or key in self.asked.given)]

    def _limit_with_causes(self, limit: LimitSpec) -> Text:
        causes = with_commas(map(self._setting, self._causes(limit)))
        return msg("{name} ({note})", name=self.limit(limit), note=causes) if causes else self.limit(limit)

    def _just(self, count: object, key: str) -> Text:
        return msg("just {count} for {option}", count=str(count), option=self._label(key))

    def _value(self, reason: Reason, kept: Collection[str]) -> Iterator[Text]:
        words = [word for word in reason.details if word in kept] or reason.details
        when = getattr(self.design.pools[reason.key].values[words[0]], reason.kind)
        names, other = one_of(self._names(reason.key, words)), self.condition(when)
        if reason.kind == "excludes":
            yield msg("{name} rules out “{other}”", name=names, other=other)
            return
        yield msg("{name} needs “{other}”", name=names, other=other)
        whole = {key: places for key, places in self.asked.places.items() if places and all(places)}
        known = {**self.asked.given, **whole}
        yield from (self._just(count, key) for key, count in too_small_for(self.design, when, known))

    def _each(self, reasons: Sequence[Reason]) -> Iterator[Text]:
        kept: dict[str, list[str]] = {}
        for reason in (each for each in reasons if each.kind == "kept"):
            kept.setdefault(reason.key, []).extend(reason.details)
        yield from (labelled(self._label(key), all_of(self._names(key, words))) for key, words in kept.items())
        chosen = {*map(str, self.asked.given.values()), *(word for words in kept.values() for word in words)}
        for reason in reasons:
            match reason.kind:
                case "limit":
                    yield self._limit_with_causes(self.design.limits[int(reason.key)])
                case "wish":
                    yield self._setting(reason.key)
                case "requires" | "excludes":
                    yield from self._value(reason, chosen)
                case "banned":
                    yield msg("your list under “{option}”", option=self._label(BANNED))
                case "passed":
                    yield msg("something new for {option}", option=self._label(reason.key))
                case "length":
                    yield self._just(reason.details[0], reason.key)
                case "absent":
                    yield msg("{option} from the ticked boxes", option=self._label(reason.key))
                case "twice":
                    yield msg("{option} unlike the other choices", option=self._label(reason.key))

    def _fields(self, reasons: Sequence[Reason]) -> Iterator[str]:
        """What players might change, with what gives way most easily first."""
        limits = [self.design.limits[int(reason.key)] for reason in reasons if reason.kind == "limit"]
        causes, wishes = [key for limit in limits for key in self._causes(limit)], self.asked.wishes
        wished = [*(reason.key for reason in reasons if reason.kind == "wish"), *filter(wishes.__contains__, causes)]
        yield from (key for key in wished if wishes[key] != self.menu.by_id[key].start)
        yield from (BANNED for reason in reasons if reason.kind == "banned")
        yield from (reason.key for reason in reversed(reasons) if reason.kind in ("passed", "length", "kept", "twice"))
        for reason in (each for each in reasons if each.kind in ("requires", "excludes")):
            pool = self.design.pools[reason.key]
            causes += [*self.design.takers[pool.key], *named_in(getattr(pool.values[reason.details[0]], reason.kind))]
        yield from (key for key in causes if key in self.design.option_by_key and key in self.asked.given)
        yield BOXES if self.design.boxes else "players"

    def too_few(self, keys: Iterable[str]) -> Invalid:
        picks = all_of(map(self._label, keys))
        if not self.design.boxes:
            return refusal("players", msg("There is too little to choose from for {option}.", option=picks))
        return refusal(BOXES, msg("The ticked boxes have too little for {option}. Tick more boxes.", option=picks))

    def not_there(self, key: str, word: str) -> Invalid:
        value = self.design.pools[key].values[word]
        boxes = one_of(self._plain(self.design.box_by_id[box].name) for box in value.boxes)
        return refusal(key, msg("{name} comes in {box}, which isn't ticked.", name=self._plain(value.name), box=boxes))

    def out_of_place(self, key: str) -> Invalid:
        given, label = self.design.choosers[key], self._label(key)
        if given.when and not given.unless:
            return refusal(key, msg("{option} is only for “{other}”.", option=label, other=self.condition(given.when)))
        return refusal(key, msg("{option} has no place in this setup.", option=label))

    def too_many(self, key: str, count: int) -> Invalid:
        message = msg("{field} takes {wanted} for this number of players, not {length}.")
        said: Mapping[str, Any] = {"wanted": count, "length": len(self.asked.places[key])}
        return Invalid(filled(message, field=key, **said), key, plain=filled(message, field=self._label(key), **said))

    def clash(self, reasons: Sequence[Reason], picks: Iterable[str], brought: Sequence[str] = ()) -> Invalid:
        """`picks` can't be filled while the reasons hold. `brought` are the followers to blame among them."""
        if not reasons:
            return self.too_few(picks)
        kind, key, details = reasons[0]
        if len(reasons) == 1 and kind == "absent":
            return self.not_there(key, details[0]) if key in self.asked.given else self.too_few([key])
        if len(reasons) == 1 and kind == "length":
            return self.too_many(key, int(details[0]))
        parts, field = list(dict.fromkeys(self._each(reasons))), next(self._fields(reasons))
        if len(parts) > 1:
            unsaid = (key for key in brought if all(reason.key != key for reason in reasons))
            parts += (msg("something left for {option}", option=self._label(key)) for key in unsaid)
            words = msg("These don't go together: {reasons}.", reasons=with_semicolons(parts))
        elif labels := all_of(map(self._label, brought or picks)):
            words = msg("Nothing for {option} fits this: {reason}.", option=labels, reason=parts[0])
        else:
            words = msg("No setup fits this: {reason}.", reason=parts[0])
        may_grow = len(self._boxes) < len(self.design.boxes) and all(reason.kind != "kept" for reason in reasons)
        return refusal(field, sentences(words, msg("More boxes may help.") if may_grow else ""))
