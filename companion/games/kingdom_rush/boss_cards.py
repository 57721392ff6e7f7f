"""What is known of a boss's Action and Life cards, which no source gives: the topics, and the odds that follow.

Beside real cards, the Action deck knows only whether a card is the one that starts in the discard pile. Which of the
others it is, is noted by its uid, and so is forgotten when the deck is shuffled.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from companion.engine.messages import Text, msg
from companion.engine.rules.arguments import Answer
from companion.engine.rules.lessons import named_cards
from companion.engine.rules.lessons.named_cards import NAME_FIELD, text_field
from companion.engine.rules.lessons.teaching import known, value_of
from companion.engine.rules.lessons.topics import NAME, Topic
from companion.engine.rules.slots import State
from companion.engine.views.screen import Chance
from companion.engine.views.view import PileView, View
from companion.games.kingdom_rush.scenario import Boss
from companion.games.kingdom_rush.setup import life_card
from companion.games.kingdom_rush.state import ACTIONS, DISCARD, NAMED

HEART, ACTION = "heart", "action"
"""The faces of the card that starts in the discard pile, and of each other Action card. `HEART` is also its key."""
TEXT = "text"
WHAT_IT_DOES = text_field(TEXT, msg("What it does"), optional=False)
_BACK = text_field(TEXT, msg("What its back says"), optional=False)


@dataclass(frozen=True)
class BossCards:
    boss: Boss
    actions: Topic
    heart: Topic | None
    backs: Mapping[str, Topic]
    """By the id of each Life card."""

    @property
    def topics(self) -> tuple[Topic, ...]:
        return self.actions, *([self.heart] if self.heart else []), *self.backs.values()


def cards_of(boss: Boss, scenario_id: str) -> BossCards:
    title, fields = msg("{boss}'s Action cards", boss=boss.name), (NAME_FIELD, text_field(TEXT, WHAT_IT_DOES.label))
    heart = msg("{boss}: {card}", boss=boss.name, card=boss.discarded_action)
    return BossCards(
        boss,
        Topic(f"action-cards-{scenario_id}", title, fields, max(boss.action_cards, 2), reserved=(HEART,)),
        Topic(f"first-discard-{scenario_id}", heart, (WHAT_IT_DOES,)) if boss.discarded_action else None,
        {f"life-{n}": _back_topic(boss, scenario_id, n) for n in range(1, boss.life_cards + 1)},
    )


def _back_topic(boss: Boss, scenario_id: str, number: int) -> Topic:
    title = msg("{boss}: the back of Life card {card}", boss=boss.name, card=life_card(number))
    return Topic(f"life-card-{number}-{scenario_id}", title, (_BACK,), spoils=True)


def is_dealt(view: View) -> bool:
    return view.piles[ACTIONS].naming == "dealt"


def names(cards: BossCards, view: View) -> dict[str, Text]:
    """By key, also of dealt cards that have been forgotten since."""
    faces = {card.id: card.name for pile in view.piles.values() for card in pile.cards}
    faces |= {each.id: each.name for each in view.piles[ACTIONS].unseen}
    dealt = {key: name for face, name in faces.items() if (key := named_cards.key_of(face))}
    taught: dict[str, Text] = {key: each[NAME] for key, each in known(view, cards.actions).items()}
    return {**dealt, **taught, **({HEART: cards.boss.discarded_action} if cards.heart else {})}


def text_of(cards: BossCards, table: State, key: str) -> str:
    if key == HEART and cards.heart:
        return value_of(table, cards.heart, TEXT) or ""
    return str(known(table, cards.actions).get(key, {}).get(TEXT, ""))


def key_at(view: View, pile: PileView, position: int = 0) -> str | None:
    """Which Action card lies there, if that is known."""
    face = next((card.id for card in pile.cards if card.position == position), "")
    if face == ACTION:
        return NAMED.of(view).get(str(pile.uids[position]))
    return HEART if face == HEART else named_cards.key_of(face)


def _seen_actions(view: View, but: int | None = None) -> list[str | None]:
    """The key of each real Action card that has been seen, or None where it went unnamed."""
    seen = ((pile, card.position) for pile in view.piles.values() for card in pile.cards if card.id == ACTION)
    return [key_at(view, pile, position) for pile, position in seen if pile.uids[position] != but]


def odds(cards: BossCards, view: View) -> Mapping[str, Fraction] | None:
    """By key, the chance of each card at his next turn. None if it can't be exact."""
    deck, taught = view.piles[ACTIONS], list(known(view, cards.actions))
    if not deck.count:
        return _after_a_shuffle(cards, view, taught)
    if key := key_at(view, deck):
        return {key: Fraction(1)}
    found: dict[str, Fraction] = {}
    seen = _seen_actions(view)
    for face, chance in (deck.odds or {}).items():
        if face == ACTION and not is_dealt(view) and None not in seen and len({*seen}) == len(seen):
            shares = named_cards.even_odds(
                [key for key in taught if key not in seen], cards.boss.action_cards - len(seen)
            )
            found |= {key: chance * share for key, share in (shares or {}).items()}
        elif key := HEART if face == HEART else named_cards.key_of(face):
            found[key] = chance
    return found if sum(found.values()) == 1 else None


def _after_a_shuffle(cards: BossCards, view: View, taught: list[str]) -> Mapping[str, Fraction] | None:
    discard, heart = view.piles[DISCARD], [HEART] if cards.heart else []
    faces = [card.id for card in discard.cards if card.id not in (HEART, ACTION)]
    dealt = sorted(key for face in faces if (key := named_cards.key_of(face)))
    is_whole = discard.count == cards.boss.action_cards + len(heart)
    if not is_whole or len(dealt) != len(faces) or len(dealt) != (cards.boss.action_cards if is_dealt(view) else 0):
        return None
    return named_cards.even_odds([*(dealt if is_dealt(view) else taught), *heart], discard.count)


def chances(cards: BossCards, view: View) -> tuple[Chance, ...]:
    return named_cards.as_chances(odds(cards, view) or {}, names(cards, view))


def could_be(view: View) -> set[str]:
    """The faces that the top discard may have."""
    discard = view.piles[DISCARD]
    if not discard.count:
        return set()
    if not discard.pools[0]:
        return {discard.cards[0].id}
    return {each.id for source in view.layers[discard.pools[0]] for each in view.pools[source]}


def likely(cards: BossCards, view: View) -> list[Answer]:
    """The known cards that the top discard could be."""
    faces, elsewhere = could_be(view), _seen_actions(view, but=next(iter(view.piles[DISCARD].uids), None))
    taught = known(view, cards.actions) if ACTION in faces else {}
    answers = [Answer(key, each[NAME]) for key, each in taught.items() if key not in elsewhere]
    return [*answers, *([Answer(HEART, cards.boss.discarded_action, "red")] if HEART in faces else [])]


def why_no_deal(cards: BossCards, view: View) -> Text:
    """Empty if the app can deal the Action deck."""
    deck, discard = view.piles[ACTIONS], view.piles[DISCARD]
    keys = [*known(view, cards.actions)]
    if is_dealt(view):
        return msg("The app is dealing the Action cards already.")
    if len(keys) != cards.boss.action_cards or not all(
        text_of(cards, view, key) for key in (*keys, *([HEART] if cards.heart else []))
    ):
        return msg("The app deals once it knows every Action card, and what each does.")
    is_untouched = deck.count == cards.boss.action_cards and not deck.cards and [*(deck.odds or ())] == [ACTION]
    if not is_untouched or discard.count != bool(cards.heart):
        return msg("The app can take over the Action deck only as it is at the start.")
    return ""
