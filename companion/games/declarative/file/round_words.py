"""What is said about a game's rounds, which it may call turns, or by a word of its writer's."""

from dataclasses import dataclass

from companion.engine.content.translations import reworded
from companion.engine.messages import Message, Text, english, msg, pmsg
from companion.games.declarative.file.design import Design


@dataclass(frozen=True)
class RoundWords:
    name: Text
    plural: Text
    end_the_last: Text
    last_is_over: Text
    last_is_over_title: Text
    # The rest have the place `{number}`.
    start: Message
    should_be: Message
    numbered: Message
    numbered_of: Message
    """With `{total}`."""
    in_phase: Message
    """With `{phase}`."""


_ROUNDS = RoundWords(
    name=msg("Round"),
    plural=msg("Rounds"),
    end_the_last=msg("End the last round"),
    last_is_over=msg("The last round is over."),
    last_is_over_title=msg("The last round is over"),
    start=msg("Start round {number}"),
    should_be=msg("This should be round {number}"),
    numbered=msg("Round {number}"),
    numbered_of=msg("Round {number} of {total}"),
    in_phase=msg("Round {number}: {phase}."),
)
_TURNS = RoundWords(
    name=msg("Turn"),
    plural=msg("Turns"),
    end_the_last=msg("End the last turn"),
    last_is_over=msg("The last turn is over."),
    last_is_over_title=msg("The last turn is over"),
    start=msg("Start turn {number}"),
    should_be=msg("This should be turn {number}"),
    numbered=msg("Turn {number}"),
    numbered_of=msg("Turn {number} of {total}"),
    in_phase=msg("Turn {number}: {phase}."),
)


def round_words(name: Text) -> RoundWords:
    """A shipped game that has another word for a round needs its own sentences here."""
    if english(name) == Design.round_name:
        return _ROUNDS
    if isinstance(name, str):
        return _in_own_words(name, name.lower())
    if isinstance(name, Message) and name.translations:
        return _in_own_words(name, reworded(name, str.lower))
    return {english(words.name): words for words in (_ROUNDS, _TURNS)}[english(name)]


def _in_own_words(name: Text, in_lower_case: Text) -> RoundWords:
    """A file gives one form of its word. Each template has it as written and in lower case, for translators to pick."""
    forms = {"Word": name, "word": in_lower_case}
    return RoundWords(
        name=name,
        plural=pmsg("a player's word for a round, over their number", "{Word} count", **forms),
        end_the_last=pmsg("a player's word for a round", "End the last {word}", **forms),
        last_is_over=pmsg("a player's word for a round", "The last {word} is over.", **forms),
        last_is_over_title=pmsg("a player's word for a round", "The last {word} is over", **forms),
        start=pmsg("a player's word for a round", "Start {word} {number}", **forms),
        should_be=pmsg("a player's word for a round", "This should be {word} {number}", **forms),
        numbered=pmsg("a player's word for a round", "{Word} {number}", **forms),
        numbered_of=pmsg("a player's word for a round", "{Word} {number} of {total}", **forms),
        in_phase=pmsg("a player's word for a round", "{Word} {number}: {phase}.", **forms),
    )
