"""The app deals a Boss deck whose cards it has been taught.

The real cards overlap, so some of a covered card's actions show. Here those are its back, and cards with the same back
make one pool. The odds then rest on just what a player would see.
"""

from collections.abc import Iterator

from companion.engine.errors import NotNow
from companion.engine.messages import msg, nmsg
from companion.engine.rules import cards
from companion.engine.rules.draft import Draft
from companion.engine.rules.lessons.named_cards import face_of, key_of
from companion.engine.rules.lessons.topics import NAME, Answers
from companion.engine.rules.slots import State
from companion.engine.tables.parts import Card, Face, Pile
from companion.engine.views.view import View
from companion.games.edge_dawnfall import boss_cards, state
from companion.games.edge_dawnfall.solo import Fight
from companion.games.edge_dawnfall.state import COVERED, DEALT, SPARE, TURNED

_BACK = "covered-"


def _showing(table: State) -> dict[str, str]:
    """By the id of each back, the actions that it shows."""
    texts = sorted({card.get("showing", "") for card in DEALT.of(table).values()})
    return {f"{_BACK}{number}": text for number, text in enumerate(texts, 1)}


def deal(fight: Fight, draft: Draft) -> None:
    if "cards" not in draft.recalled:
        if fault := boss_cards.why_no_deal(fight, draft.view()):
            raise NotNow(fault)
        draft.recalled["cards"] = boss_cards.lessons(fight, draft)
    draft.independent = True
    known: dict[str, Answers] = draft.recalled["cards"]
    DEALT.set(draft, known)
    backs = {text: Face(key, msg("Covered card"), "grey") for key, text in _showing(draft).items()}
    faces = {key: Face(face_of(key), known[key][NAME], "grey") for key in sorted(known)}
    draft.put(*faces.values(), *backs.values())

    def made(key: str) -> Card:
        back = backs[known[key].get("showing", "")]
        return cards.make(draft, faces[key], back, seen=False)._replace(
            pool=f"{known[key].get('mark', 'any')}-{back.id}"
        )

    marked = {card["mark"]: key for key, card in known.items() if "mark" in card}
    random = draft.dice("deal", COVERED).shuffled(key for key in faces if "mark" not in known[key])
    due = (boss_cards.mark_due(fight, place) for place in range(1, len(fight.deck) + 1))
    deck = [made(marked[mark] if mark in marked else random.pop()) for mark in due]
    spare = [made(key) for key in sorted(random, key=lambda key: known[key].get("showing", ""))]
    draft.put(
        Pile(COVERED, msg("Dealt Boss cards"), tuple(deck), draws_to=TURNED, odds=True),
        Pile(TURNED, msg("Uncovered Boss cards"), face_up=True),
        Pile(SPARE, msg("Boss cards not in this game"), tuple(spare)),
    )
    draft.say(
        nmsg(
            "The app deals {count} Boss card. Leave the real ones in the box.",
            "The app deals {count} Boss cards. Leave the real ones in the box.",
            len(deck),
        )
    )


def uncover(draft: Draft, place: int | None) -> str | None:
    """The key of the dealt card at this place. None if players have moved it away, and must say what is there."""
    if not DEALT.of(draft) or place is None:
        return None
    while len(draft.piles[TURNED].cards) < place and _has_covered(draft):
        cards.draw(draft, COVERED)
    turned = [card.face if card.seen else "" for card in reversed(draft.piles[TURNED].cards)]
    key = key_of(turned[place - 1]) if place <= len(turned) else ""
    return key if key in DEALT.of(draft) else None


def _has_covered(draft: Draft) -> bool:
    return any(card.back.startswith(_BACK) for card in draft.piles[COVERED].cards[:1])


def showing_below(view: View) -> Iterator[str]:
    """The actions that show on the dealt cards under the top one, from the top down."""
    if not DEALT.of(view):
        return
    turned = [DEALT.of(view).get(key_of(card.id) or "", {}) for card in reversed(view.piles[TURNED].cards)]
    backs, covered = _showing(view), view.piles[COVERED].sections
    texts = [card.get("showing", "") for card in turned]
    texts += (backs.get(run.id, "") for run in covered for _ in range(run.count))
    for card in view.piles["boss-deck"].cards[1:]:
        if (place := state.place_of(card.id)) and place <= len(texts) and texts[place - 1]:
            yield texts[place - 1]
