"""What one seat sees while it holds the button down: its role, its cards, what it knows, and any sealed choice."""

from collections.abc import Iterator

from companion.engine.messages import Text, all_of, in_order, labelled, msg, nmsg, sentences
from companion.engine.setups.setup import noted
from companion.engine.views.screen import Button, Paragraph, Secret
from companion.engine.views.view import View
from companion.games.declarative.file.table_parts import Effect
from companion.games.declarative.seats import holding, learning, players, votes, waiting
from companion.games.declarative.setup.layout import Layout


def pages(layout: Layout, view: View, asked: Effect | None) -> tuple[Secret, ...]:
    """`asked` is the effect that is waiting for this seat's choice, if any."""
    if not view.seat:
        return ()
    role, known, title = tuple(_role(layout, view)), tuple(_known(layout, view)), msg("Secrets")
    if asked:
        choices = (votes.buttons if asked.do == "vote" else holding.buttons)(layout, view, asked)
        # In a vote among players, the role's text may say what its pick does.
        is_of_players = asked.do == "vote" and votes.of(layout, asked).among
        blocks = (*(role if is_of_players else role[:1]), *known, *_markers(layout, view))
        return (Secret("choice", title, blocks, question(layout, view, asked, view.seat), tuple(choices)),)
    seen = (Button(msg("I have seen it"), "seen"),) if waiting.NEWS.each(view.seat).of(view) else ()
    blocks = (*role, *known) or (Paragraph(msg("You have no secrets just now.")),)
    return (Secret("secrets", title, blocks, choices=seen),)


def question(layout: Layout, view: View, effect: Effect, seat: str) -> Text:
    """It follows from the public table alone."""
    if effect.do == "vote":
        vote = votes.of(layout, effect)
        return layout.live(vote.text, view.counters) or msg("Choose in secret.")
    count, is_rest = holding.to_name(layout, view, effect, seat)
    if effect.do == "play":
        return nmsg("Choose a card to play.", "Choose {count} cards to play.", count)
    if effect.do == "pass":
        return nmsg("Choose a card to pass on.", "Choose {count} cards to pass on.", count)
    if is_rest:
        return nmsg("Choose a card to give up.", "Choose {count} cards to give up.", count)
    return nmsg("Choose a card to keep.", "Choose {count} cards to keep.", count)


def _role(layout: Layout, view: View) -> Iterator[Paragraph]:
    if role := players.role_of(layout, view, view.seat):
        yield Paragraph(noted(layout.name(role.name), layout.name(role.side)), lead=msg("Your role"), id="role")
        if role.text:
            yield Paragraph(layout.text(role.text))


def _known(layout: Layout, view: View) -> Iterator[Paragraph]:
    """Players are listed in seat order, so the order tells nothing."""
    own = [card for pile in holding.of_seat(layout, view, view.seat) for card in pile.cards]
    if own:
        yield Paragraph(all_of(card.name for card in own), lead=msg("Your cards"), id="hand")
        yield from (Paragraph(labelled(name, text)) for name, text in {c.name: c.text for c in own}.items() if text)
    for label, seats in learning.by_label(view).items():
        yield Paragraph(players.called(view, seats), lead=label, id="knows")
    for seat in (each for each in players.seats_of(layout) if each != view.seat):
        if names := all_of(card.name for pile in holding.of_seat(layout, view, seat) for card in pile.cards):
            yield Paragraph(names, lead=msg("Held by {player}", player=view.seats[seat].name))
    for stack in layout.stacks:
        lying = view.piles[stack.id]
        if not lying.face_up and (top := [card for n, card in enumerate(lying.cards) if card.position == n]):
            yield Paragraph(in_order(card.name for card in top), lead=msg("On top of {pile}", pile=stack.name))


def _markers(layout: Layout, view: View) -> Iterator[Paragraph]:
    """The table's own screen is out of sight during a turn."""
    shown = (name for name, marker in layout.markers.items() if marker.shown and not marker.secret)
    held = (players.standing(layout, view, name) for name in shown if players.holders(layout, view, name))
    if text := sentences(*held):
        yield Paragraph(text, id="markers")
