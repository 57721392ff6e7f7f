"""The FAQ's rulings and all that is printed, with this game's Spirits, adversaries and scenario first."""

from dataclasses import dataclass, replace

from companion.engine.content.records import read
from companion.engine.content.ruling_files import WrittenRuling
from companion.engine.messages import Text, msg, sentences, with_commas
from companion.engine.setups.rulings import Bearing, Ruling
from companion.games.spirit_island.search import cards, printed
from companion.games.spirit_island.search.subjects import Subjects
from companion.games.spirit_island.setup.matchup import Matchup

_FILES = ("rulings", "rulings-powers", "rulings-spirits")
_RECALLED = msg("Our copy of the FAQ doesn't say which card this is about, so the name is from memory.")
_PRINTED = msg("What the panel or card says is second-hand.")


@dataclass(frozen=True)
class _Row(WrittenRuling):
    about: str = ""
    """One of the `pieces` of subjects.toml."""
    level: int = 0
    """The adversary's level from which it applies."""
    named: bool = False
    """Its title is the name of a card or a rule."""
    recalled: bool = False
    printed: bool = False
    """It restates a Spirit panel or a scenario card, from others' transcripts."""


def for_game(match: Matchup) -> list[Ruling]:
    """Each list in the files is named by the id of a topic, a Spirit, an Aspect, an adversary or a scenario."""
    subjects, topics = Subjects(match), match.common.ruling_topics
    lists = {key: rows for name in _FILES for key, rows in match.library.data[name].items()}
    found = []
    for key in dict.fromkeys([*subjects.picked, *lists]):
        for row in (read(_Row, each) for each in lists.get(key, ())):
            found.append(_general(row, topics[key], subjects) if key in topics else _of_pick(row, key, subjects))
    return [*found, *printed.rulings(match, subjects), *cards.rulings(match)]


def _general(row: _Row, topic: Text, subjects: Subjects) -> Ruling:
    if row.about and not subjects.has(row.about):
        bearing: Bearing = "absent"
    else:
        bearing = "particular" if row.named or row.called else "general"
    return _ruling(row, topic, bearing, subjects.called(row.about) if row.about and not row.named else "")


def _of_pick(row: _Row, key: str, subjects: Subjects) -> Ruling:
    return _ruling(row, subjects.topic(key, row.level), subjects.bearing(key, row.level), subjects.called(key))


def _ruling(row: _Row, topic: Text, bearing: Bearing, subject: Text) -> Ruling:
    called = with_commas([row.title if row.named else "", row.called, subject])
    check = sentences(row.check, _RECALLED if row.recalled else "", _PRINTED if row.printed else "")
    return replace(row.ruling(topic, bearing), called=called, check=check, in_english=isinstance(row.text, str))
