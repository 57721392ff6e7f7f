"""A skill test: what players set for it, and its chain of draws."""

from collections.abc import Sequence

from companion.engine.errors import NotNow
from companion.engine.messages import Text, all_of, msg, signed
from companion.engine.rules import cards
from companion.engine.rules.arguments import Answer, Field
from companion.engine.rules.draft import Draft
from companion.engine.tables.parts import Card
from companion.games.declarative.bag import changing, words
from companion.games.declarative.bag.layout import BagLayout
from companion.games.declarative.bag.state import (
    AT_THE_DRAW,
    HOLDING,
    OWN_VALUES,
    TESTER,
    LastTest,
    circumstances,
    drawn_tokens,
    last_test,
    sealed,
)
from companion.games.declarative.bag.worth import Circumstances, OwnValue, goes_on, link_of
from companion.games.declarative.file.bag import FAIL, SUCCEED
from companion.games.declarative.table.state import drawn, draws

_NOT_LISTED = "not:listed"
_AS_USUAL = "usual"
_OWN_NUMBERS = range(9, -13, -1)


def _unlisted(layout: BagLayout, draft: Draft) -> list[Answer]:
    """What a real bag may give though the app has none in it, as when players forgot to add or release one."""
    inside, out, held = (
        [card.face for card in draft.piles[key].cards] for key in (layout.id, drawn(layout.bag), sealed(layout))
    )
    total = len(inside) + len(out) + len(held)
    lacking = (key for key in layout.tokens if key not in inside)
    possible = (key for key in lacking if key in held or not changing.why_no_more(layout, key, out.count(key), total))
    return changing.answers_for(layout, (layout.tokens[key].face for key in possible))


def _named(layout: BagLayout, draft: Draft, so_far: Sequence[str]) -> Card:
    """A real token, which the players name."""
    question = msg("What came from {pile}?", pile=layout.bag.name)
    if so_far:
        question = msg("After {tokens}, draw another. What came?", tokens=all_of(draft.faces[k].name for k in so_far))
    listed = changing.answers_for(layout, changing.faces_among(layout, draft, draft.piles[layout.id].cards))
    others = _unlisted(layout, draft)
    face = str(draft.args.card(question, [*listed, Answer(_NOT_LISTED, msg("None of these"))] if others else listed))
    if card := changing.lift(draft, layout.id, face):
        return card
    face = str(draft.args.card(msg("Which? The app will count it as in the bag."), others))
    card = changing.lift(draft, sealed(layout), face) or changing.spare(layout, draft, face)
    draft.say(msg("{token} was in the bag after all.", token=draft.faces[face].name))
    return card


def _draw_one(layout: BagLayout, draft: Draft, so_far: Sequence[str]) -> str:
    pile, counter = draft.piles[layout.id], draft.counters[draws(layout.bag)]
    if pile.naming == "dealt":
        faces = [card.face for card in pile.cards]
        face = cards.pick_from_bag(draft, layout.id, counter.value, sorted(faces))
        card = cards.take(draft, layout.id, faces.index(face))
    else:
        card = _named(layout, draft, so_far)
    draft.set_count(counter.id, (counter.value + 1) % counter.maximum)
    is_spent = card.face in layout.tokens and layout.tokens[card.face].kind.once
    cards.place(draft, drawn(layout.bag), card._replace(pool="" if is_spent else layout.id))
    return card.face


def _finish(layout: BagLayout, draft: Draft, tokens: list[str], now: Circumstances) -> None:
    """Draws for as long as the tokens call for it and the bag has any."""
    chain = [link_of(layout, face, now) for face in tokens]
    while goes_on(chain) and draft.piles[layout.id].cards:
        tokens = [*tokens, _draw_one(layout, draft, tokens)]
        chain.append(link_of(layout, tokens[-1], now))
    AT_THE_DRAW.set(draft, now)
    draft.independent = True
    draft.say(words.log_line(layout, LastTest(tokens, now), {key: draft.faces[key].name for key in tokens}))


def _check_not_empty(layout: BagLayout, draft: Draft) -> None:
    if not draft.piles[layout.id].cards:
        raise NotNow(msg("{pile} is empty.", pile=layout.bag.name), "pile")


def draw(layout: BagLayout, draft: Draft) -> None:
    changing.clear(layout, draft)
    _check_not_empty(layout, draft)
    _finish(layout, draft, [_draw_one(layout, draft, ())], circumstances(layout, draft))


def draw_another(layout: BagLayout, draft: Draft) -> None:
    """For the same test, as a card's effect may ask."""
    _check_not_empty(layout, draft)
    tokens, then = drawn_tokens(layout, draft.view()), AT_THE_DRAW.of(draft)
    now = then if tokens and then else circumstances(layout, draft)
    _finish(layout, draft, [*tokens, _draw_one(layout, draft, tokens)], now)


def recount(layout: BagLayout, draft: Draft) -> None:
    """The last test, with what is set now. Tokens that should then not have been drawn go back."""
    if (last := last_test(layout, draft.view())) is None:
        raise NotNow(msg("No token has been drawn yet."))
    (tokens, then), now = last, circumstances(layout, draft)
    stops = (link_of(layout, face, then).again and not link_of(layout, face, now).again for face in tokens)
    kept = next((number for number, stop in enumerate(stops, 1) if stop), len(tokens))
    for face in tokens[kept:]:
        if card := changing.lift(draft, drawn(layout.bag), face):
            cards.place(draft, layout.id, card)
    draft.say(msg("Counted the test again."))
    _finish(layout, draft, tokens[:kept], now)


def choose_tester(layout: BagLayout, draft: Draft) -> None:
    answers = [Answer(number, name) for number, name in enumerate(layout.players, 1)]
    player = draft.args.choice("player", msg("Who is testing?"), answers)
    TESTER.set(draft, player)
    draft.independent = True
    draft.say(msg("{player} is testing.", player=layout.players[player - 1]))


def confirm(layout: BagLayout, draft: Draft) -> None:
    """It says whether the condition holds, so two phones that both tap it don't cancel out."""
    by_id = {each.id: written for written, each in layout.conditions.items()}
    if not by_id:
        raise NotNow(msg("No token has a condition here."), "condition")
    answers = [Answer(each.id, each.label) for each in layout.conditions.values()]
    written = by_id[draft.args.choice("condition", msg("Which condition?"), answers)]
    condition, player = layout.conditions[written], TESTER.of(draft)
    holds = draft.args.optional(Field("holds", condition.label, "flag")) is not False
    holding, key = set(HOLDING.of(draft)), condition.id_for(player)
    ruled_out = {each.id_for(player) for each in layout.rivals_of(written)}
    HOLDING.set(draft, sorted((holding - ruled_out) | {key} if holds else holding - {key}))
    draft.independent = True
    label = condition.label
    draft.say(msg("{condition}: yes.", condition=label) if holds else msg("{condition}: no.", condition=label))


def _own_value_fields(layout: BagLayout, draft: Draft) -> list[Field]:
    numbers = (Answer(number, signed(number)) for number in _OWN_NUMBERS)
    answers = (Answer(_AS_USUAL, msg("As usual")), *numbers, *(Answer(w, words.settling(w)) for w in (FAIL, SUCCEED)))
    only: Text = msg("Only for {player}", player=layout.players[TESTER.of(draft) - 1])
    return [
        Field("value", msg("Value"), "choice", answers),
        Field("again", msg("It draws another"), "flag", optional=True),
        Field("own", only, "flag", optional=True),
    ]


def set_value(layout: BagLayout, draft: Draft) -> None:
    """For a player's own ability, or a printed card that differs from the file."""
    faces = changing.answers_for(layout, (token.face for token in layout.tokens.values()))
    face = layout.tokens[str(draft.args.card(msg("Which token?"), faces))].face
    given = draft.args.ask(msg("What is {token} worth?", token=face.name), *_own_value_fields(layout, draft))
    testers, draft.independent = OWN_VALUES.each(TESTER.of(draft)), True
    # A value for everyone would be hidden behind the tester's own.
    for slot in (testers,) if given["own"] else (testers, OWN_VALUES):
        slot.set(draft, {key: own for key, own in slot.of(draft).items() if key != face.id})
    if given["value"] == _AS_USUAL:
        draft.say(msg("{token} has its usual value.", token=face.name))
        return
    slot, own = testers if given["own"] else OWN_VALUES, OwnValue(value=given["value"], again=bool(given["again"]))
    slot.set(draft, {**slot.of(draft), face.id: own})
    worth = words.in_brief(link_of(layout, face.id, circumstances(layout, draft)))
    whom = layout.players[TESTER.of(draft) - 1] if given["own"] else msg("Everyone")
    draft.say(msg("{player}: {token} is now {value}.", player=whom, token=face.name, value=worth))
