"""The English of a question: which of its words matter, and what else they may stand for."""

from collections.abc import Collection, Mapping, Sequence
from string import ascii_lowercase

from companion.app.search.grammar import Grammar
from companion.catalog import builtin

Synonyms = Mapping[str, Sequence[str]]
"""Each phrase, as stems, with those that it may stand for."""

_FILLERS = """
    a about actually allowed also am an and any anything anyway are arent as at be been being besides but by can cannot
    cant could did didnt do does doesnt doing dont even exactly for from get gets getting go goes got guy guys had
    happen happens has have he her here his how i if im in into is isnt it its ive just many may me mean means much my
    need of ok okay on one or our please possible really rule rules she should so some someone something still stuff
    supposed than that the their them then there these they thing things this those to us was we were what whats when
    where whether which who whos why will with work works would you your
"""

_SYNONYMS = """
    win, victory, beat the game
    lose, loss, defeat, game over
    tie, same amount, equal
    limit, max, maximum, at most, cap
    empty, run out, none left, no more, exhausted, depleted
    kill, destroy, die, death, destruction, wipe out
    optional, skip, decline, have to, must, compulsory, mandatory, forced, required, ignore
    adjacent, next to, neighbour, neighbor, touch, border, adjacency, beside
    stack, add up, cumulative, combine, accumulate, additive, add together
    carry over, roll over, persist, keep, save, stay, remain
    leftover, left over, unspent, excess, unused, spare, extra
    cost, price, pay, afford
    spend, use up, consume
    split, share, divide, spread, distribute
    start, begin, setup, set up, initial
    turn order, go first, first player
    look, peek, see
    dice, roll
    move, walk
    heal, recover, reset
    damage, hurt, wound, harm, dmg, injure
    myself, yourself, itself, self
    choose, pick, decide, select, choice
    stop, prevent, cancel, block, avoid
    twice, 2 times, again, more than once, multiple times
    multiple, several, more than one
    immediately, right away, straight away, at once, instantly
    simultaneous, at the same time, together
    order, sequence
    timing > when, order
    solo, alone, single player, 1 player, by myself
    teammate, friend, another player, other player, someone else
    wife, husband, partner, buddy, other person > teammate, friend, another player
    trade, swap, exchange
    talk, discuss, communicate, tell
    shuffle, reshuffle
    different, separate
    every, each, per
    gone > empty, run out
    go away, disappear, vanish, wear off, expire
    go away, disappear, vanish > lose, carry over
    make, create, produce > add, generate
    increase, raise, rise, go up, boost
    reduce, lower, decrease, subtract
    disagree, argue, dispute
    permanent, forever, for good
    count as, considered, treated as
    mid, during, middle, part way
    same, identical
    whole, entire, all
    big, large, expensive, strong
    plus 1, additional, bonus > extra
    place, put, add
    come back, go back, return, get back
    armour, armor
    defence, defense
    colour, color
    symbol, icon, picture, logo
    in advance, beforehand, ahead of time, up front
    automatically, by itself, on its own, on their own, by themselves
    new, fresh
    wasted, go to waste > lose
    appear, show up, arrive, come in, enter
    change > increase, reduce
    free, no cost, for nothing
    everyone, everybody, all players, all of us
    meet, satisfy, qualify, fulfil, fulfill
    affect, apply to
    final, last
"""

_FORMS = """
    two=2 three=3 four=4 five=5 six=6 eight=8 ii=2 iii=3 zero=0 built=build ran=run won=win lost=lose paid=pay
    spent=spend chose=choose chosen=choose drew=draw drawn=draw took=take taken=take gave=give given=give kept=keep
    dealt=deal forgot=forget forgotten=forget fought=fight dead=die dying=die grew=grow met=meet came=come made=make
    went=go seen=see saw=see held=hold hidden=hide bought=buy sent=send stuck=stick
"""

_ENDINGS = (
    (r"^(..+)ie[sd]$", "y"),
    (r"^(..*[^su])s$", ""),
    (r"^(.*[aeiouy].*)ing$", ""),
    (r"^(.*[aeiou].*[^e]|[aeiou][^e]|.i)ed$", ""),
    (r"^(.{4,})ly$", ""),
    (r"^(..+)e$", ""),
    (r"^(..+([a-z]))\2$", ""),
)

ENGLISH_GRAMMAR = Grammar(frozenset(_FILLERS.split()), dict(pair.split("=") for pair in _FORMS.split()), _ENDINGS)


def english_synonyms(game_id: str) -> Synonyms:
    return synonyms(_SYNONYMS + builtin.synonyms(game_id))


def synonyms(lines: str, grammar: Grammar = ENGLISH_GRAMMAR) -> Synonyms:
    """A line has phrases with commas between, any of which may stand for another. A # starts a comment.

    With a > in it, those on the left may stand for those on the right, and for nothing else. In another language, a
    line may end with = and its English.
    """
    found: dict[str, dict[str, None]] = {}
    for line in lines.splitlines():
        own, _, in_english = line.partition("#")[0].partition("=")
        sides = [grammar.phrases(side) for side in own.split(">")]
        meant = [*sides[-1], *ENGLISH_GRAMMAR.phrases(in_english)]
        for phrase in sides[0] + (grammar.phrases(in_english) if len(sides) == 1 else []):
            found.setdefault(phrase, {}).update(dict.fromkeys(other for other in meant if other != phrase))
    return {phrase: list(others) for phrase, others in found.items()}


def completions(start: str, known: Collection[str]) -> list[str]:
    return [word for word in known if word.startswith(start)] if len(start) >= 3 else []


def corrections(word: str, known: Collection[str], grammar: Grammar) -> list[str]:
    """The known stems of words that are one slip away. In a short word, a wrong letter makes another word."""
    if not 4 <= len(word) <= 30:
        return []
    slips = set()
    for at in range(1, len(word) + 1):
        head, tail = word[:at], word[at:]
        slips |= {head + tail[1:2] + tail[:1] + tail[2:], *(head + letter + tail for letter in ascii_lowercase)}
        if len(word) > 4:
            slips |= {head + tail[1:], *(head + letter + tail[1:] for letter in ascii_lowercase)}
    return [each for each in map(grammar.stem, slips) if each in known]
