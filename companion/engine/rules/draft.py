"""A working copy of a table. An action changes it freely; the difference becomes the log entry."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from companion.engine.dice import Dice
from companion.engine.errors import NotNow
from companion.engine.messages import Text, msg
from companion.engine.rules.arguments import Arguments
from companion.engine.tables.parts import KINDS, Clue, Counter, Face, Naming, Parts, Pile, Result, Seat, Track, Value
from companion.engine.tables.table import Shuffle, Table
from companion.engine.views.view import View, make_view

Part = Face | Pile | Counter | Track | Value | Seat | Clue

_KIND_OF = {kind: name for name, kind in KINDS.items()}


class Draft:
    """Read parts from the mappings; write them with `put`, the methods here and the functions in `cards`."""

    def __init__(
        self,
        table: Table,
        given: Mapping[str, object],
        seat: str = "",
        recalled: Mapping[str, Any] | None = None,
        foreknown: Mapping[int, str] | None = None,
    ) -> None:
        """`foreknown` is for later play that is kept whichever cards it now handles: real cards' faces, by uid."""
        self.table = table
        self.foreknown = foreknown or {}
        self._is_kept = foreknown is not None
        self.seat = seat
        """The seat that is acting, or "" for a shared screen."""
        self.args = Arguments(given, spare_cards=self._is_kept)
        parts = table.parts
        self.faces, self.piles, self.counters = dict(parts.faces), dict(parts.piles), dict(parts.counters)
        self.tracks, self.values, self.seats = dict(parts.tracks), dict(parts.values), dict(parts.seats)
        self.results, self.clues, self.ballots = dict(parts.results), dict(parts.clues), dict(table.ballots)
        self.said: list[Text] = []
        self.whispered: list[Text] = []
        self.touched: set[str] = set()
        self.revealed: list[int] = []
        self.named: dict[int, str] = {}
        self.shuffles: list[Shuffle] = []
        self.next_uid = table.next_uid
        self.secret = False
        self.unrecorded = False
        self.tells = False
        self.overrules = False
        """Set it in a game's own correction. Where the game has secrets, every phone is then told."""
        self.shows_secret = False
        """Set it where a seat's secret is made public. The action is then final."""
        self.independent = False
        """Set it for play that happened whatever came before, such as a wound. When an earlier line is taken back,
        this action then stays if it is still accepted and handles the same cards, whatever values it now writes."""
        self.repeats = False
        """Set it where this comes once a round, and has come already. That hints at which round was the extra one."""
        self.recalled: dict[str, Any] = dict(recalled or {})
        """Public facts that the action notes for itself, and finds here when it is tried again after a taking back."""
        self.tokens_due: list[str] = list(self.recalled.get("tokens", ()))
        """Those that it drew from a bag the first time."""
        self.takes_back: tuple[int, ...] = ()
        self.keeps = False
        self.to_put_back: tuple[Text, ...] = ()

    @property
    def naming(self) -> Naming:
        """For a pile that the app deals in dealt mode, and players name in tracked mode."""
        return "dealt" if self.table.mode == "dealt" else "asked"

    def parts(self) -> Parts:
        return Parts(**{kind: getattr(self, kind) for kind in KINDS})

    def view(self) -> View:
        """The public View of the parts as they now stand, so that an action can derive what a screen does."""
        return make_view(replace(self.table, parts=self.parts(), ballots=self.ballots), ())

    def put(self, *parts: Part) -> None:
        """Adds parts, or replaces those with the same ids."""
        for part in parts:
            kind = _KIND_OF[type(part)]
            getattr(self, kind)[part.id] = self._held(part) if isinstance(part, Pile) and part.owner else part
            self.touched.add(f"{kind}/{part.id}")

    def _held(self, hand: Pile) -> Pile:
        """Whichever rule or correction puts a card into a hand, its owner sees it."""
        self.note_secret()
        return replace(hand, cards=tuple(card.known_to(hand.owner) for card in hand.cards))

    def remove(self, part: Part) -> None:
        kind = _KIND_OF[type(part)]
        del getattr(self, kind)[part.id]
        self.touched.add(f"{kind}/{part.id}")

    def say(self, text: Text) -> None:
        """Adds a sentence to the log, for everyone."""
        self.said.append(text)

    def keep_secret(self, whisper: Text = "") -> None:
        """Makes this the acting seat's secret action: only it reads `whisper`, and only it can undo."""
        if not self.seat:
            raise NotNow(msg("Take a seat first: this is a secret, and a shared screen keeps none."))
        self.secret = True
        if whisper:
            self.whispered.append(whisper)

    def act_unrecorded(self, whisper: Text) -> None:
        """Makes this the acting seat's move in the open, whose arguments are a secret and are never stored.

        Only that seat reads `whisper`. Anyone can undo it in its turn, and several seats can make one at once.
        """
        self.note_secret()
        self.unrecorded = True
        self.whispered.append(whisper)

    def note_secret(self) -> None:
        """Somebody may learn a secret by this action. Whether this is called must not itself depend on one."""
        self.tells = True
        if not self.table.has_secrets:
            self.table = replace(self.table, has_secrets=True)

    def rests_on(self, name: str, fact: object) -> None:
        """When an earlier line is taken back, this action goes with it unless it finds the same fact and cards."""
        self.independent = True
        if self.recalled.setdefault(name, fact) != fact and not self._is_kept:
            raise NotNow(msg("This rested on what has been taken back."))

    def dice(self, *purpose: str) -> Dice:
        """The same purpose always gives the same draws at this table, so that undo is no way to fish."""
        return Dice(self.table.secret, *purpose)

    def count(self, counter_id: str) -> int:
        return self.counters[counter_id].value

    def _reach(self, counter: Counter) -> tuple[int, int]:
        """The least and the most that it can come to now, given what its supply can take back and give."""
        if not counter.supply:
            return counter.minimum, counter.maximum
        supply = self.counters[counter.supply]
        both = counter.value + supply.value
        return max(counter.minimum, both - supply.maximum), min(counter.maximum, both - supply.minimum)

    def add(self, counter_id: str, by: int) -> int:
        """Stops at a limit of the counter or of its supply, and returns how much was counted."""
        counter = self.counters[counter_id]
        least, most = self._reach(counter)
        counted = min(max(counter.value + by, least), most) - counter.value
        if counter.supply:
            self.add(counter.supply, -counted)
        self.put(replace(counter, value=counter.value + counted))
        return counted

    def set_count(self, counter_id: str, value: int) -> None:
        """Refuses a value that the counter, or its supply, does not allow."""
        counter = self.counters[counter_id]
        least, most = self._reach(counter)
        if not least <= value <= most:
            raise NotNow(
                msg("{counter} can only be from {least} to {most} now.", counter=counter.name, least=least, most=most),
                "value",
            )
        self.add(counter_id, value - counter.value)

    def advance(self, track_id: str, by: int = 1) -> Track:
        track = self.tracks[track_id]
        laps, at = divmod(track.at + by, len(track.steps))
        self.put(replace(track, at=at, lap=track.lap + laps))
        return self.tracks[track_id]

    def end(self, result: Result) -> None:
        self.results["final"] = result
        self.touched.add("results/final")
