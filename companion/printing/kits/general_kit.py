"""The kit of a game that has no kit module, worked out by comparing its Setups.

What all setups share goes on the aids. Each mix of options gets a card with the rest, for every player count. Each
value of a pick gets a card to draw, with whatever it brings into the game.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod

from companion.engine.errors import Invalid
from companion.engine.game import Game
from companion.engine.messages import Text, copies, labelled, msg, nmsg, one_of, sentences, with_dots
from companion.engine.setups import kit
from companion.engine.setups.kit import Divider, Heading, Kit, KitCard, KitDeck, KitPart, Note
from companion.engine.setups.options import Choices, Flag, One, Places
from companion.engine.setups.setup import Recipe, RecipeCard, Setup
from companion.engine.text.parsing import slug
from companion.printing.kits.merging import merged, outline

MOST_MIXES = 60
"""With more, each value gets one card, on which the other options are as usual."""
_MOST_SWAPS = 12
_MOST_WEIGHT = 5_000_000
"""Of all the setups that are compared: see `Game.weight`."""
_ACROSS = 6
_SECTIONS = (msg("Set up"), msg("The round"), msg("Winning and losing"), msg("Rules in force"))
_ROUND = 1
TONES = ("green", "blue", "purple", "red")


@dataclass(frozen=True)
class SetupLine:
    section: int
    part: KitPart
    varies: bool = field(default=False, compare=False)
    """It gives a number for each player count."""


def _picks(game: Game) -> list[Places]:
    return [option for option in game.options if isinstance(option, Places)]


def _in_words(recipe: Recipe) -> Recipe:
    """With its counts in its names, where they can be merged."""
    slots = (RecipeCard(copies(s.count, s.name) if s.count > 1 else s.name, s.tone) for s in recipe.slots)
    return replace(recipe, slots=tuple(slots))


def lines_of(setup: Setup) -> list[SetupLine]:
    """A step that only lists what was picked is left out, since the kit's decks do the picking."""
    undrawn = {recipe.id: _in_words(recipe) for recipe in setup.piles}
    fetched = tuple(copies(c.count, c.name) if c.count else c.name for c in setup.components if not c.group)
    laying: list[KitPart] = [Note(msg("Fetch"), items=fetched, is_label=True)] if fetched else []
    for step in setup.steps:
        if step.text or (not step.pick and (step.items or not step.piles)):
            laying.append(kit.of_step(step))
        laying += (undrawn.pop(pile) for pile in step.piles if pile in undrawn)
    texts = dict.fromkeys(Note(s.name, s.text, is_label=True) for recipe in setup.piles for s in recipe.slots if s.text)
    sections: tuple[Iterable[KitPart], ...] = (
        (*laying, *undrawn.values()),
        kit.of_phases(setup),
        kit.of_endings(setup.win, setup.lose),
        (*texts, *kit.of_rules(setup.rules), *(Note(text=note) for note in setup.notes), *setup.unconfirmed),
    )
    return [SetupLine(at, part) for at, parts in enumerate(sections) for part in parts]


def _swapped(game: Game, setup: Setup, option: Places) -> Iterator[Setup]:
    """Setups among which each picked value is missing from one."""
    picked = setup.choices[option.id]
    spare = [value for value in option.by_value if value not in picked]
    for at in range(0, len(picked), len(spare))[:_MOST_SWAPS] if spare else ():
        others = [*picked[:at], *spare, *picked[at + len(spare) :]][: len(picked)]
        with suppress(Invalid):
            yield game.setup({**setup.choices, option.id: others})


def _whatever_is_picked(game: Game, setup: Setup) -> list[SetupLine]:
    others = [set(lines_of(other)) for option in _picks(game) for other in _swapped(game, setup, option)]
    return [line for line in lines_of(setup) if all(line in other for other in others)]


def _labelled(part: KitPart, counts: Sequence[int]) -> KitPart:
    """Says which player counts it is for."""
    players = one_of(map(str, counts))

    def qualified(title: Text) -> Text:
        return nmsg(
            "{title} ({players} player)", "{title} ({players} players)", counts[-1], title=title, players=players
        )

    match part:
        case Note():
            alone = nmsg("With {players} player", "With {players} players", counts[-1], players=players)
            return replace(part, title=qualified(part.title) if part.title else alone, is_label=True)
        case Recipe():
            return replace(part, name=qualified(part.name))
    return part


def for_every_count(lines: Mapping[int, Sequence[SetupLine]]) -> list[SetupLine]:
    alike: dict[object, dict[int, SetupLine]] = {}
    places: dict[object, int] = {}
    for count, each in lines.items():
        seen = Counter[object]()
        for at, line in enumerate(each):
            seen[shape := outline(line)] += 1
            alike.setdefault((shape, seen[shape]), {})[count] = line
            places.setdefault((shape, seen[shape]), at)
    found = []
    for key in sorted(alike, key=places.__getitem__):
        some = list(alike[key].values())
        part = merged([line.part for line in some])
        varies = part != some[0].part
        found.append(
            SetupLine(some[0].section, part if len(some) == len(lines) else _labelled(part, [*alike[key]]), varies)
        )
    return found


def headed(game: Game, lines: Sequence[SetupLine]) -> Iterator[KitPart]:
    sections = sorted({line.section for line in lines})
    first_varying = min((line.section for line in lines if line.varies), default=None)
    for at in sections:
        if sections[1:]:
            yield Heading(_SECTIONS[at])
        if at == first_varying:
            yield Note(text=msg("Numbers with slashes go by player count, from {fewest}.", fewest=min(game.seatings)))
        yield from (line.part for line in lines if line.section == at)


def _mixes(game: Game) -> list[Choices]:
    settings = {
        option.id: [*game.sampled.get(option.id, option.by_value)] if isinstance(option, One) else [False, True]
        for option in game.options
        if isinstance(option, One | Flag) and option.id != "players" and game.sampled.get(option.id, True)
    }
    if prod(map(len, settings.values())) <= MOST_MIXES:
        return [dict(zip(settings, values, strict=True)) for values in product(*settings.values())]
    usual = {key: value for key, value in game.setup({}).choices.items() if key in settings}
    others = ({**usual, key: value} for key, values in settings.items() for value in values if value != usual[key])
    return [usual, *others]


def _by_count(game: Game, choices: Choices) -> dict[int, Setup]:
    found = {}
    for count, seating in sorted(game.seatings.items()):
        with suppress(Invalid):
            found[count] = game.setup({**seating, **choices})
    return found


def _figures(game: Game, setups: Mapping[int, Setup]) -> Iterator[KitPart]:
    rows: dict[Text, dict[int, Text | int]] = {}
    for count, setup in setups.items():
        for figure in setup.headlines:
            rows.setdefault(sentences(figure.label, figure.detail), {})[count] = figure.value
        for option in _picks(game):
            rows.setdefault(msg("Draw: {pick}", pick=option.label), {})[count] = len(setup.choices[option.id])
    counts, rows = list(setups), {label: row for label, row in rows.items() if set(map(str, row.values())) != {"0"}}
    for some in (counts[at : at + _ACROSS] for at in range(0, len(counts) if rows else 0, _ACROSS)):
        yield kit.by_players({label: {n: row.get(n, "–") for n in some} for label, row in rows.items()})


def mix_card(
    game: Game, mix: Choices, setups: Mapping[int, Setup], own: Sequence[SetupLine], boxes: Choices, leading: str = ""
) -> KitCard:
    """`leading` is the option that its title gives, if not the first."""
    options = [option for option in game.options if mix.get(option.id, False) is not False]
    options.sort(key=lambda option: option.id != leading)
    ids = (slug(each.id if isinstance(each, Flag) else str(mix[each.id])) for each in options)
    names = (
        each.label if isinstance(each, Flag) else labelled(each.label, each.describe(mix[each.id])) for each in options
    )
    title, *rest = list(names) or [msg("The usual game")]
    parts = (*_figures(game, setups), *headed(game, own)) or (Note(text=msg("All is as the aids say.")),)
    opens = {**game.seatings[2 if 2 in setups else min(setups)], **boxes, **mix}
    return KitCard("-".join(ids) or "usual", title, with_dots(*rest), parts, choices=opens)


def _pick_deck(game: Game, option: Places, tone: str, shared: Sequence[SetupLine]) -> KitDeck:
    """A player's own card is also their turn aid, as far as it has room."""
    phases = [line for line in shared if line.section == _ROUND and not line.varies and option.per_player]
    whole = len(phases) == len(game.setup({}).phases)
    named = [replace(line.part, text="") for line in phases if isinstance(line.part, Note)]
    ways: tuple[Sequence[KitPart], ...] = ([line.part for line in phases], named) if whole else ()
    fillers = tuple((Heading(_SECTIONS[_ROUND]), *way) for way in ways)
    usual = min(_by_count(game, {}).values(), key=lambda setup: len(setup.choices[option.id]) or option.most + 1)
    count = len(usual.choices[option.id])
    how = msg("Deal one to each player.") if option.per_player else msg("Draw as many as the setup's card says.")
    cards = []
    for choice in option.values:
        others = [value for value in option.by_value if value != choice.value]
        own: list[SetupLine] = []
        # The two differ in their first place alone.
        picked = ([choice.value, *others][:count], [*others[count - 1 : count], *others[: count - 1]])
        with suppress(Invalid):
            having, lacking = (lines_of(game.setup({**usual.choices, option.id: each})) for each in picked)
            without = set(lacking)
            own = [line for line in having if line not in without]
        front = tuple(headed(game, own)) or (Note(text=how),)
        cards.append(KitCard(str(choice.value), choice.label, option.label, front, fillers=fillers))
    icon = "seat" if option.per_player else "cards"
    return KitDeck(f"pick-{slug(option.id)}", option.label, icon, tuple(cards), tone, shuffled=True)


def general_kit(game: Game) -> Kit:
    mixes = _mixes(game)
    swaps = sum(min(_MOST_SWAPS, -(-each.most // max(1, len(each.values) - each.most))) for each in _picks(game))
    for_picks = sum(len(game.seatings) + 2 * len(each.values) for each in _picks(game))
    if (len(mixes) * len(game.seatings) * (1 + swaps) + for_picks) * game.weight > _MOST_WEIGHT:
        message = msg(
            "{game} has too many options, picks and cards for a kit. Print a setup's cards instead.", game=game.name
        )
        raise Invalid(message, "game")
    found = [(mix, setups) for mix in mixes if (setups := _by_count(game, mix))]
    lines = [for_every_count({n: _whatever_is_picked(game, each) for n, each in by.items()}) for _, by in found]
    shared = set(lines[0]).intersection(*lines)
    cards = (
        mix_card(game, mix, setups, [line for line in each if line not in shared], {})
        for (mix, setups), each in zip(found, lines, strict=True)
    )
    before, during = (
        [line for line in lines[0] if line in shared and bool(line.section) == later] for later in (False, True)
    )
    aids = (
        KitCard(card_id, title, msg("In every game"), tuple(headed(game, said)), icon=icon)
        for card_id, title, said, icon in (
            ("setup", msg("Set up"), before, ""),
            ("turn", msg("During play"), during, "hourglass"),
        )
        if said
    )
    decks = (
        KitDeck("setups", msg("Setups"), "flag", tuple(cards), "gold"),
        *(_pick_deck(game, option, TONES[at % len(TONES)], during) for at, option in enumerate(_picks(game))),
        kit.aids(*aids),
    )
    piles = dict.fromkeys(recipe.name for _, setups in found for setup in setups.values() for recipe in setup.piles)
    return Kit(decks, tuple(map(Divider, piles)))
