"""From a game's id or a code to a Game and its Setup, with any own content that they name."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache

from companion.catalog import builtin
from companion.engine.content.translations import worded
from companion.engine.errors import Invalid, Missing, hint, quoted
from companion.engine.game import Content, Cover, Game
from companion.engine.messages import Text, msg, sentences
from companion.engine.setups import codes
from companion.engine.setups.code_bits import BitReader, is_own
from companion.engine.setups.options import Choices, Listing, unspell_choices
from companion.engine.setups.rolling import Worn
from companion.engine.setups.setup import Setup

OWN_PREFIX = "XG"
"""Starts the codes of players' own games."""

GAME_KIND = "game"

FindContent = Callable[[str], Content | None]


def own_ids(choices: Choices) -> Iterator[str]:
    """The own content that some choices name."""
    for value in choices.values():
        items = value.split(",") if isinstance(value, str) else value if isinstance(value, list) else ()
        yield from (item.strip() for item in items if isinstance(item, str) and is_own(item.strip()))


class Catalog:
    def __init__(self, find_content: FindContent = lambda content_id: None) -> None:
        self._find_content = find_content
        self._load = lru_cache(maxsize=64)(self._load_now)
        self.cover = lru_cache(maxsize=20_000)(self._cover_now)
        self.file_name = lru_cache(maxsize=20_000)(self._file_name_now)

    def games(self) -> list[Game]:
        """The built-in games."""
        return [self.game(game_id) for game_id in builtin.prefixes()]

    def covers(self) -> list[Cover]:
        """Of the built-in games."""
        return [self.cover(game_id) for game_id in builtin.prefixes()]

    def _check_known(self, game_id: str) -> None:
        if game_id not in builtin.prefixes() and not is_own(game_id):
            raise Missing(
                sentences(msg("There is no game {game}.", game=quoted(game_id)), hint(game_id, builtin.prefixes())),
                "game",
            )

    def game(self, game_id: str, own: Iterable[str] = ()) -> Game:
        """A game whose options also offer the own content with these ids."""
        self._check_known(game_id)
        return self._load(game_id, () if is_own(game_id) else tuple(sorted(set(own))))

    def game_for(self, game_id: str, choices: Choices, own: Iterable[str] = ()) -> Game:
        """A game that can read these choices."""
        options = {option.id for option in self.game(game_id).options if isinstance(option, Listing)}
        named = own_ids({key: value for key, value in choices.items() if key in options})
        return self.game(game_id, [*own, *named])

    def takes(self, game_id: str, kind: str) -> bool:
        """Whether this kind of own content is for this game."""
        return game_id in builtin.prefixes() and any(each.id == kind for each in builtin.kinds_of(game_id))

    def setup(self, game_id: str, choices: Choices) -> Setup:
        return self.game_for(game_id, choices).setup(choices)

    def roll(
        self,
        game_id: str,
        locks: Choices,
        constraints: Mapping[str, object],
        seed: str,
        worn: Worn | None = None,
        own: Iterable[str] = (),
    ) -> Setup:
        return self.game_for(game_id, locks, own).roll(locks, constraints, seed, worn)

    def spelt(self, code: str, field: str = "code") -> tuple[str, Choices]:
        """A code's game and its choices, not yet checked."""
        prefix, bits = codes.read(code, field)
        reader = BitReader(bits, field)
        games = {known: game_id for game_id, known in builtin.prefixes().items()}
        if prefix != OWN_PREFIX and prefix not in games:
            raise Invalid(msg("This code is for a game that this Table Companion does not have."), field)
        game_id = reader.own() if prefix == OWN_PREFIX else games[prefix]
        return game_id, unspell_choices(self.game(game_id).options, reader)

    def own_in(self, code: str) -> list[str]:
        """The own content that a code names. It loads no own game."""
        prefix, bits = codes.read(code, "code")
        return [BitReader(bits, "code").own()] if prefix == OWN_PREFIX else list(own_ids(self.spelt(code)[1]))

    def open(self, code: str, field: str = "code") -> tuple[Game, Setup]:
        """The game and setup that a code, or a link to one, spells."""
        game_id, choices = self.spelt(code, field)
        game = self.game_for(game_id, choices)
        try:
            return game, game.setup(choices)
        except Invalid as fault:
            impossible = msg("This code spells an impossible setup: {reason}", reason=fault.message)
            raise Invalid(impossible, field) from fault

    def has(self, content_id: str) -> bool:
        return self._find_content(content_id) is not None

    def content(self, content_id: str) -> Content:
        if (content := self._find_content(content_id)) is None:
            message = msg(
                "This needs a player's own file, {id}, which this copy of the app does not have. "
                "Ask its owner for the file, and add it here.",
                id=quoted(content_id),
            )
            raise Missing(message, "content")
        return content

    def _file_name_now(self, content_id: str) -> Text:
        name: Text = worded(self.content(content_id).data, "name")["name"]
        return name

    def _own_game(self, game_id: str) -> Content:
        if (content := self.content(game_id)).kind != GAME_KIND:
            name = quoted(content.data["name"])
            raise Missing(msg("{name} is a player's file, but not a game itself.", name=name), "game")
        return content

    def _cover_now(self, game_id: str) -> Cover:
        if is_own(game_id):
            cover: Cover = builtin.package(builtin.OWN_GAMES).cover(self._own_game(game_id))
            return cover
        self._check_known(game_id)
        return builtin.cover(game_id)

    def _load_now(self, game_id: str, own: tuple[str, ...]) -> Game:
        if is_own(game_id):
            game: Game = builtin.package(builtin.OWN_GAMES).load(self._own_game(game_id))
            return game
        return builtin.load(game_id, [self.content(content_id) for content_id in own])
