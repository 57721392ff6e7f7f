"""The actions by which players say what a boss's cards are, and hand the Action deck to the app."""

from dataclasses import replace

from companion.engine.errors import NotNow
from companion.engine.messages import labelled, msg
from companion.engine.rules import cards as card_moves
from companion.engine.rules.draft import Draft
from companion.engine.rules.lessons import named_cards, teaching
from companion.engine.rules.lessons.named_cards import NAME_FIELD, PICKED
from companion.engine.rules.lessons.topics import NAME, NEW, ONLY, Topic
from companion.engine.tables.parts import Face, Pile
from companion.games.kingdom_rush import boss_cards
from companion.games.kingdom_rush.boss_cards import ACTION, HEART, BossCards
from companion.games.kingdom_rush.state import ACTIONS, DISCARD, NAMED

_WHAT_IT_SAYS = msg("What does the Action card say?")


def _top_discard(draft: Draft) -> int:
    if not draft.piles[DISCARD].cards:
        raise NotNow(msg("No Action card has been discarded."))
    uid = draft.piles[DISCARD].cards[0].uid
    draft.rests_on("card", uid)
    return uid


def note(draft: Draft, uid: int, key: str) -> None:
    on_table = {str(card.uid) for pile in draft.piles.values() for card in pile.cards}
    NAMED.set(draft, {each: name for each, name in {**NAMED.of(draft), str(uid): key}.items() if each in on_table})


def name_action(cards: BossCards, draft: Draft) -> None:
    """Says which real card was drawn last."""
    uid, view = _top_discard(draft), draft.view()
    faces, lessons = boss_cards.could_be(view), teaching.known(draft, cards.actions)
    if not faces <= {HEART, ACTION}:
        raise NotNow(msg("The top discard is not one of your real Action cards."))
    key = NEW
    if draft.args.optional(NAME_FIELD) is None:
        key = named_cards.pick(draft, msg("Which Action card was drawn?"), boss_cards.likely(cards, view), lessons)
    draft.args.skip(PICKED)
    face = HEART if key == HEART else ACTION
    if face not in faces:
        raise NotNow(msg("By the cards named before it, this must be {card}.", card=cards.boss.discarded_action))
    if key == NEW:
        given = draft.args.ask(_WHAT_IT_SAYS, *cards.actions.fields)
        key = named_cards.teach_card(draft, cards.actions, given)
        lessons = teaching.known(draft, cards.actions)
    if not card_moves.is_known(draft, draft.piles[DISCARD].cards[0]):
        card_moves.turn_up_as(draft, DISCARD, 0, face)
    if face == ACTION:
        note(draft, uid, key)
    name = cards.boss.discarded_action if face == HEART else lessons[key][NAME]
    draft.say(msg("The Action card is {card}.", card=name))


def describe_action(cards: BossCards, draft: Draft) -> None:
    """Enters or corrects what the last card drawn does."""
    _top_discard(draft)
    view = draft.view()
    key, lessons = boss_cards.key_at(view, view.piles[DISCARD]), teaching.known(draft, cards.actions)
    if key == HEART and cards.heart:
        text = _ask_for_text(draft, cards.heart)
        draft.say(labelled(cards.boss.discarded_action, text))
        return
    if key is None or key not in lessons:
        raise NotNow(msg("Say which Action card it is first."))
    fields = (replace(NAME_FIELD, optional=True), boss_cards.WHAT_IT_DOES)
    given = draft.args.ask(_WHAT_IT_SAYS, *named_cards.starting_from(fields, lessons[key]))
    values = {**given, NAME: given[NAME] or lessons[key][NAME]}
    named_cards.refuse_namesake(values[NAME], key, lessons)
    teaching.teach(draft, cards.actions, values, key)
    draft.say(labelled(values[NAME], values[boss_cards.TEXT]))


def _ask_for_text(draft: Draft, topic: Topic) -> str:
    given = draft.args.ask(
        topic.title, *named_cards.starting_from(topic.fields, teaching.known(draft, topic).get(ONLY, {}))
    )
    teaching.teach(draft, topic, given)
    return str(given[boss_cards.TEXT])


def describe_life(cards: BossCards, draft: Draft) -> None:
    """Enters or corrects the back of the Life card that was defeated last."""
    top = next(iter(draft.piles["boss-defeated"].cards), None)
    if top is None or not top.seen or top.face not in cards.backs:
        raise NotNow(msg("No Life card has been defeated."))
    draft.rests_on("card", top.uid)
    text = _ask_for_text(draft, cards.backs[top.face])
    draft.say(msg("The back of Life card {card} says: {text}", card=card_moves.name_of(draft, top), text=text))


def deal_actions(cards: BossCards, draft: Draft) -> None:
    if "cards" not in draft.recalled:
        if fault := boss_cards.why_no_deal(cards, draft.view()):
            raise NotNow(fault)
        draft.recalled["cards"] = teaching.known(draft, cards.actions)
    deck = draft.piles[ACTIONS]
    draft.rests_on("deck", [card.uid for card in deck.cards])
    known = sorted(draft.recalled["cards"].items())
    faces = [Face(named_cards.face_of(key), each[NAME], "grey", each[boss_cards.TEXT]) for key, each in known]
    draft.put(*faces)
    dealt = card_moves.deal(draft, "taught-actions", faces, draft.faces["back-action"])
    draft.put(replace(deck, cards=tuple(dealt), naming="dealt"))
    draft.put(Pile("boss-boxed", msg("Real Action cards, in the box"), deck.cards, naming="optional"))
    draft.say(msg("The app deals {boss}'s Action cards. Leave the real ones in the box.", boss=cards.boss.name))
