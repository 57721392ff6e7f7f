"""A shelf's lessons: listing, adding, correcting and forgetting them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from companion.app.caller import Caller
from companion.app.content.versions import Versions
from companion.app.core import Core
from companion.app.lesson_records import KIND, MOST_LESSONS, GivenAnswer, LessonRecord, lesson_id, parts_of
from companion.app.lessons.at_tables import tell_unfinished
from companion.app.lessons.known import in_every_version, known_to
from companion.engine.errors import Invalid, Missing, TooLarge, hint, quoted
from companion.engine.game import Game
from companion.engine.messages import Text, msg, nmsg, sentences, with_dots
from companion.engine.rules.lessons.named_cards import refuse_namesake
from companion.engine.rules.lessons.topics import NAME, VALUE, Answers, Topic, fact_topic, key_for
from companion.engine.setups.options import Flag
from companion.engine.setups.setup import Setup
from companion.store import kept
from companion.store.kept import Kept


@dataclass(frozen=True)
class Teachable:
    """A topic, with a setup that has it."""

    game: Game
    setup: Setup
    topic: Topic

    @property
    def about(self) -> Text:
        """The choices that a fact holds for, such as its scenario."""
        return with_dots(*map(self._chosen, self.topic.fact.belongs_to if self.topic.fact else ()))

    def _chosen(self, option_id: str) -> Text:
        option, value = self.game.option(option_id), self.setup.choices[option_id]
        if option is None or not value:
            return ""
        if isinstance(option, Flag):
            return option.label
        listing = self.game.listing(option_id)
        label = listing.by_value[value].label if listing and value in listing.by_value else str(value)
        return msg("{label}: {value}", label=option.label, value=label)

    def checked(self, given: Mapping[str, object]) -> Answers:
        values = self.topic.read(given)
        if fact := self.topic.fact:
            # The game may ask more of it, such as that some counts add up.
            choices = self.setup.choices
            self.game.setup({**choices, "overrides": {**choices["overrides"], fact.id: values[VALUE]}})
        return values


@dataclass(frozen=True)
class Lesson:
    id: str
    values: Answers
    subject: Teachable | None
    """None if this copy of the app has no such topic. It can then only be forgotten."""


def fact_topics(game: Game, setup: Setup) -> list[Topic]:
    facts = {fact.id: fact for fact in game.facts if fact.lasting}
    return [fact_topic(facts[each.id], setup.choices) for each in setup.unconfirmed if each.id in facts]


def subjects_of(core: Core, code: str) -> dict[str, Teachable]:
    """All that a setup and its table may be taught, by topic."""
    playing = core.playing(code)
    topics = (*playing.rules.topics, *fact_topics(playing.game, playing.setup))
    return {topic.id: Teachable(playing.game, playing.setup, topic) for topic in topics}


def _lesson(core: Core, versions: Versions, record: Kept) -> Lesson:
    """Its subject is in the newest version of a player's file, unless an edit has taken it out."""
    (game_id, topic_id, key), subject = parts_of(record.key), None
    with suppress(Invalid, Missing):
        setup = core.playing(record.body["setup"]).setup
        codes = dict.fromkeys((setup.code, versions.as_now(setup).code))
        every = {key: each for code in codes for key, each in subjects_of(core, code).items()}
        subject = {versions.counted_as(key): each for key, each in every.items()}.get(versions.counted_as(topic_id))
    fits = subject is not None and subject.game.id == game_id and subject.topic.is_list == bool(key)
    return Lesson(record.key, record.body["answers"][-1]["values"], subject if fits else None)


def listed(caller: Caller, game_id: str = "") -> list[Lesson]:
    """In the order of their ids, which keeps each game's and each topic's together."""
    versions, records = Versions(caller), kept.listed(caller.shelf, KIND, f"{game_id}." if game_id else "")
    latest = {parts_of(versions.counted_as(each.key)): each for each in records}
    return [_lesson(caller.core, versions, latest[parts]) for parts in sorted(latest)]


def _no_lesson() -> Missing:
    return Missing(msg("This shelf has no such lesson. It may have been forgotten, or undone at its table."))


def find(caller: Caller, lesson: str) -> Lesson:
    if (record := kept.get(caller.shelf, KIND, lesson)) is None:
        raise _no_lesson()
    return _lesson(caller.core, Versions(caller), record)


def subject_for(core: Core, code: str, topic_id: str) -> Teachable:
    subjects = subjects_of(core, core.catalog.open(code, "setup")[1].code)
    if topic_id not in subjects:
        wrong = msg("This setup has no topic {topic}.", topic=quoted(topic_id))
        raise Invalid(sentences(wrong, hint(topic_id, subjects)), "topic")
    return subjects[topic_id]


def _siblings(caller: Caller, subject: Teachable) -> Mapping[str, Answers]:
    return known_to(caller, subject.game.id, [subject.topic]).get(subject.topic.id, {})


def add(caller: Caller, subject: Teachable, given: Mapping[str, object]) -> Lesson:
    """It replaces a lesson of the same name, or the topic's only one."""
    values = subject.checked(given)
    key = key_for(subject.topic, values, _siblings(caller, subject))
    return _store(caller, subject, lesson_id(subject.game.id, subject.topic.id, key), values)


def correct(caller: Caller, lesson: str, given: Mapping[str, object]) -> Lesson:
    if (subject := find(caller, lesson).subject) is None:
        raise Invalid(msg("This copy of the app can't use that lesson, so it can only be forgotten."))
    values = subject.checked(given)
    if subject.topic.is_list:
        refuse_namesake(values[NAME], parts_of(lesson)[2], _siblings(caller, subject))
    return _store(caller, subject, lesson, values)


def _store(caller: Caller, subject: Teachable, lesson: str, values: Answers) -> Lesson:
    """It is the shelf's own answer from now on, so no table's Undo takes it away."""
    replaced = in_every_version(caller, lesson)
    with caller.shelf_to_change().changing() as changes:
        for each in {*replaced} - {lesson}:
            kept.remove(changes, KIND, each)
        if not kept.get_within(changes, KIND, lesson) and kept.count(changes, KIND) >= MOST_LESSONS:
            raise TooLarge(
                nmsg(
                    "A shelf holds {count:,} lesson at most. Forget some first.",
                    "A shelf holds {count:,} lessons at most. Forget some first.",
                    MOST_LESSONS,
                )
            )
        answers = [GivenAnswer(table="", values=values)]
        kept.put(changes, KIND, lesson, LessonRecord(setup=subject.setup.code, answers=answers))
    tell_unfinished(caller.core, caller.shelf, subject.game.id)
    return Lesson(lesson, values, subject)


def forget(caller: Caller, lesson: str) -> None:
    caller.opened_shelf()
    forgotten = in_every_version(caller, lesson)
    with caller.shelf_to_change().changing() as changes:
        if not sum(kept.remove(changes, KIND, each) for each in forgotten):
            raise _no_lesson()
    tell_unfinished(caller.core, caller.shelf, parts_of(lesson)[0])
