"""What is known of a Boss's cards, which no source lists: what a shelf is taught, and the odds that follow."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from companion.engine.messages import Text, msg
from companion.engine.rules.arguments import Answer, Field
from companion.engine.rules.lessons import named_cards
from companion.engine.rules.lessons.named_cards import MOST_CARDS, NAME_FIELD, text_field
from companion.engine.rules.lessons.teaching import known, value_of
from companion.engine.rules.lessons.topics import NAME, NEW, VALUE, Answers, Topic, fact_topic
from companion.engine.rules.slots import State
from companion.engine.views.screen import Chance
from companion.engine.views.view import View
from companion.games.edge_dawnfall import facts, state
from companion.games.edge_dawnfall.data import Boss
from companion.games.edge_dawnfall.solo import Fight
from companion.games.edge_dawnfall.state import COVERED, DEALT, READINGS, CardReading

TOP, BOTTOM = MARKS = "top", "bottom"
MOST_ENDURANCE = 99
ENDURANCE = Field("endurance", msg("Endurance"), minimum=1, maximum=MOST_ENDURANCE)
TEXTS = (
    text_field("actions", msg("Actions that show only on top")),
    text_field("showing", msg("Actions that show even when covered")),
    Field("attributes", msg("Initiative, Attack and Defence"), "text", maximum=20, optional=True),
)
_MARK = Field(
    "mark", msg("Marked"), "choice", (Answer(TOP, msg("TOP card")), Answer(BOTTOM, msg("BOTTOM card"))), optional=True
)
TIMER = fact_topic(facts.TIMER, {})
_POINTS = msg("Starting VP in a solo game")
POINTS = Topic("starting-points", _POINTS, (Field(VALUE, _POINTS, minimum=1),))


@dataclass(frozen=True)
class BossTopics:
    cards: Topic
    count: Topic
    marks: Mapping[str, Topic]
    """Whether it has a TOP card, and whether it has a BOTTOM card."""


@cache
def topics_of(boss: Boss) -> BossTopics:
    title, how_many = msg("{boss}'s cards", boss=boss.name), msg("How many AI cards {boss} has", boss=boss.name)
    count = Field(VALUE, msg("Cards in all"), minimum=2, maximum=MOST_CARDS)
    return BossTopics(
        Topic(f"cards-{boss.id}", title, (NAME_FIELD, ENDURANCE, *TEXTS, _MARK), MOST_CARDS),
        Topic(f"card-count-{boss.id}", how_many, (count,)),
        {
            TOP: fact_topic(facts.TOP_CARD, {"boss": boss.id}),
            BOTTOM: fact_topic(facts.BOTTOM_CARD, {"boss": boss.id}),
        },
    )


def all_topics(fight: Fight) -> tuple[Topic, ...]:
    own = topics_of(fight.boss)
    marks = (topic for mark, topic in own.marks.items() if mark == BOTTOM or not fight.boss.has_top)
    return own.cards, own.count, *marks, TIMER if fight.scenario.timer else POINTS


def lessons(fight: Fight, table: State) -> dict[str, Answers]:
    return known(table, topics_of(fight.boss).cards)


def card_of(fight: Fight, table: State, reading: CardReading | None) -> Answers | None:
    """The card that was named: as it is known now or, if it has been forgotten, as it was then."""
    if reading is None or "known" not in reading:
        return None
    return lessons(fight, table).get(reading["known"], reading["values"])


def _marked(cards: Mapping[str, Answers], mark: str | None) -> list[str]:
    return [key for key, card in cards.items() if card.get("mark") == mark]


def is_whole(fight: Fight, table: State) -> bool:
    """Whether every card in the box has been named."""
    return bool(value_of(table, topics_of(fight.boss).count) == len(lessons(fight, table)))


def has(fight: Fight, table: State, mark: str) -> bool | None:
    """Whether the Boss has a card with this mark. None while nobody has said."""
    if _marked(lessons(fight, table), mark):
        return True
    if (given := fight.has_top if mark == TOP else fight.has_bottom) is not None:
        return given
    if told := value_of(table, topics_of(fight.boss).marks[mark]):
        return bool(told == "yes")
    return False if is_whole(fight, table) else None


def mark_due(fight: Fight, place: int | None) -> str | None:
    """The mark of the card that goes at this place, from 1 at the top, if the Boss has such a card."""
    if place == 1 and not fight.scenario.without_top:
        return TOP
    return BOTTOM if place == len(fight.deck) else None


def _named_elsewhere(fight: Fight, view: View, place: int | None) -> dict[str, Answers]:
    others = (each for each in READINGS.of(view) if state.place_of(each["card"]) != place)
    return {each["known"]: card for each in others if (card := card_of(fight, view, each))}


def _is_random(fight: Fight, view: View, place: int | None) -> bool:
    mark = mark_due(fight, place)
    return mark is None or has(fight, view, mark) is False


def odds(fight: Fight, view: View, place: int | None) -> Mapping[str, Fraction] | None:
    """By key, the chance of each card at this place, given the cards that have been named. None if not exact."""
    if place is None:
        return None
    if DEALT.of(view):
        is_next = place == view.piles[state.TURNED].count + 1
        chances = {named_cards.key_of(face) or "": chance for face, chance in (view.piles[COVERED].odds or {}).items()}
        return chances if is_next and chances and chances.keys() <= DEALT.of(view).keys() else None
    cards, mark = lessons(fight, view), mark_due(fight, place)
    if mark and not _is_random(fight, view, place):
        return named_cards.even_odds(_marked(cards, mark), 1) if has(fight, view, mark) else None
    count, exist = value_of(view, topics_of(fight.boss).count), [has(fight, view, each) for each in MARKS]
    unnamed = (state.place_of(each["card"]) for each in READINGS.of(view) if "known" not in each)
    if count is None or None in exist or any(other != place and _is_random(fight, view, other) for other in unnamed):
        return None
    gone = _marked(_named_elsewhere(fight, view, place), None)
    left = [key for key in _marked(cards, None) if key not in gone]
    return named_cards.even_odds(left, max(0, count - exist.count(True) - len(gone)))


def chances(fight: Fight, view: View, place: int | None) -> tuple[Chance, ...]:
    names = {key: card[NAME] for key, card in {**DEALT.of(view), **lessons(fight, view)}.items()}
    return named_cards.as_chances(odds(fight, view, place) or {}, names)


def likely(fight: Fight, view: View, place: int | None) -> list[Answer]:
    """The known cards that could be at this place."""
    cards, gone, mark = lessons(fight, view), _named_elsewhere(fight, view, place), mark_due(fight, place)
    keys = _marked(cards, mark) if mark and has(fight, view, mark) else _marked(cards, None)
    return [Answer(key, cards[key][NAME], detail=_endurance(cards[key])) for key in keys if key not in gone]


def _endurance(card: Answers) -> Text:
    return msg("Endurance {endurance}", endurance=card["endurance"])


def certain(fight: Fight, view: View, place: int | None) -> Answer | None:
    """The one known card that must be at this place."""
    keys = list(odds(fight, view, place) or (NEW,))
    return next((each for each in likely(fight, view, place) if keys == [each.value]), None)


def is_uncounted(fight: Fight, view: View) -> bool:
    return value_of(view, topics_of(fight.boss).count) is None or any(has(fight, view, mark) is None for mark in MARKS)


def why_no_odds(fight: Fight, view: View) -> Text:
    if state.next_place(view) is None:
        return msg("No card is left to come.")
    if is_uncounted(fight, view):
        return msg("Count {boss}'s cards to get the odds.", boss=fight.boss.name)
    return msg("No odds: a card went unnamed, or the cards don't match their count.")


def why_no_deal(fight: Fight, view: View) -> Text:
    """Empty if the app can deal the deck."""
    cards = lessons(fight, view)
    if DEALT.of(view) or READINGS.of(view) or view.piles["boss-defeated"].count:
        return msg("The app can deal the Boss deck only before its first card is read.")
    if not is_whole(fight, view) or not all(card.keys() & {"actions", "showing"} for card in cards.values()):
        return msg("The app deals once it knows how many cards there are, and each one with its actions.")
    places = [mark_due(fight, place) for place in range(1, len(fight.deck) + 1)]
    random = sum(not (mark and _marked(cards, mark)) for mark in places)
    is_miscounted = any(len(_marked(cards, mark)) != has(fight, view, mark) for mark in MARKS)
    if is_miscounted or len(_marked(cards, None)) < random:
        return msg("Those cards don't make this deck. Check their number, and which are TOP and BOTTOM.")
    return ""
