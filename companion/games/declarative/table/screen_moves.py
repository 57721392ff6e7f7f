"""The large button of a game's table, the answers beside it, and the game's own buttons."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from companion.engine.content.places import filled
from companion.engine.messages import Text, all_of, msg
from companion.engine.setups.setup import Rule
from companion.engine.views.screen import Button, Screen
from companion.engine.views.view import View
from companion.games.declarative.file.table_parts import Effect
from companion.games.declarative.reading.effects import asks_which
from companion.games.declarative.setup.layout import Layout
from companion.games.declarative.table import card_states, counting, present, screen_piles, state
from companion.games.declarative.table.effects import origin_of, places_of
from companion.games.declarative.table.phases import following, is_last

_MOST_OFFERS = 3


def _is_skipped(layout: Layout, phase: str, view: View) -> bool:
    counter = view.counters.get(state.skips(layout, phase))
    return bool(counter and counter.value)


def _guided(layout: Layout, effects: Iterable[Effect]) -> dict[str, object]:
    """The argument is sent only by a tap to which it can make a difference."""
    drawn = {effect.pile for effect in effects if effect.do == "draw" and effect.count != 1}
    is_counted = any(counting.kinds_of(layout, stack) for stack in layout.stacks if stack.deck.name in drawn)
    return {state.GUIDED: True} if is_counted else {}


def _label(layout: Layout, view: View, lap: int, at: int, current: int) -> Text:
    """For going to that phase from one of the `current` round, which is 0 before the first."""
    stage = layout.phases[at]
    if _is_skipped(layout, stage.name, view):
        return msg("Skip {phase}", phase=layout.name(stage.name))
    usual = filled(layout.round_words.start, number=lap)
    if lap == current:
        usual = msg("Next: {phase}", phase=layout.name(stage.name))
    return layout.live(stage.button, view.counters) or usual


def _ends_the_rounds(layout: Layout, view: View) -> bool:
    return state.has_begun(view) and is_last(layout, view) and not state.OVER.of(view)


def step(layout: Layout, view: View) -> Button:
    if _ends_the_rounds(layout, view):
        return Button(layout.round_words.end_the_last, "next")
    lap, at = following(layout, view)
    stage = layout.phases[at]
    starts_states = not state.has_begun(view) and any(stack.deck.states for stack in layout.stacks)
    args = {state.GUIDED: True} if starts_states or stage.stop == "if-needed" else {}
    label = _label(layout, view, lap, at, state.round_position(view).round)
    return Button(label, "next", args or _guided(layout, layout.effects_of(stage)))


def _with_count(layout: Layout, shown: Screen, view: View) -> Screen:
    """Where the next phase starts by asking how many of a real card came, each answer is a button."""
    lap, at = following(layout, view)
    stage = layout.phases[at]
    first = next(iter(layout.effects_of(stage)), None)
    if not first or first.do != "draw" or first.bottom or first.if_ or _is_skipped(layout, stage.name, view):
        return shown
    stack = layout.stack(first.pile)
    if not stack or not (kinds := counting.kinds_of(layout, stack)) or stack.deck.reshuffle:
        return shown
    numbers = counting.possible(kinds, stack, view, present.number(layout, view, first.count, lap=lap))
    if not 0 < len(numbers) <= _MOST_OFFERS + 1:
        return shown
    usual, *others = (
        Button(counting.label(kinds, number), "next", {state.GUIDED: True, "came": number}) for number in numbers
    )
    after = following(layout, view, (lap, at))
    if stage.stop == "if-needed" and not numbers[0] and not after[0] > lap == layout.rounds:
        usual = replace(
            usual, label=msg("{answer}. {step}", answer=usual.label, step=_label(layout, view, *after, lap))
        )
    doing = layout.live(stage.button, view.counters) or layout.name(stage.name)
    asked = Rule(doing, msg("Any {card}?", card=kinds.counted.name), kind="how-many")
    offers = tuple(replace(each, tone=kinds.counted.tone) for each in others)
    return replace(shown, primary=usual, offers=offers, rules=(*shown.rules, asked))


def _second_thoughts(layout: Layout, view: View) -> Iterator[Button]:
    """For each card in view that has just left the game: its thing had been restored, and nobody said."""
    for key, control in layout.buttons.items():
        effect = control.effects[0] if len(control.effects) == 1 else None
        if effect and effect.do == "restore" and asks_which(effect) and (stack := layout.stack(effect.pile)):
            names = {card.id: card.name for card in screen_piles.drawn_from(layout, stack, view)}
            before = layout.name(stack.deck.states[-2])
            for face in (face for face in names if face in card_states.just_gone(stack, view)):
                label = msg("{card} wasn't {state}", card=names[face], state=before)
                yield replace(
                    named_button(layout, key, view), label=label, args={"button": key, "cards": [face]}, icon=""
                )


def _to_order(layout: Layout, shown: Screen, view: View) -> Screen | None:
    """If a button has just shown a pile's top cards, for the players to put in order."""
    control = layout.buttons.get(key := state.ORDERING.of(view))
    stack = layout.stack(control.effects[0].pile) if control else None
    if not (control and stack and (top := screen_piles.known_top(stack, view))):
        return None
    return replace(
        shown,
        title=layout.name(control.name),
        prompt=msg("On top of {pile}: {cards}.", pile=stack.name, cards=top),
        primary=Button(msg("Set the order"), "press", {"button": key}, follows=True),
        alerts=tuple(alert for alert in shown.alerts if alert.id == "card-text"),
        rules=(),
    )


def _to_choose(layout: Layout, shown: Screen, view: View, pause: state.Pause) -> Screen:
    effect = layout.effects[pause["effects"][0]]
    prompt: Text = msg("Choose a card to go on.")
    if stack := layout.stack(effect.pile, pause["players"][0]):
        if effect.do == "keep" and (drawn := screen_piles.drawn_from(layout, stack, view)):
            prompt = msg("From {pile}: {cards}.", pile=stack.name, cards=all_of(card.name for card in drawn))
        elif effect.out_of == "seen" and (top := screen_piles.known_top(stack, view)):
            prompt = msg("On top of {pile}: {cards}.", pile=stack.name, cards=top)
    primary = Button(msg("Choose"), "go-on", follows=True)
    return replace(shown, title=msg("A choice is waiting"), prompt=prompt, primary=primary, alerts=(), rules=())


def with_answers(layout: Layout, shown: Screen, view: View) -> Screen:
    """A choice that is waiting comes before anything else, so the large button makes it."""
    if pause := state.PAUSED.of(view):
        return _to_choose(layout, shown, view, pause)
    if ordering := _to_order(layout, shown, view):
        return ordering
    if shown.primary and shown.primary.action == "next" and not _ends_the_rounds(layout, view):
        shown = _with_count(layout, shown, view)
    return replace(shown, offers=(*shown.offers, *_second_thoughts(layout, view))[:_MOST_OFFERS])


def named_button(layout: Layout, key: str, view: View) -> Button:
    """It is off where its `if` doesn't hold, or its first effect has nothing to work on."""
    control = layout.buttons[key]
    args = {"button": key, **_guided(layout, control.effects)}
    is_on = bool(control.effects) and not state.PAUSED.of(view) and present.holds(layout, view, control.if_)
    is_on = is_on and _has_work(layout, control.effects[0], view)
    return Button(layout.name(control.name), "press", args, icon=layout.icon(key), off=not is_on)


def _has_work(layout: Layout, effect: Effect, view: View) -> bool:
    if effect.do == "skip":
        return not _is_skipped(layout, effect.phase, view)
    stack = layout.stack(effect.pile)
    if stack is None or not asks_which(effect) or effect.do == "reorder":
        return True
    if effect.do == "restore":
        return bool(card_states.restorable(stack, view))
    if effect.do == "keep":
        return view.piles[state.drawn(stack)].count > 0
    if (origin := origin_of(effect)) == "seen":
        return bool(screen_piles.known_top(stack, view))
    swept = state.swept(stack, view, view.piles[stack.id].uids) if origin == "discards" else None
    return bool(swept and swept["faces"]) or any(view.piles[each].count for each in places_of(stack, origin))
