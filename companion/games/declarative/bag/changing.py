"""Adding, removing, sealing and releasing tokens.

Those of the last test lie on the drawn pile until the next, but the test is over. One that has a pool will go back, and
counts as in the bag. One that has none was for one use, and counts as gone.
"""

from collections.abc import Iterable

from companion.engine.errors import NotNow
from companion.engine.messages import Text, msg
from companion.engine.rules import cards
from companion.engine.rules.arguments import Answer
from companion.engine.rules.draft import Draft
from companion.engine.tables.parts import Card, Face
from companion.games.declarative.bag.layout import BagLayout
from companion.games.declarative.bag.state import sealed
from companion.games.declarative.file.bag import MOST_TOKENS
from companion.games.declarative.table.state import aside, drawn


def answers_for(layout: BagLayout, faces: Iterable[Face]) -> list[Answer]:
    return [Answer(face.id, face.name, face.tone, icon=layout.icon(face.id)) for face in faces]


def faces_among(layout: BagLayout, draft: Draft, some: Iterable[Card]) -> list[Face]:
    """In the file's order, and then any that players have brought in from another pile."""
    present = {card.face for card in some}
    return [draft.faces[key] for key in dict.fromkeys((*layout.tokens, *sorted(present))) if key in present]


def _inside(layout: BagLayout, draft: Draft) -> list[Card]:
    return [*draft.piles[layout.id].cards, *(card for card in draft.piles[drawn(layout.bag)].cards if card.pool)]


def _in_play(layout: BagLayout, draft: Draft) -> list[Card]:
    return [*_inside(layout, draft), *draft.piles[sealed(layout)].cards]


def lift(draft: Draft, pile_id: str, face: str) -> Card | None:
    faces = [card.face for card in draft.piles[pile_id].cards]
    return cards.take(draft, pile_id, faces.index(face)) if face in faces else None


def clear(layout: BagLayout, draft: Draft) -> None:
    """The last test's tokens go back, or are set aside."""
    for card in draft.piles[drawn(layout.bag)].cards:
        cards.place(draft, layout.id if card.pool else aside(layout.bag), card)
    cards.arrange(draft, drawn(layout.bag), ())


def _lift_from_bag(layout: BagLayout, draft: Draft, face: str) -> Card | None:
    """If the last test has the only one, all its tokens go back first, so that its result isn't seen to change."""
    if found := lift(draft, layout.id, face):
        return found
    if any(card.face == face for card in _inside(layout, draft)):
        clear(layout, draft)
    return lift(draft, layout.id, face)


def why_no_more(layout: BagLayout, face: str, copies: int, total: int) -> Text:
    """Empty if there is room for another. `copies` of it are in play, among `total` tokens."""
    token = layout.tokens[face]
    if token.kind.limit and copies >= token.kind.limit:
        most = token.kind.limit
        return msg("There are only {most} of {token}, and all are in play.", most=most, token=token.face.name)
    return msg("A bag takes {most} tokens at most.", most=MOST_TOKENS) if total >= MOST_TOKENS else ""


def spare(layout: BagLayout, draft: Draft, face: str) -> Card:
    """One that was set aside, or else a new one, since no supply is assumed."""
    return lift(draft, aside(layout.bag), face) or cards.make(draft, layout.tokens[face].face)


def _say_count(layout: BagLayout, draft: Draft, face: str) -> None:
    draft.say(msg("It now has {number}.", number=sum(card.face == face for card in _inside(layout, draft))))


def _add(layout: BagLayout, draft: Draft, face: str) -> None:
    in_play = [card.face for card in _in_play(layout, draft)]
    if reason := why_no_more(layout, face, in_play.count(face), len(in_play)):
        raise NotNow(reason, "card")
    cards.place(draft, layout.id, spare(layout, draft, face))
    draft.say(msg("Added {token} to {pile}.", token=draft.faces[face].name, pile=layout.bag.name))
    _say_count(layout, draft, face)


def _which(layout: BagLayout, draft: Draft, question: Text, others: Iterable[Card] = ()) -> Face:
    """Any of the game's tokens may be named, so that a refusal can say what is wrong."""
    faces = {key: token.face for key, token in layout.tokens.items()}
    faces |= {card.face: draft.faces[card.face] for card in others if card.face not in faces}
    return faces[str(draft.args.card(question, answers_for(layout, faces.values())))]


def _check_pile(layout: BagLayout, draft: Draft) -> None:
    draft.args.choice("pile", msg("Which pile?"), [Answer(layout.id, layout.bag.name)])


def _none_inside(layout: BagLayout, face: Face) -> NotNow:
    return NotNow(msg("There is no {token} in {pile}.", token=face.name, pile=layout.bag.name), "card")


def add_card(layout: BagLayout, draft: Draft) -> None:
    _check_pile(layout, draft)
    _add(layout, draft, _which(layout, draft, msg("Which token is added?")).id)


def remove_card(layout: BagLayout, draft: Draft) -> None:
    """A sealed one goes only if the bag has none."""
    _check_pile(layout, draft)
    face = _which(layout, draft, msg("Which token is removed?"), _in_play(layout, draft))
    if (card := _lift_from_bag(layout, draft, face.id) or lift(draft, sealed(layout), face.id)) is None:
        raise _none_inside(layout, face)
    cards.place(draft, aside(layout.bag), card)
    draft.say(msg("Removed {token} from {pile}.", token=face.name, pile=layout.bag.name))
    _say_count(layout, draft, face.id)


def seal(layout: BagLayout, draft: Draft) -> None:
    face = _which(layout, draft, msg("Which token is sealed?"), _inside(layout, draft))
    if (card := _lift_from_bag(layout, draft, face.id)) is None:
        raise _none_inside(layout, face)
    cards.place(draft, sealed(layout), card)
    draft.say(msg("Sealed {token}.", token=face.name))


def release(layout: BagLayout, draft: Draft) -> None:
    """It went into the bag, so it is added if the app knew of none that was sealed."""
    face = _which(layout, draft, msg("Which token goes into the bag?"), draft.piles[sealed(layout)].cards)
    if (card := lift(draft, sealed(layout), face.id)) is None:
        _add(layout, draft, face.id)
        return
    cards.place(draft, layout.id, card)
    draft.say(msg("Released {token}.", token=face.name))
