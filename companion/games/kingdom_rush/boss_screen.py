"""What a table says of its boss's cards: what they do, the odds of the next, and the answers that it offers."""

from collections.abc import Iterator

from companion.engine.messages import Text, labelled, msg
from companion.engine.rules.lessons import named_cards
from companion.engine.rules.lessons.named_cards import ANOTHER, PICKED
from companion.engine.rules.lessons.teaching import known, value_of
from companion.engine.rules.lessons.topics import NEW, Topic
from companion.engine.setups.setup import Rule
from companion.engine.views.screen import Block, Button, Buttons, Paragraph
from companion.engine.views.view import View
from companion.games.kingdom_rush import boss_cards, state
from companion.games.kingdom_rush.boss_cards import ACTION, HEART, TEXT, BossCards
from companion.games.kingdom_rush.state import DISCARD

_NEXT_CARD = msg("Next Action card")
_NAME = Button(msg("Name the Action card"), "name-action")
_DEAL = Button(msg("Let the app deal the Action cards"), "deal-actions")


def _back_to_read(cards: BossCards, view: View) -> Topic | None:
    return cards.backs.get(view.piles["boss-defeated"].cards[0].id) if state.just_defeated(view) else None


def life_alert(cards: BossCards, view: View) -> Iterator[Paragraph]:
    if defeated := state.just_defeated(view):
        text = msg("Turn Life card {card} over and do what its back says.", card=defeated)
        if (topic := _back_to_read(cards, view)) and (back := value_of(view, topic, TEXT)):
            text = msg("The back of Life card {card} says: {text}", card=defeated, text=back)
        yield Paragraph(text, alert=True, id="life-card")


def _has_just_drawn(view: View) -> bool:
    turn = state.activation(view)
    return turn is not None and view.piles[DISCARD].uids[:1] == (turn["card"],)


def drawn_card(cards: BossCards, view: View) -> Iterator[Paragraph]:
    discard = view.piles[DISCARD]
    key = boss_cards.key_at(view, discard) if _has_just_drawn(view) else None
    if key and (name := boss_cards.names(cards, view).get(key)):
        text = boss_cards.text_of(cards, view, key) or discard.cards[0].text
        said = labelled(name, text) if text else msg("The Action card is {card}.", card=name)
        yield Paragraph(said, alert=True, id="action-card")


def _odds(cards: BossCards, view: View) -> Text:
    return named_cards.in_words(boss_cards.chances(cards, view))


def next_card(cards: BossCards, view: View) -> tuple[Rule, ...]:
    """Only where the odds name a card."""
    return (Rule(_NEXT_CARD, _odds(cards, view)),) if (boss_cards.odds(cards, view) or {}).keys() - {NEW} else ()


def offers(cards: BossCards, view: View) -> tuple[Button, ...]:
    others = [] if state.holders(view) or boss_cards.why_no_deal(cards, view) else [_DEAL]
    if (topic := _back_to_read(cards, view)) and not value_of(view, topic, TEXT):
        others.append(Button(msg("Enter its back"), "describe-life"))
    if not _has_just_drawn(view) or boss_cards.is_dealt(view):
        return tuple(others)
    key = boss_cards.key_at(view, view.piles[DISCARD])
    if key and key in boss_cards.names(cards, view):
        is_blank = not boss_cards.text_of(cards, view, key)
        return (*([Button(msg("Enter what it does"), "describe-action")] if is_blank else []), *others)
    likely, is_whole = boss_cards.likely(cards, view), len(known(view, cards.actions)) >= cards.boss.action_cards
    another = [] if is_whole else [Button(ANOTHER, "name-action", {PICKED: NEW})]
    picks = named_cards.one_tap_each("name-action", likely, [*another, *others])
    return picks if len(picks) > len(another) + len(others) else (_NAME, *others)


def corrections(cards: BossCards, view: View) -> list[Block]:
    """For the sheet of piles."""
    faces, key = boss_cards.could_be(view), boss_cards.key_at(view, view.piles[DISCARD])
    buttons = (
        Button(_NAME.label, _NAME.action, off=ACTION not in faces or not faces <= {HEART, ACTION}),
        Button(msg("Correct what it does"), "describe-action", off=key is None),
        Button(msg("Correct the Life card's back"), "describe-life", off=not view.piles["boss-defeated"].count),
        # Its refusal says what is still to be taught.
        Button(_DEAL.label, _DEAL.action, off=boss_cards.is_dealt(view)),
    )
    odds = _odds(cards, view) or msg("Name every discard to get the odds.")
    return [Buttons(buttons, columns=2), Paragraph(odds, lead=_NEXT_CARD)]
