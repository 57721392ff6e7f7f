"""A file's drafts for some choices: which apply, who picks when, and which cards are locked."""

from collections.abc import Iterator, Sequence

from companion.engine.setups.drafts import DraftTurn
from companion.engine.setups.options import Choices
from companion.games.declarative.file.conditions import applies, chosen
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.setup_parts import DraftSpec, LockSpec


def pool_of(draft: DraftSpec, choices: Choices) -> list[str]:
    return [word for key in draft.pool for word in chosen(choices, key)]


def _seated(design: Design, draft: DraftSpec, choices: Choices) -> list[int]:
    """The players' places, in turn order."""
    players = choices["players"]
    numbers = (design.pools[key].values[word].number for key in draft.seats for word in chosen(choices, key))
    first = [place for place in numbers if place < players] or [0]
    return list(dict.fromkeys((*first, *((first[-1] + step) % players for step in range(players)))))


def turns_of(design: Design, draft: DraftSpec, choices: Choices) -> tuple[DraftTurn, ...]:
    """There are none if the draft, or its pool, is not in this setup."""
    if not applies(design, draft, choices) or not (draft.hand or pool_of(draft, choices)):
        return ()
    seated, turns = _seated(design, draft, choices), list[DraftTurn]()
    for n, key in enumerate(key for key in draft.pick if applies(design, design.pick_by_key[key], choices)):
        is_backward = draft.order == "backward" or (draft.order == "snake" and n % 2 == 1)
        turns += [DraftTurn(key, place) for place in (seated[::-1] if is_backward else seated)]
    return tuple(turns)


def every_turn(design: Design, choices: Choices) -> list[DraftTurn]:
    return [turn for draft in design.drafts for turn in turns_of(design, draft, choices)]


def only_for_drafts(design: Design) -> set[str]:
    """The pools and the seats, which a play does not count towards."""
    return {key for draft in design.drafts for key in (*draft.pool, *draft.seats)}


def out_of_play(design: Design, choices: Choices) -> set[str]:
    """Those, and the picks that were dealt with a card that nobody took."""
    emptied = {**choices, **{key: [] for draft in design.drafts for key in draft.pool}}
    picks = design.pick_by_key.items() if design.drafts else ()
    left = (key for key, pick in picks if not pick.among and not applies(design, pick, emptied))
    return only_for_drafts(design).union(left)


def after_turns(choices: Choices, turns: Sequence[DraftTurn], count: int) -> Choices:
    """With only the first so many picks made."""
    found = {turn.option: list(choices[turn.option]) for turn in turns}
    for turn in turns[count:]:
        found[turn.option][turn.place] = None
    return {**choices, **found}


def locks_on(
    design: Design, draft: DraftSpec, choices: Choices, word: str
) -> Iterator[tuple[LockSpec, frozenset[str]]]:
    """Each with the values that open it."""
    values = design.pools[draft.pick[0]]
    for lock in draft.locks:
        if word in values.fitting(lock.with_) and (not lock.last or word == pool_of(draft, choices)[-1]):
            yield lock, values.fitting(lock.until)


def within_locks(design: Design, choices: Choices, kept: Choices) -> Choices:
    """A roll's choices, with the drafted values that are not `kept` passed among the players as the locks require."""
    for draft in (each for each in design.drafts if each.locks):
        turns, taken = turns_of(design, draft, choices), list[str]()
        places = {turn.option: list(choices[turn.option]) for turn in turns}
        free = [turn for turn in turns if not any((kept.get(turn.option) or [])[turn.place : turn.place + 1])]
        for turn in turns:
            words = places[turn.option]
            later = (
                [each.place for each in free[free.index(turn) :] if each.option == turn.option] if turn in free else []
            )
            for place in later:
                if not any(keys.isdisjoint(taken) for _, keys in locks_on(design, draft, choices, words[place])):
                    words[turn.place], words[place] = words[place], words[turn.place]
                    break
            taken.append(words[turn.place])
        choices = {**choices, **places}
    return choices
