"""A bag's table: the last test, the chance of the next, and all that it depends on. The tokens are a tab away."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from companion.engine.messages import Text, msg, nmsg, percent, pmsg, sentences, signed, with_minus
from companion.engine.setups.setup import Figure, Rule
from companion.engine.text.short_names import shortened
from companion.engine.views.chains import Endings
from companion.engine.views.screen import Block, Button, Cards, Outlook, Panel, Screen, Shown
from companion.engine.views.view import View
from companion.games.declarative.bag import controls, tabs, words
from companion.games.declarative.bag.layout import BagLayout
from companion.games.declarative.bag.state import LastTest, circumstances, last_test, sealed_in
from companion.games.declarative.bag.worth import Circumstances, chance_to_pass, endings_of, link_of
from companion.games.declarative.table.names import named
from companion.games.declarative.table.state import drawn, draws

_MOST_SHOWN = 4
_BESIDE = (-2, -1, 0, 1, 2)
"""The skills whose chances are shown, beside the one that is set."""


def screen(layout: BagLayout, view: View) -> Screen:
    now, last, pile = circumstances(layout, view), last_test(layout, view), view.piles[layout.id]
    found = endings_of(layout, pile.unseen, now)
    blocks: list[Block] = [_drawn(layout, view, last), _outlook(found, now), *controls.in_view(layout, view)]
    headline = words.headline(layout, last) if last else msg("In play")
    is_outdated = last is not None and _would_differ(layout, last, now)
    shown = Screen(
        msg("The end") if view.result else headline,
        "" if is_outdated else _prompt(layout, view, last),
        Button(msg("Draw a token"), "draw", {"pile": layout.id}, off=not pile.unseen),
        (Panel("test", msg("The test"), tuple(blocks), quiet=True), *tabs.panels(layout, view, now, found)),
        rules=tuple(_make_up(layout, view)),
        offers=(controls.RECOUNT,) if is_outdated else (),
        dealt=(layout.id,),
        record=_record(layout, view),
    )
    return named(shown, shortened(view.players))


def _prompt(layout: BagLayout, view: View, last: LastTest | None) -> Text:
    if last is None:
        return layout.live(layout.design.prompt, view.counters) or msg("Set the skill and the difficulty, and draw.")
    tokens = [layout.tokens[face] for face in last.tokens if face in layout.tokens]
    texts = dict.fromkeys(layout.text(token.kind.text) for token in tokens)
    doubt = msg("A value is unconfirmed: see “Values”.") if any(token.worth.check for token in tokens) else ""
    return sentences(words.the_sum(layout, last), *texts, doubt)


def _would_differ(layout: BagLayout, last: LastTest, now: Circumstances) -> bool:
    """Whether a drawn token's worth has changed since, as when a count is known only after the draw."""
    then = last.circumstances
    is_same_test = all(then[key] == now[key] for key in ("player", "skill", "difficulty"))
    return is_same_test and any(link_of(layout, face, then) != link_of(layout, face, now) for face in last.tokens)


def _make_up(layout: BagLayout, view: View) -> Iterator[Rule]:
    """How many tokens there are, with those that come and go, and what is sealed."""
    inside = view.piles[layout.id].unseen
    count = {each.id: each.count for each in inside}
    limited = (token.face for token in layout.tokens.values() if token.kind.limit or token.kind.once)
    total = sum(count.values())
    text: Text = nmsg("{count} token.", "{count} tokens.", total)
    if some := words.counted(face.name for face in limited for _ in range(count.get(face.id, 0))):
        text = nmsg("{count} token: {tokens}.", "{count} tokens, with {tokens}.", total, tokens=some)
    if held := words.counted(card.name for card in sealed_in(layout, view)):
        text = sentences(text, msg("Sealed: {tokens}.", tokens=held))
    yield Rule(layout.bag.name, text, kind="bag")


def _drawn(layout: BagLayout, view: View, last: LastTest | None) -> Cards:
    """Copies share a card. A bag can give the same token twice running, which must still look like a new draw."""
    lying = view.piles[drawn(layout.bag)].cards[::-1]
    faces, cards = {card.id: card for card in lying}, []
    for face, count in list(Counter(card.id for card in lying).items())[-_MOST_SHOWN:]:
        token = layout.tokens.get(face)
        is_number = bool(token and words.is_named_for_its_value(token))
        worth: Text = ""
        if last and (not is_number or face in last.circumstances["values"]):
            worth = words.in_brief(replace(link_of(layout, face, last.circumstances), again=False))
        tone, icon = faces[face].tone, layout.icon(face, layout.id)
        name, is_bold = words.counted([faces[face].name] * count), is_number and count == 1
        cards.append(Shown(name, tone, text=worth, icon=icon, uid=view.count(draws(layout.bag)), bold=is_bold))
    return Cards(tuple(cards) or (Shown(layout.bag.name, icon=layout.icon(layout.id), back=True),), "small")


def _outlook(found: Endings | None, now: Circumstances) -> Outlook:
    def figure(more: int) -> Figure:
        skill = now["skill"] + more
        label = msg("{change} skill", change=signed(more)) if more else msg("Chance to pass")
        unknown = pmsg("odds that are not known", "?")
        return Figure(label, percent(chance_to_pass(found, skill, now["difficulty"])) if found else unknown)

    return Outlook(tuple(map(figure, _BESIDE)), _BESIDE.index(0))


def _record(layout: BagLayout, view: View) -> tuple[Figure, ...]:
    others = [
        Figure(score.counter.name, with_minus(score.reading(view.count(score.counter.id)), "d"))
        for score in controls.other_scores(layout, view)
    ]
    return (*others, Figure(msg("Drawn from {pile}", pile=layout.bag.name), str(view.count(draws(layout.bag)))))
