"""What a solo table says: the round's phases with this fight's rules, and what to do now."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from companion.engine.messages import all_of, msg, nmsg, pmsg, sentences
from companion.engine.rules.lessons import named_cards
from companion.engine.rules.lessons.named_cards import ANOTHER, PICKED
from companion.engine.rules.lessons.topics import NAME, NEW
from companion.engine.setups.setup import Rule, Setup
from companion.engine.views.screen import Button, Paragraph, PhaseTab, Screen
from companion.engine.views.view import View
from companion.games.edge_dawnfall import boss_cards, boss_deal, state
from companion.games.edge_dawnfall.solo import Fight, counting_rules
from companion.games.edge_dawnfall.state import BOSS, COUNTING, DEALT, DEFEAT, PLAYER

_LABELS = {"player": msg("Your turn"), "boss": msg("Boss's turn"), "defeat": msg("Defeat")}
_HARVEST = Rule(msg("Harvest"), msg("It also loses all negative effects."))
_ACTIONS = Rule(msg("Actions"), msg("Do all that show, top down. It rolls the yellow die."))


@dataclass(frozen=True)
class Stage:
    """The rules in force while the TOP card is up, or after that."""

    phases: tuple[PhaseTab, ...]
    player: tuple[Rule, ...]
    boss: tuple[Rule, ...]
    """The whole of the Boss's turn, in order."""
    defeat: tuple[Rule, ...]


def stages_of(fight: Fight, setup: Setup) -> Mapping[str, Stage]:
    return {key: _stage(fight, setup, key) for key in ("top", "later")}


def stage_now(stages: Mapping[str, Stage], view: View) -> Stage:
    return stages["top" if state.top_card(view) == "card-1" else "later"]


def _stage(fight: Fight, setup: Setup, key: str) -> Stage:
    in_force = [rule for rule in fight.rules if rule.stage in ("", key)]

    def at(*places: str) -> tuple[Rule, ...]:
        found = (
            rule
            for place in places
            for rule in in_force
            if rule.at == place or (rule.both_turns and place in ("player", "during"))
        )
        return tuple(Rule(rule.title, rule.text) for rule in found)

    endings = (Rule(msg("You win"), sentences(*setup.win)), Rule(msg("You lose"), sentences(*setup.lose)))
    counting = counting_rules(fight)
    own = {
        "player": at("player"),
        "boss": (*(rule for rule in counting if rule.phase == "boss"), *at("start", "before", "during", "after")),
        "defeat": (*at("defeat"), *(rule for rule in counting if rule.phase != "boss"), *endings),
    }
    phases = tuple(PhaseTab(each.id, _LABELS[each.id], each.name, each.text, own[each.id]) for each in setup.phases)
    turn = (*at("start"), _HARVEST, *at("before"), _ACTIONS, *at("during", "after"))
    return Stage(phases, at("player"), turn, at("defeat"))


def what_now(fight: Fight, stage: Stage, view: View) -> Screen:
    """All of a Screen but its panels."""
    track = view.tracks["round"]
    base = Screen(msg("Round {round}", round=track.lap), "", _next_step(fight, view), (), phases=stage.phases)
    base = replace(base, phase=stage.phases[track.at].id, offers=_offers(fight, view))
    odds = tuple(_odds(fight, view))
    if state.top_card(view) is None:
        # A proposal hides the rules, and the last card's own ending still has to be played.
        alerts = tuple(Paragraph(rule.text, alert=True, id="last-card") for rule in stage.defeat)
        prompt = msg("If that is wrong, use Undo, or move a card back.")
        return replace(base, title=msg("{boss} is defeated", boss=fight.boss.name), prompt=prompt, alerts=alerts)
    if track.at == DEFEAT:
        score = (
            ()
            if fight.scenario.timer
            else (Rule(pmsg("take points", "Score"), msg("Take the Victory Points for that card.")),)
        )
        discard = Rule(pmsg("verb", "Discard"), msg("Take the top card off the Boss deck."))
        uncover = Rule(msg("Next card"), msg("Read its Endurance. New actions may show."))
        steps = (*score, *odds) if DEALT.of(view) else (discard, *score, *(odds or (uncover,)))
        return replace(base, title=msg("Defeat Phase"), rules=(*stage.defeat, *steps))
    if state.reading(view) is None and DEALT.of(view):
        prompt = msg("The app has dealt the Boss deck, so leave the real cards in the box.")
        return replace(base, title=msg("Uncover the top Boss card"), prompt=prompt, rules=odds)
    if state.reading(view) is None:
        prompt = msg("Say which it is. The app counts its Endurance, so the Boss needs no Endurance tokens.")
        return replace(base, title=msg("Read the top Boss card"), prompt=prompt, rules=odds)
    if _timer_unset(fight, view):
        return replace(
            base, title=msg("Set the timer"), prompt=msg("Count the spaces from the VP marker to its track's end.")
        )
    if track.at == BOSS:
        alerts = tuple(_boss_alerts(fight, view))
        return replace(
            base, title=msg("{boss} acts", boss=fight.boss.name), alerts=alerts, rules=boss_turn(fight, stage, view)
        )
    if view.count("endurance") == 0:
        prompt = msg("More wounds are lost. The card stays until the Boss has acted.")
        alerts = tuple(_pacified(fight, view))
        return replace(
            base, title=msg("This card is beaten"), prompt=prompt, alerts=alerts, rules=(*stage.player, *odds)
        )
    # The fight's own rules need the room more.
    has_room = len(stage.player) < 2 and not DEALT.of(view)
    advice = msg("Make it active or passive, and tap the wounds that you deal.") if has_room else ""
    alerts, rules = tuple(_pacified(fight, view)), (*stage.player, *_in_place_of_cards(fight, view), *odds)
    return replace(base, title=msg("Take your turn"), prompt=advice, alerts=alerts, rules=rules)


def actions_showing(fight: Fight, view: View) -> list[Rule]:
    """Those that the app has been taught, from the top down."""
    card = boss_cards.card_of(fight, view, state.reading(view)) or {}
    text = sentences(card.get("actions", ""), card.get("showing", ""))
    below = [Rule(msg("Under it"), each) for each in boss_deal.showing_below(view)]
    return [*([Rule(card[NAME], text)] if text else []), *below]


def _in_place_of_cards(fight: Fight, view: View) -> Iterator[Rule]:
    """With a dealt deck, players have only the screen to plan their turn by."""
    if DEALT.of(view) and (card := boss_cards.card_of(fight, view, state.reading(view))):
        if "attributes" not in card:
            yield Rule(msg("Combat"), msg("Read its Initiative, Attack and Defence from the real card."))
        yield from actions_showing(fight, view)


def boss_turn(fight: Fight, stage: Stage, view: View) -> tuple[Rule, ...]:
    after = stage.boss.index(_ACTIONS) + 1
    return (*stage.boss[:after], *actions_showing(fight, view), *stage.boss[after:])


def _odds(fight: Fight, view: View) -> Iterator[Rule]:
    """Only where they name a card."""
    place = state.next_place(view)
    if (boss_cards.odds(fight, view, place) or {}).keys() - {NEW}:
        title = msg("Next card") if state.reading(view) or view.tracks["round"].at == DEFEAT else msg("It may be")
        yield Rule(title, named_cards.in_words(boss_cards.chances(fight, view, place)))


def _offers(fight: Fight, view: View) -> tuple[Button, ...]:
    place = state.next_place(view)
    if DEALT.of(view) or place is None:
        return ()
    if reading := state.reading(view):
        is_uncounted = "known" in reading and boss_cards.is_uncounted(fight, view)
        is_quiet = view.tracks["round"].at == PLAYER and view.tracks["round"].lap == 1
        return (Button(msg("Count its cards, for the odds"), "count-cards"),) if is_uncounted and is_quiet else ()
    deal = [] if boss_cards.why_no_deal(fight, view) else [Button(msg("Let the app deal"), "deal-boss")]
    if boss_cards.certain(fight, view, place):
        return (*deal, Button(ANOTHER, "next", {PICKED: NEW}))
    return named_cards.one_tap_each("next", boss_cards.likely(fight, view, place), deal)


def _timer_unset(fight: Fight, view: View) -> bool:
    return fight.scenario.timer and not COUNTING.of(view)


def _next_step(fight: Fight, view: View) -> Button:
    track = view.tracks["round"]
    if state.top_card(view) is None:
        return Button(msg("End the game"), "reconsider")
    if state.reading(view) is None:
        return _reading_step(fight, view)
    if _timer_unset(fight, view):
        return Button(msg("Set the timer"), "next")
    if track.at == PLAYER:
        return Button(msg("{boss} acts", boss=fight.boss.name), "next")
    if view.count("endurance") == 0:
        return Button(msg("Discard the card"), "next")
    return Button(msg("Start round {round}", round=track.lap + 1), "next")


def _reading_step(fight: Fight, view: View) -> Button:
    if DEALT.of(view):
        return Button(msg("Uncover the card"), "next")
    if card := boss_cards.certain(fight, view, state.next_place(view)):
        return Button(msg("It is {card}", card=card.label), "next", {PICKED: card.value})
    return Button(msg("Name the card"), "next")


def _pacified(fight: Fight, view: View) -> Iterator[Paragraph]:
    squads = [str(number) for number in fight.squads if state.is_pacified(fight, view, number)]
    if squads:
        text = nmsg(
            "Squad {numbers} can't attack {boss}.",
            "Squads {numbers} can't attack {boss}.",
            len(squads),
            numbers=all_of(squads),
            boss=fight.boss.name,
        )
        yield Paragraph(text, alert=True, id="pacified")


def _boss_alerts(fight: Fight, view: View) -> Iterator[Paragraph]:
    if gained := state.shields_gained(view):
        text = nmsg("{count} Shield gained, and counted below.", "{count} Shields gained, and counted below.", gained)
        yield Paragraph(text, alert=True, id="shields-gained")
    if fight.boss.token and not fight.shields_a_turn and view.count("supply") == 0:
        yield Paragraph(msg("No token is free, so a power that needs one fails."), alert=True, id="no-token-free")
