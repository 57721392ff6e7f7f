"""Tokens' worth and tests' results, as players read them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from companion.engine.messages import Text, all_of, copies, labelled, msg, pmsg, sentences, signed, with_minus
from companion.engine.views.chains import Link
from companion.games.declarative.bag.layout import BagLayout, BagToken
from companion.games.declarative.bag.state import LastTest
from companion.games.declarative.bag.worth import link_of, verdict_of
from companion.games.declarative.file.bag import FAIL, InsteadSpec, WorthSpec


def counted(names: Iterable[Text]) -> Text:
    return all_of(name if count == 1 else copies(count, name) for name, count in Counter(names).items())


def settling(word: object) -> Text:
    return pmsg("a card's value", "Fails") if word == FAIL else pmsg("a card's value", "Succeeds")


def in_brief(link: Link) -> Text:
    if link.settles:
        return settling(link.settles)
    return msg("{value}, draw again", value=signed(link.value)) if link.again else signed(link.value)


def is_named_for_its_value(token: BagToken) -> bool:
    value = token.worth.value
    is_plain = isinstance(value, int) and not (token.worth.per or token.worth.again or token.worth.instead)
    return is_plain and isinstance(value, int) and signed(value) == token.kind.name.replace("-", "−")


def _value(value: object, again: bool) -> Text:
    if isinstance(value, str):
        return msg("The test fails.") if value == FAIL else msg("The test succeeds.")
    number = signed(value if isinstance(value, int) else 0)
    return msg("{value}, and draw another.", value=number) if again else msg("{value}.", value=number)


def _by_count(layout: BagLayout, worth: WorthSpec) -> Iterator[Text]:
    each, count = signed(worth.value if isinstance(worth.value, int) else 0), layout.name(worth.per)
    if worth.plus:
        yield msg("{value}, and {each} × “{count}”.", value=signed(worth.plus), each=each, count=count)
    else:
        yield msg("{each} × “{count}”.", each=each, count=count)
    if worth.halved:
        yield msg("Count half, rounded up.") if worth.halved == "up" else msg("Count half, rounded down.")
    if worth.at_least is not None:
        yield msg("Count at least {number}.", number=worth.at_least)
    if worth.at_most is not None:
        yield msg("Count at most {number}.", number=worth.at_most)
    if worth.again:
        yield msg("Draw another.")


def _instead(layout: BagLayout, given: InsteadSpec) -> Text:
    also = msg("It also acts as {token}.", token=layout.name(given.also)) if given.also else ""
    worth = sentences(_value(given.value, given.again), also)
    return msg("Instead, if “{condition}”: {worth}", condition=layout.name(given.if_), worth=worth)


def in_full(layout: BagLayout, token: BagToken) -> Text:
    """Whatever the counts and the conditions."""
    worth = token.worth
    if worth.value is None and not (worth.again or worth.instead or worth.fails_with or worth.cancels):
        return msg("It has no value in this setup, and counts as 0.")
    said = list(_by_count(layout, worth)) if worth.per else [_value(worth.value, worth.again)]
    if worth.fails_with == token.kind.name:
        said.append(msg("A second one fails the test."))
    elif worth.fails_with:
        said.append(msg("The test fails if {token} is drawn in it too.", token=layout.name(worth.fails_with)))
    if worth.cancels:
        said.append(msg("It cancels “{count}”.", count=layout.name(worth.cancels)))
    if token.kind.once:
        said.append(msg("After the test it leaves the bag."))
    return sentences(*said, *(_instead(layout, each) for each in worth.instead))


def _chain(layout: BagLayout, test: LastTest) -> list[Link]:
    return [link_of(layout, face, test.circumstances) for face in test.tokens]


def headline(layout: BagLayout, test: LastTest) -> Text:
    verdict = verdict_of(_chain(layout, test), test.circumstances)
    if verdict.settled:
        return msg("Passed outright") if verdict.passed else msg("Failed outright")
    if verdict.passed:
        return msg("Passed by {margin}", margin=verdict.margin)
    return msg("Failed by {margin}", margin=-verdict.margin)


def the_sum(layout: BagLayout, test: LastTest) -> Text:
    """With whose test it was."""
    now, chain = test.circumstances, _chain(layout, test)
    verdict, tokens = verdict_of(chain, now), signed(sum(link.value for link in chain))
    told: dict[str, Text | int] = {"skill": with_minus(now["skill"], "d"), "difficulty": now["difficulty"]}
    if cancelled := -sum(value for _, value in {each for link in chain for each in link.traits.once}):
        told["skill"] = msg("{skill} (less {number} cancelled)", skill=told["skill"], number=cancelled)
    if not verdict.settled:
        told |= {"tokens": tokens, "total": verdict.total}
        said = msg("Skill {skill} and {tokens} make {total}, against {difficulty}.", **told)
    elif verdict.passed or any(link.settles == "fail" for link in chain):
        said = msg("Skill {skill} against {difficulty}, but a token settles it.", **told)
    else:
        said = msg("Skill {skill} against {difficulty}, but these tokens fail together.", **told)
    return labelled(layout.players[now["player"] - 1], said) if layout.players[1:] else said


def log_line(layout: BagLayout, test: LastTest, names: Mapping[str, Text]) -> Text:
    tokens = counted(names[face] for face in test.tokens)
    drew = msg("Drew {tokens}. {result}.", tokens=tokens, result=headline(layout, test))
    return sentences(drew, the_sum(layout, test))
