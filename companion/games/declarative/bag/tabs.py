"""A bag's tabs: its make-up, what is sealed, what each token is worth, and the odds in full."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from companion.engine.messages import Text, copies, msg, sentences, signed
from companion.engine.views.chains import Endings
from companion.engine.views.screen import (
    Block,
    Button,
    Buttons,
    Chance,
    Dial,
    Dials,
    Meter,
    Odds,
    Panel,
    Paragraph,
    Shift,
)
from companion.engine.views.view import View
from companion.games.declarative.bag import controls, words
from companion.games.declarative.bag.changing import why_no_more
from companion.games.declarative.bag.layout import BagLayout, BagToken
from companion.games.declarative.bag.state import last_test, sealed_in
from companion.games.declarative.bag.worth import Circumstances, chance_to_pass, link_of
from companion.games.declarative.file.bag import MOST_TOKENS

_TOTALS = range(2, -9, -1)
_TOKENS_ABREAST = 5


def panels(layout: BagLayout, view: View, now: Circumstances, found: Endings | None) -> Iterator[Panel]:
    inside = Counter({each.id: each.count for each in view.piles[layout.id].unseen})
    held = Counter(card.id for card in sealed_in(layout, view))
    # Those that come and go during play are first.
    tokens = sorted(layout.tokens.values(), key=lambda token: not (token.kind.limit or token.kind.once))
    dials = Dials(tuple(_dial(layout, token, inside, held) for token in tokens))
    title, icon = msg("Add or remove tokens"), layout.icon(layout.id) or "plus"
    yield Panel("bag", title, (dials,), True, tab=msg("Bag"), icon=icon, stays=True, beside=False)
    sealing = (
        Paragraph(msg("Seal one: it stays out of the bag.")),
        _keys(layout, tokens, controls.SEAL, inside),
        Paragraph(msg("Release one: it goes back in.")),
        _keys(layout, tokens, controls.RELEASE, held),
    )
    yield Panel("seal", msg("Seal or release"), sealing, True, tab=msg("Seal"), icon="shield", beside=False)
    values = tuple(_values(layout, view, now))
    yield Panel(
        "values", msg("What tokens are worth"), values, True, tab=msg("Values"), icon="token", stays=True, beside=False
    )
    odds = tuple(_odds(layout, view, now, found))
    yield Panel("odds", msg("The odds"), odds, True, tab=msg("Odds"), icon="hourglass")


def _dial(layout: BagLayout, token: BagToken, inside: Counter[str], held: Counter[str]) -> Dial:
    face, key = token.face, f"{layout.id}--inside--{token.face.id}"
    most = (token.kind.limit or MOST_TOKENS) - held[face.id]
    is_full = bool(why_no_more(layout, face.id, inside[face.id] + held[face.id], inside.total() + held.total()))
    args = {"pile": layout.id, "card": face.id}
    taps = (
        Button("−", "remove-card", args, off=not inside[face.id], shift=Shift(key, -1)),
        Button("+", "add-card", args, off=is_full, shift=Shift(key, 1)),
    )
    meter = Meter(key, face.name, inside[face.id], maximum=most)
    return Dial(key, icon=layout.icon(face.id) or "token", short=face.name, meter=meter, taps=taps)


def _keys(layout: BagLayout, tokens: list[BagToken], button: str, there: Counter[str]) -> Buttons:
    def key(token: BagToken) -> Button:
        face, count = token.face, there[token.face.id]
        label = copies(count, face.name) if count > 1 and button == controls.RELEASE else face.name
        return Button(
            label, "press", {"button": button, "card": face.id}, face.tone, layout.icon(face.id), off=not count
        )

    return Buttons(tuple(map(key, tokens)), columns=_TOKENS_ABREAST, stacked=True)


def _values(layout: BagLayout, view: View, now: Circumstances) -> Iterator[Block]:
    """What is tapped comes before the words, whose length changes."""
    yield from controls.folded(layout, view)
    is_idle = last_test(layout, view) is None
    another = Button(msg("Draw another"), "press", {"button": controls.ANOTHER})
    yield Buttons(
        (
            replace(another, off=is_idle or not view.piles[layout.id].count),
            replace(controls.RECOUNT, off=is_idle),
            Button(msg("Change a value"), "set-value"),
        )
    )
    for key, token in layout.tokens.items():
        brief = words.in_brief(link_of(layout, key, now))
        if key in now["values"]:
            yield Paragraph(msg("Changed at this table to: {value}.", value=brief), lead=token.face.name)
        elif not words.is_named_for_its_value(token):
            varies = token.worth.per or token.worth.instead
            text = sentences(words.in_full(layout, token), msg("Now: {value}.", value=brief) if varies else "")
            yield Paragraph(text, lead=token.face.name, check=layout.name(token.worth.check))


def _exactly(found: Endings, now: Circumstances) -> Text:
    chance = chance_to_pass(found, now["skill"], now["difficulty"])
    return msg(
        "The chance to pass is exactly {passing} in {all}.", passing=str(chance.numerator), all=str(chance.denominator)
    )


def _odds(layout: BagLayout, view: View, now: Circumstances, found: Endings | None) -> Iterator[Block]:
    pile = view.piles[layout.id]
    if not pile.odds:
        yield Paragraph(msg("There are no odds to show now."))
        return
    if found is None:
        yield Paragraph(msg("{pile}: too many totals to give odds", pile=layout.bag.name))
    else:
        yield Paragraph(_exactly(found, now))
        yield Paragraph(msg("{pile}: the chance of each total", pile=layout.bag.name))
        yield Odds(tuple(Chance(msg("{total} or more", total=signed(n)), found.reaching(n)) for n in _TOTALS))
    order = {key: place for place, key in enumerate(layout.tokens)}
    inside = sorted(pile.unseen, key=lambda each: order.get(each.id, len(order)))
    yield Paragraph(msg("{pile}: what comes next", pile=layout.bag.name))
    yield Odds(tuple(Chance(each.name, pile.odds[each.id], each.tone, layout.icon(each.id)) for each in inside))
