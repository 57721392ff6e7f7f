"""What everyone sees of a game with seats: the players and their markers, the score, and what is being waited for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from companion.engine.messages import Text, all_of, copies, msg, nmsg, sentences, with_commas, with_dots
from companion.engine.setups.setup import Figure
from companion.engine.text.short_names import shortened
from companion.engine.views.screen import Block, Button, Buttons, Cards, Figures, Panel, Paragraph, Screen, Shown
from companion.engine.views.view import PileView, View
from companion.games.declarative.file.table_parts import Effect
from companion.games.declarative.seats import choosing, holding, learning, own_screen, players, votes, waiting
from companion.games.declarative.setup.layout import Layout
from companion.games.declarative.table import screen_counts, screen_piles, state
from companion.games.declarative.table.names import named
from companion.games.declarative.table.screen_moves import named_button

_ACROSS, _MOST_FIGURES, _MOST_KEYS = 6, 4, 3
_MOST_FACTS = 2
_ROWS_UNDER_THE_PLAYERS = 3
"""Of figures, tracks and buttons. More would not fit a small phone."""
_BLANK = "\N{NO-BREAK SPACE}"
"""As a caption, it keeps the room for one."""
_KEPT_TABS = ("piles", "odds")


def screen(layout: Layout, usual: Callable[[View], Screen], view: View) -> Screen:
    """`usual` is the screen that the game would have with no seats."""
    shown, effect = usual(view), waiting.question(layout, view)
    news = tuple(Paragraph(text, alert=True, id="outcome") for text in (sentences(*_outcome(layout, view)),) if text)
    due = votes.due(view, effect)
    shown = replace(
        shown,
        prompt="" if news else shown.prompt,
        panels=(*_panels(layout, view, due), *(panel for panel in shown.panels if panel.id in _KEPT_TABS)),
        alerts=(*news, *(alert for alert in shown.alerts if alert.id != "done")),
        dealt=(),
        waiting=tuple(s for s in players.seats_of(layout) if s in due or learning.should_look(layout, view, s)),
        secrets=own_screen.pages(layout, view, effect if view.seat in due else None),
    )
    if effect:
        shown = (
            _choosing(layout, view, shown, effect) if effect.do == "choose" else _sealed(layout, shown, view, effect)
        )
    elif not layout.phases and layout.stacks and holding.verbs_on(layout, layout.stacks[0]):
        prompt = layout.live(layout.design.prompt, view.counters)
        shown = replace(shown, prompt=prompt, primary=Button(msg("End the game"), "finish"))
    return named(shown, shortened(view.players))


def _outcome(layout: Layout, view: View) -> Iterator[Text]:
    if tally := waiting.TALLIED.of(view):
        yield votes.summary(layout, view, tally)
    yield from (layout.live(effect.text, view.counters) for effect in waiting.at(layout, waiting.SAID.of(view)))


def _choosing(layout: Layout, view: View, shown: Screen, effect: Effect) -> Screen:
    if waiting.CHOSEN.of(view):
        chosen = players.standing(layout, view, effect.marker) if effect.marker else msg("The choice is made.")
        warning = msg("Going on shows a secret. If this choice is wrong, undo it first.")
        return replace(shown, title=chosen, prompt=warning, primary=Button(msg("Go on"), "next"))
    choosers, count = players.picked_out(layout, view, effect.who), choosing.how_many(layout, view, effect)
    title = nmsg("{players} chooses", "{players} choose", len(choosers), players=players.called(view, choosers))
    label = msg("Choose a number") if effect.counter else nmsg("Choose a player", "Choose {count} players", count)
    prompt = layout.live(effect.text, view.counters) or choosing.request(layout, view, effect)
    return replace(shown, title=title if choosers else "", prompt=prompt, primary=Button(label, "choose"))


def _sealed(layout: Layout, shown: Screen, view: View, effect: Effect) -> Screen:
    title = layout.name(effect.vote or effect.pile)
    if due := votes.due(view, effect):
        asked = own_screen.question(layout, view, effect, due[0])
        prompt = sentences(asked, msg("Waiting for {players}.", players=players.called(view, due)))
        label = nmsg("Waiting for {count} player", "Waiting for {count} players", len(due))
        return replace(shown, title=title, prompt=prompt, primary=Button(label, "next", off=True))
    shows = effect.do == "vote" and votes.of(layout, effect).shown != "nothing"
    primary = Button(msg("Show the result") if shows else msg("Go on"), "next")
    return replace(shown, title=title, prompt=msg("Every choice is in."), primary=primary)


def _hand(piles: Sequence[PileView]) -> Text:
    """Its cards if they have all been shown, or else their number."""
    count, known = sum(pile.count for pile in piles), [card.name for pile in piles for card in pile.cards]
    return all_of(known) if len(known) == count else nmsg("{count} card", "{count} cards", count)


def _briefly(facts: Sequence[Text]) -> Text:
    """A player's card has room for two. Its icon is that of the last marker, which makes up for a third."""
    shown, more = with_commas(facts[:_MOST_FACTS]), len(facts) - _MOST_FACTS
    return msg("{some} +{number}", some=shown, number=more) if more > 0 else shown


def _player(layout: Layout, view: View, seat: str, due: Sequence[str]) -> Shown:
    markers = (each for each in layout.markers.values() if each.shown and not each.secret)
    held = [marker for marker in markers if seat in players.holders(layout, view, marker.name)]
    number, ids = players.seats_of(layout).index(seat) + 1, layout.design.group_ids
    own = (s for s in state.scores(layout, view) if s.player == number and s.shown is True)
    role = players.role_of(layout, view, seat)
    facts = (
        *(layout.name(marker.name) for marker in held),
        layout.name(role.name) if role else "",
        _hand(holding.of_seat(layout, view, seat)),
        *(copies(view.count(score.counter.id), layout.name(score.entry)) for score in own),
    )
    caption = votes.shown_vote(layout, view, seat)
    if seat in waiting.ASKED.of(view):
        caption = msg("Waiting") if seat in due else msg("Ready")
    return Shown(
        view.seats[seat].name,
        next((marker.colour for marker in held if marker.colour != "plain"), "plain"),
        caption or _BLANK,
        _briefly([fact for fact in facts if fact]),
        icon=layout.icon(*(ids[marker.name] for marker in reversed(held))) or "seat",
        state="" if seat in players.still_in(layout, view) else "past",
    )


def _figures(layout: Layout, view: View) -> Iterator[Figure]:
    for score in state.scores(layout, view):
        if score.shown is True and not score.player and not score.values:
            most = score.counter.maximum
            limit = msg("of {total}", total=most) if most < 100 else ""
            yield Figure(score.counter.name, str(view.count(score.counter.id)), limit)
    for stack in (each for each in layout.stacks if not each.player):
        last = with_dots(*(card.name for card in screen_piles.drawn_from(layout, stack, view)[:1]))
        yield Figure(stack.name, str(view.piles[stack.id].count), last)


def _keys(layout: Layout, view: View) -> tuple[list[Button], list[Button]]:
    """Those on the screen, and those a tab away. A pile that no effect names is drawn from by hand."""
    by_effects = {effect.pile for effect in layout.effects}
    near = [screen_piles.draw_button(layout, each, view) for each in layout.stacks if each.deck.name not in by_effects]
    far: list[Button] = []
    for key, control in layout.buttons.items():
        (far if control.tab else near).append(named_button(layout, key, view))
    return near[:_MOST_KEYS], [*near[_MOST_KEYS:], *far]


def _panels(layout: Layout, view: View, due: Sequence[str]) -> Iterator[Panel]:
    tiles = [_player(layout, view, seat, due) for seat in players.seats_of(layout)]
    across = len(tiles) if len(tiles) < _ACROSS else -(-len(tiles) // 2)
    rows = tuple(Cards(tuple(tiles[first : first + across]), "small") for first in range(0, len(tiles), across))
    yield Panel("players", msg("The players"), rows, quiet=True)
    (near, far), scores = _keys(layout, view), state.scores(layout, view)
    figures: list[Block] = [Figures(some)] if (some := tuple(_figures(layout, view))[:_MOST_FIGURES]) else []
    keys: list[Block] = [Buttons(tuple(near))] if near else []
    tracks: list[Block] = [
        screen_counts.track_line(layout, score, view) for score in scores if score.values and score.shown
    ]
    if blocks := (*figures, *tracks[: _ROWS_UNDER_THE_PLAYERS - len(figures) - len(keys)], *keys):
        yield Panel("score", msg("The score"), blocks, quiet=True)
    if far:
        tab = next((layout.name(each.tab) for each in layout.buttons.values() if each.tab), msg("Buttons"))
        yield Panel("buttons", tab, (Buttons(tuple(far), columns=2),), folded=True, tab=tab, icon="plus")
    if mends := tuple(_corrections(layout, view)):
        # Beside Secrets and Seats there is room for three tabs. The menu has it in any case.
        title, tab = msg("Correct the table"), "" if far and layout.stacks else msg("Correct")
        yield Panel("corrections", title, mends, folded=True, tab=tab, icon="mend", beside=False)


def _corrections(layout: Layout, view: View) -> Iterator[Block]:
    ids = layout.design.group_ids
    markers = (name for name, marker in layout.markers.items() if not marker.secret)
    if moves := tuple(Button(layout.name(name), "mark", {"marker": ids[name]}) for name in markers):
        yield Buttons(moves, msg("Move a marker"), columns=2)
    if scores := [score for score in state.scores(layout, view) if score.shown]:
        yield screen_counts.dials(layout, scores, view)
