"""Reading the top Boss card: picking one that is known, naming a new one, and correcting either."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from companion.engine.errors import Invalid, NotNow
from companion.engine.messages import msg, nmsg
from companion.engine.rules.arguments import Answer, Field
from companion.engine.rules.draft import Draft
from companion.engine.rules.lessons import named_cards, teaching
from companion.engine.rules.lessons.named_cards import NAME_FIELD, NAME_IF_WANTED, PICKED
from companion.engine.rules.lessons.topics import NAME, NEW, VALUE, Answers, key_named
from companion.games.edge_dawnfall import boss_cards, boss_deal, state
from companion.games.edge_dawnfall.boss_cards import BOTTOM, ENDURANCE, TEXTS, TOP, topics_of
from companion.games.edge_dawnfall.solo import Fight
from companion.games.edge_dawnfall.state import DEALT, READINGS, CardReading

_YES_NO = (Answer("yes", msg("Yes")), Answer("no", msg("No")))
_IS_MARKED = {TOP: msg("Is this card marked TOP?"), BOTTOM: msg("Is this card marked BOTTOM?")}


def read_top(fight: Fight, draft: Draft, others: Sequence[Field]) -> dict[str, Any]:
    """Starts the top card's reading. Gives the answers to `others`, which join its form if it has one."""
    view, card = draft.view(), state.top_card(draft) or ""
    place, topic = state.place_of(card), topics_of(fight.boss).cards
    cards, question = {**DEALT.of(draft), **teaching.known(draft, topic)}, msg("How long is the timer?")
    if DEALT.of(draft):
        draft.args.ask(question, *others)
    key = boss_deal.uncover(draft, place)
    if key is None and draft.args.optional(ENDURANCE) is None:
        key = named_cards.pick(draft, msg("Which card is on top?"), boss_cards.likely(fight, view, place), cards)
    if key is not None and key != NEW:
        given = draft.args.ask(question, *others)
        reading = CardReading(card=card, endurance=cards[key]["endurance"], tapped=False, known=key, values=cards[key])
    else:
        draft.args.skip(PICKED)
        numbers = sorted({*state.endurances(view), *(each["endurance"] for each in cards.values())})
        endurance = replace(ENDURANCE, answers=tuple(Answer(number, str(number)) for number in numbers))
        given = draft.args.ask(msg("What does the top Boss card show?"), endurance, NAME_IF_WANTED, *TEXTS, *others)
        reading = _named(fight, draft, CardReading(card=card, endurance=given["endurance"], tapped=False), given)
    state.put_reading(draft, reading)
    draft.set_count("endurance", reading["endurance"] or 0)
    if "values" in reading:
        name, printed = reading["values"][NAME], reading["values"]["endurance"]
        draft.say(msg("The top Boss card is {card}, with {endurance} Endurance.", card=name, endurance=printed))
    else:
        draft.say(msg("The top Boss card has {endurance} Endurance.", endurance=given["endurance"]))
    return given


def _named(fight: Fight, draft: Draft, reading: CardReading, given: Mapping[str, Any]) -> CardReading:
    """Teaches the card, if it was given a name. Of one that has that name already, what is left blank stays."""
    typed = {field.name: given[field.name] for field in (NAME_FIELD, ENDURANCE, *TEXTS) if given[field.name]}
    if NAME not in typed:
        if len(typed) > 1:
            raise Invalid(msg("Give the card a name, or its actions can't be remembered."), NAME)
        return reading
    topics, cards = topics_of(fight.boss), boss_cards.lessons(fight, draft)
    if key := key_named(typed[NAME], cards):
        draft.args.skip("marked")
        return _taught(fight, draft, reading, {**cards[key], **typed})
    mark = boss_cards.mark_due(fight, state.place_of(reading["card"]))
    if mark is None:
        return _taught(fight, draft, reading, typed)
    exists = boss_cards.has(fight, draft, mark)
    is_taken = any(card.get("mark") == mark for card in cards.values())
    field = Field("marked", _IS_MARKED[mark], "choice", _YES_NO, optional=exists is not None and not is_taken)
    answer = draft.args.ask(field.label, field)["marked"] or ("yes" if exists else "no")
    if exists is None:
        teaching.teach(draft, topics.marks[mark], {VALUE: answer})
        reading = reading | {"settled": mark}
    return _taught(fight, draft, reading, {**typed, "mark": mark if answer == "yes" else None})


def _taught(fight: Fight, draft: Draft, reading: CardReading, values: Answers, key: str | None = None) -> CardReading:
    topic = topics_of(fight.boss).cards
    return reading | {"known": teaching.teach(draft, topic, values, key), "values": topic.read(values)}


def mend_endurance(fight: Fight, draft: Draft, reading: CardReading) -> CardReading:
    """A mistyped number that is put right at once is put right on the shelf too."""
    card = boss_cards.card_of(fight, draft, reading)
    if card and teaching.is_taught_here(draft, topics_of(fight.boss).cards, reading["known"]):
        return _taught(fight, draft, reading, {**card, "endurance": reading["endurance"]}, reading["known"])
    return reading


def _top_reading(draft: Draft) -> CardReading:
    if (reading := state.reading(draft)) is None:
        raise NotNow(msg("No Endurance has been entered for the top Boss card."))
    draft.rests_on("meaning", f"endurance {reading['card']}")
    return reading


def correct(fight: Fight, draft: Draft) -> None:
    """Names the top card, or corrects what was typed for it. Its wounds stay."""
    reading = _top_reading(draft)
    card, before = boss_cards.card_of(fight, draft, reading), reading["endurance"]
    fields = named_cards.starting_from((NAME_FIELD, ENDURANCE, *TEXTS), card or {"endurance": before})
    given = draft.args.ask(msg("What does the top Boss card show?"), *fields)
    reading = reading | {"endurance": given["endurance"]}
    if card:
        draft.args.skip("marked")
        named_cards.refuse_namesake(given[NAME], reading["known"], boss_cards.lessons(fight, draft))
        values = {**card, **{name: value for name, value in given.items() if value is not None}}
        reading = _taught(fight, draft, reading, values, reading["known"])
    else:
        reading = _named(fight, draft, reading, given)
    state.put_reading(draft, reading)
    draft.add("endurance", given["endurance"] - before if before else 0)
    draft.say(
        msg("The top Boss card is {card}, with {endurance} Endurance.", card=given[NAME], endurance=given["endurance"])
    )


def clear(fight: Fight, draft: Draft) -> None:
    """What was typed for the card is no longer taught."""
    reading, topics = _top_reading(draft), topics_of(fight.boss)
    READINGS.set(draft, READINGS.of(draft)[:-1])
    if (key := reading.get("known")) and all(each.get("known") != key for each in READINGS.of(draft)):
        teaching.unteach(draft, topics.cards, key)
    if "settled" in reading:
        teaching.unteach(draft, topics.marks[reading["settled"]])
    draft.set_count("endurance", 0)
    draft.say(msg("The top Boss card's Endurance is cleared, to be entered again."))


def count_cards(fight: Fight, draft: Draft) -> None:
    """Asks what the odds need: how many cards the Boss has, and whether TOP and BOTTOM are among them."""
    draft.independent = True
    topics = topics_of(fight.boss)
    open_marks = [mark for mark in boss_cards.MARKS if boss_cards.has(fight, draft, mark) is None]
    count = replace(topics.count.fields[0], name="count", start=teaching.value_of(draft, topics.count))
    marks = (replace(topics.marks[mark].fields[0], name=mark) for mark in open_marks)
    given = draft.args.ask(msg("How many AI cards has {boss} in the box?", boss=fight.boss.name), count, *marks)
    draft.args.skip(*boss_cards.MARKS)
    teaching.teach(draft, topics.count, {VALUE: given["count"]})
    for mark in open_marks:
        teaching.teach(draft, topics.marks[mark], {VALUE: given[mark]})
    draft.say(
        nmsg(
            "{boss} has {count} card in all.", "{boss} has {count} cards in all.", given["count"], boss=fight.boss.name
        )
    )
