"""From a match to its Setup: the figures, the rules in force and what to fetch."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from companion.engine.game import doubt
from companion.engine.messages import (
    Text,
    all_of,
    english,
    labelled,
    msg,
    nmsg,
    pmsg,
    sentences,
    with_dots,
    with_minus,
    with_semicolons,
)
from companion.engine.setups.pictures import Later
from companion.engine.setups.setup import Component, Doubt, Figure, Phase, PlayerCard, Rule, Setup, Tag, Tally
from companion.games.spirit_island.data.wording import ROMAN, STAGE_NAMES, board_name
from companion.games.spirit_island.setup import difficulty, island_steps, lands, pictures, seating, steps
from companion.games.spirit_island.setup.matchup import COMMAND_BEASTS, ChosenAdversary, Matchup
from companion.games.spirit_island.setup.options import USUAL
from companion.games.spirit_island.setup.seating import BoardSeat

_LEADER_ESCALATES = {
    "before-explore": msg("Flagged Stage II cards, before Exploring."),
    "after-explore": msg("Flagged Stage II cards, after Exploring."),
    "after-advance": msg("Flagged Stage II cards, after advancing."),
}
_SUPPORTER_ESCALATES = {
    "before-explore": msg("Stage III cards, before Exploring."),
    "after-explore": msg("Stage III cards, after Exploring."),
    "after-advance": msg("Stage III cards, after advancing."),
}
_EXTRAS = {"thematic": pmsg("layout", "Thematic"), "archipelago": msg("Archipelago"), "extra_board": msg("Extra board")}


def plan(match: Matchup) -> Setup:
    choices, scenario, ratings = match.choices, match.scenario, match.ratings
    band = difficulty.band(*ratings) if len(ratings) == 2 else None
    sections = None if match.all_fear_cards else list(match.fear_sections)
    labels = {**_EXTRAS, "layout": msg("{layout} layout", layout=seating.layout_name(match))}
    extras = [name for name in labels if choices[name] not in (False, USUAL)]
    seats = seating.seats(match)
    worked = lands.work_out(match, seats) if lands.can_be_worked_out(match, seats) else None
    return Setup(
        titled=("adversary", "level", "supporting_adversary", "supporting_level", "scenario", *extras),
        title=with_dots(all_of(foe.name for foe in match.foes), scenario.name) or msg("No adversary"),
        subtitle=with_dots(
            nmsg("{count} Spirit", "{count} Spirits", match.players), *(labels[name] for name in extras)
        ),
        figures={
            "difficulty": match.difficulty,
            "difficulty_parts": [{"name": english(name), "value": value} for name, value in match.difficulty_parts],
            "adversary_band": english(band) if band else None,
            "invader_deck": match.deck.notation,
            "fear_deck": sections,
            "fear_pool": match.fear_pool,
            "blight": match.blight,
            "layout": english(seating.layout_name(match)),
            "island": lands.figure(worked) if worked else None,
            "town_supply": match.town_supply,
        },
        headlines=(
            Figure(msg("Difficulty"), str(match.difficulty), _band_detail(match, band) if band else ""),
            Figure(msg("Fear pool"), str(match.fear_pool)),
            Figure(msg("Fear deck"), fear_deck(match)),
            Figure(msg("Blight"), str(match.blight), msg("on the card") if choices["blight_card"] else msg("no card")),
            Figure(msg("Invader cards"), str(len(match.deck.places)), match.deck.notation),
        ),
        steps=tuple(steps.steps(match, seats, worked)),
        components=(*_components(match, seats), *_spirit_components(match, seats)),
        piles=(steps.fear_recipe(match), steps.invader_recipe(match)),
        phases=_phases(match),
        rules=tuple(rules(match)),
        win=win(match),
        lose=tuple(_lose(match)),
        notes=tuple(_notes(match, band)),
        unconfirmed=tuple(doubts(match)),
        player_cards=tuple(_player_cards(match, seats, worked)),
        tallies=tuple(_tallies(match)),
        sheet_pages=max(1, len(match.foes)),
        tags=tuple(_tags(match)),
        handover=steps.handover(match),
    )


def _player_cards(
    match: Matchup, seats: Sequence[BoardSeat], worked: Sequence[lands.PreparedBoard] | None
) -> Iterator[PlayerCard]:
    """A Spirit that is chosen at the table has nothing to put on one."""
    for n, seat in enumerate(seats):
        if seat.spirit:
            lines = (board_name(seat.board_name), *filter(None, [island_steps.spirit_setup(seat)]))
            yield PlayerCard(seat.spirit, lines, Later(partial(pictures.one_board, match, worked[n])) if worked else ())


def _phases(match: Matchup) -> tuple[Phase, ...]:
    used = {
        "blighted": match.choices["blight_card"],
        "event": match.choices["events"],
        "immigration": match.extra_build,
    }
    phases = (phase for phase in match.common.phases if used.get(phase.id, True))
    # Under Rituals of Terror, the Fear step resolves nothing.
    return tuple(Phase(p.id, p.name) if p.id == "fear" and match.scenario.fear == "rituals" else p for p in phases)


def fear_deck(match: Matchup) -> Text:
    if match.all_fear_cards:
        return pmsg("Fear cards", "All {number}", number=match.fear_cards)
    return "/".join(map(str, match.fear_sections))


def _rounded_out_of_band(match: Matchup) -> bool:
    """The official band may hold no whole number, and rounding may leave it."""
    return not difficulty.is_in_band(match.difficulty_parts[0][1], *match.ratings)


def _band_detail(match: Matchup, band: Text) -> Text:
    if _rounded_out_of_band(match):
        return msg(
            "adversaries: officially {range}, rounded to {difficulty}",
            range=band,
            difficulty=match.difficulty_parts[0][1],
        )
    return msg("adversaries: officially {range}", range=band)


def _escalation(match: Matchup, foe: ChosenAdversary) -> Rule:
    escalation = foe.adversary.escalation
    when = (_LEADER_ESCALATES if foe.leads else _SUPPORTER_ESCALATES)[escalation.when]
    terrain = msg("Use one of the card's two terrains, at random.") if escalation.by_terrain and not foe.leads else ""
    text = sentences(when, match.fill(escalation.text), terrain)
    return Rule(msg("Escalation ({name})", name=escalation.name), text, foe.name, "explore", kind="escalation")


def rules(match: Matchup) -> Iterator[Rule]:
    for foe in match.foes:
        yield _escalation(match, foe)
        replaced = {level.replaces for level in foe.levels}
        for level in foe.levels:
            for rule in level.rules if level.level not in replaced else ():
                yield Rule(level.title, match.fill(rule.text), foe.name, rule.phase, rule.check)
            if level.reminder:
                text = msg("When its reminder card comes to the top: {text}", text=match.fill(level.reminder.text))
                yield Rule(level.title, text, foe.name, "advance")
            if level.event and level.event.turns and not match.choices["events"]:
                text = msg(
                    "Without Events, resolve this card on turns {turns}.", turns=all_of(map(str, level.event.turns))
                )
                yield Rule(level.event.name, text, foe.name, "fear", msg("The turns rest on one source."))
    for rule in match.scenario.rules:
        yield Rule(match.scenario.name, match.fill(rule.text), msg("Scenario"), rule.phase, rule.check)
    if match.scenario.follows_a_game and match.choices["blight_card"]:
        yield Rule(match.scenario.name, steps.set_aside_rule(match), msg("Scenario"), "blighted")
    if match.commands_beasts:
        text = msg(
            "Take each of these cards when it comes to the top of the Invader deck. Use it once, in any Fast phase."
        )
        yield Rule(COMMAND_BEASTS, text, msg("Without Events"), "fast")
    if match.choices["archipelago"]:
        yield Rule(
            msg("Archipelago"),
            msg("Coastal lands that face each other across the sea are at Range 2."),
            msg("The island"),
        )


def win(match: Matchup) -> tuple[Text, ...]:
    scenario = match.scenario
    final = msg("You earn the last Fear card.") if scenario.fear == "usual" else scenario.final_win
    levels = (
        msg("Terror {level}: {text}", level=ROMAN[n], text=text) for n, text in enumerate(match.victory, 1) if text
    )
    return (*levels, *filter(None, [final]))


def _lose(match: Matchup) -> Iterator[Text]:
    yield (
        msg("The Blighted Island side runs out of Blight.")
        if match.choices["blight_card"]
        else msg("The Blight runs out.")
    )
    yield msg("A Spirit has no Presence on the island.")
    yield msg("An Explore finds the Invader deck empty.")
    for foe in match.foes:
        if loss := foe.adversary.loss:
            yield msg(
                "{adversary}, {loss_condition}: {text}",
                adversary=foe.adversary.short,
                loss_condition=loss.name,
                text=match.fill(loss.text),
            )
    if match.scenario.lose:
        yield match.fill(match.scenario.lose)


def _difficulty_note(match: Matchup, band: Text | None) -> Text:
    (name, value), *later = match.difficulty_parts
    ratings = all_of(map(str, match.ratings))
    if not band:
        first = labelled(name, str(value))
    elif _rounded_out_of_band(match):
        first = msg(
            "{adversaries}: {difficulty} (from {ratings}: officially {range}, rounded to {difficulty})",
            adversaries=name,
            difficulty=value,
            ratings=ratings,
            range=band,
        )
    else:
        first = msg(
            "{adversaries}: {difficulty} (from {ratings}: officially {range})",
            adversaries=name,
            difficulty=value,
            ratings=ratings,
            range=band,
        )
    added = (msg("{name} {change}", name=part, change=with_minus(change)) for part, change in later)
    return msg(
        "Difficulty {difficulty} is a rough guide. {parts}.",
        difficulty=match.difficulty,
        parts=with_semicolons((first, *added)),
    )


def _notes(match: Matchup, band: Text | None) -> Iterator[Text]:
    scenario = match.scenario
    if len(match.difficulty_parts) > 1 or band:
        yield _difficulty_note(match, band)
    if scenario.caution:
        yield labelled(scenario.name, scenario.caution)
    if match.choices["events"] and not match.choices["blight_card"]:
        yield msg("Events are meant for a game with a Blight card. Without one, count the island as Healthy.")
    if match.fear_cards > match.fear_cards_owned:
        yield nmsg(
            "These boxes hold only {count} Fear card. Reuse resolved ones for the rest.",
            "These boxes hold only {count} Fear cards. Reuse resolved ones for the rest.",
            match.fear_cards_owned,
        )
    wanted = [scenario.keep_card] if scenario.keep_card else []
    if match.choices["archipelago"]:
        wanted.append(msg("the rulebook for the archipelago"))
    if wanted:
        yield msg("Keep at hand: {things}.", things=with_semicolons(wanted))


def doubts(match: Matchup) -> Iterator[Doubt]:
    choices = match.choices
    if any((foe.adversary.id, foe.level) == ("england", 6) for foe in match.foes):
        yield doubt(difficulty.ENGLAND_6, choices)
    if len(match.foes) == 2:
        yield doubt(difficulty.SUPPORT_FACTOR, choices)
    if match.scenario.difficulty_doubt:
        yield doubt(difficulty.scenario_fact(match.scenario), choices)
    if match.scenario.accelerates:
        yield doubt(difficulty.ACCELERATE, choices)
    if choices["archipelago"]:
        yield doubt(difficulty.ARCHIPELAGO, choices)
    if choices["extra_board"]:
        yield doubt(difficulty.EXTRA_BOARD, choices, match.difficulty_parts[-1][1])
    if match.scenario.follows_a_game and choices["blight_card"]:
        yield doubt(difficulty.SET_ASIDE, choices)
    if match.horizons_alone:
        yield doubt(difficulty.BLIGHT_POOL, choices, match.blight)


def _components(match: Matchup, seats: Sequence[BoardSeat]) -> Iterator[Component]:
    choices, scenario = match.choices, match.scenario
    yield Component(msg("Fear marker"), match.fear_pool, msg("Fear"))
    yield Component(msg("Fear card"), match.fear_cards, msg("Fear"))
    yield Component(msg("Terror Level divider"), 2, msg("Fear"))
    names = [place.name for place in match.deck.places] + [STAGE_NAMES[card.stage] for card in match.hidden_cards]
    for name, count in sorted(Counter(names).items(), key=lambda pair: english(pair[0])):
        yield Component(msg("{name} card", name=name), count, msg("Invaders"))
    for name, count in Counter(card.name for card in match.reminder_cards).items():
        yield Component(msg("{name} reminder", name=name), count, msg("Invaders"))
    if match.extra_build:
        yield Component(msg("High Immigration tile"), 1, msg("Invaders"))
    if match.town_supply is not None:
        yield Component(msg("Town"), match.town_supply, msg("Invaders"))
    yield from (
        Component(msg("{adversary} panel", adversary=foe.adversary.short), 1, msg("Invaders")) for foe in match.foes
    )
    if choices["events"]:
        yield Component(msg("Event deck"), 1, msg("Invaders"))
        yield from (
            Component(msg("{name} card", name=level.event.name), 1, msg("Invaders"))
            for level in match.levels
            if level.event
        )
    if scenario.id:
        yield Component(msg("{name} card", name=scenario.name), 1, msg("Island"))
    if choices["blight_card"]:
        yield Component(msg("Blight card"), 1, msg("Island"))
    yield Component(msg("Blight for the pool"), match.blight + match.blight_from_pool, msg("Island"))
    yield from (Component(board_name(seat.board_name), 1, msg("Island")) for seat in seats)
    if match.scale.tokens and not choices["thematic"] and not scenario.follows_a_game:
        yield from (
            Component(name, match.boards, msg("Island")) for name in (msg("Starting Beasts"), msg("Starting Disease"))
        )
    if markers := scenario.markers + scenario.markers_per_board * match.boards:
        yield Component(msg("Scenario marker"), markers, msg("Island"))


def _spirit_components(match: Matchup, seats: Sequence[BoardSeat]) -> Iterator[Component]:
    yield Component(msg("Panel, Presence and Unique Powers"), match.players, msg("Spirits"))
    yield from (
        Component(msg("{aspect} Aspect", aspect=match.library.aspect_name(name)), 1, msg("Spirits"))
        for name in match.choices["aspects"]
        if name
    )
    for seat in seats:
        if any("incarna" in each.add for each in seat.start.placements):
            yield Component(msg("Incarna for {spirit}", spirit=seat.start.short), 1, msg("Spirits"))
        yield from (Component(name, None, msg("Spirits")) for name in seat.start.needs)
    yield Component(msg("Power deck"), 2, msg("Spirits"))


def _tallies(match: Matchup) -> Iterator[Tally]:
    yield Tally(msg("Invader cards"), labels=tuple(place.symbol for place in match.deck.places))
    first, second, third = match.fear_sections
    terror = (
        msg("Terror II after {first}, III after {second}.", first=first, second=first + second)
        if match.scenario.fear != "rituals"
        else ""
    )
    yield Tally(msg("Fear pool"), match.fear_pool, note=msg("Use a marker. At the last, earn a card and start again."))
    yield Tally(
        msg("Fear cards earned"),
        first + second + third,
        note=sentences(msg("One for every {markers} Fear.", markers=match.fear_pool), terror),
    )
    card = match.choices["blight_card"]
    yield Tally(
        msg("Blight placed"), match.blight, note=msg("The last flips the card.") if card else msg("The last loses.")
    )
    if card:
        most = max(match.flipped_blight(each.blight) for each, used in match.owned_blight_cards() if used)
        yield Tally(msg("Blight placed after the flip"), max(1, most), note=_flip_note(match))
    for counter in match.loss_counters:
        if counter.limit:
            yield Tally(counter.name, counter.limit + 1, note=msg("The last loses."))
        else:
            yield Tally(counter.name, 12)


def _flip_note(match: Matchup) -> Text:
    if match.blight_set_aside is not None:
        return msg("The card holds the {blight} set aside.", blight=match.blight_set_aside)
    if match.scenario.flip_blight_per_board:
        return msg("The card holds (its number − 1) × {boards}.", boards=match.boards)
    return msg("The card holds its number × {boards}.", boards=match.boards)


def _tags(match: Matchup) -> Iterator[Tag]:
    for foe in match.foes:
        yield Tag("adversary", foe.adversary.id, foe.adversary.name)
        yield Tag("level", f"{foe.adversary.id}-{foe.level}", foe.name)
    for spirit in filter(None, match.choices["spirits"]):
        yield Tag("spirit", spirit, match.library.spirits[spirit].name)
    if match.scenario.id:
        yield Tag("scenario", match.scenario.id, match.scenario.name)
