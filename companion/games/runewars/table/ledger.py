"""A seat's private ledger of rune tokens, and its notes.

Every change to the ledger is the one action, with the one public line: the log shows an action's name to everyone,
and even the kind of change would tell rivals something.
"""

from collections.abc import Callable, Mapping, Sequence

from companion.engine.errors import Invalid, NotNow, quoted
from companion.engine.messages import Text, all_of, labelled, msg, pmsg
from companion.engine.rules.arguments import Answer, Field
from companion.engine.rules.draft import Draft
from companion.engine.text.parsing import slug
from companion.games.runewars.table import state
from companion.games.runewars.table.slots import LEDGER, NOTES, Ledger, RuneToken
from companion.games.runewars.table.warning import overrule, wants_warning

RUNES = {
    "mine-true": msg("Mine: true"),
    "mine-false": msg("Mine: false"),
    "seen-true": msg("Elsewhere: true"),
    "seen-false": msg("Elsewhere: false"),
}
OWN = ("mine-true", "mine-false")
_TRUE = ("mine-true", "seen-true")
TOPICS = {"objective": msg("Objective"), "rewards": msg("Rewards")}
_NONE = "none"
_MOST_TOKENS = 48
"""All that the game and its expansion hold."""
_LONGEST_AREA = 24
_LONGEST_NOTE = 300


def total(ledger: Ledger) -> int:
    """The dragon runes that count towards victory."""
    return ledger["places"] + sum(token["rune"] == "mine-true" for token in ledger["tokens"])


def _key(area: str) -> str:
    return slug(area).replace("-", "") or area


def _written(area: str, rune: str) -> Text:
    return {
        "mine-true": msg("{area}: mine, true.", area=area),
        "mine-false": msg("{area}: mine, false.", area=area),
        "seen-true": msg("{area}: elsewhere, true.", area=area),
        "seen-false": msg("{area}: elsewhere, false.", area=area),
        _NONE: msg("{area}: no token.", area=area),
    }[rune]


class _Page:
    """The acting seat's ledger while it is being changed."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        ledger = LEDGER.each(draft.seat).of(draft)
        self.tokens: dict[str, RuneToken] = {_key(token["area"]): token for token in ledger["tokens"]}
        self.places: int = ledger["places"]

    def write(self, area: str, rune: str) -> None:
        if rune == _NONE:
            self.tokens.pop(_key(area), None)
        else:
            noted = RuneToken(area=area, rune=rune, turn=state.turn(self.draft), version=self.draft.table.version)
            self.tokens[_key(area)] = noted
        self.draft.keep_secret(_written(area, rune))

    def holding(self, areas: Sequence[str]) -> tuple[int, int]:
        """How many true and false runes are noted in these areas."""
        runes = [self.tokens[_key(area)]["rune"] for area in areas if _key(area) in self.tokens]
        true = sum(rune in _TRUE for rune in runes)
        return true, len(runes) - true

    def place(self, runes: Mapping[str, str]) -> None:
        """By area. Each replaces what was noted there, since a rival may have moved that."""
        taken = [self.tokens[_key(area)]["area"] for area in runes if _key(area) in self.tokens]
        if wants_warning(self.draft) and taken:
            warning = msg("An area holds one rune token, so this replaces your note for {areas}.", areas=all_of(taken))
            raise overrule(msg("Replace what you noted?"), warning)
        for area, rune in runes.items():
            self.write(area, rune)


def _two_areas(given: Mapping[str, str], first: str, second: str) -> tuple[str, str]:
    if _key(given[first]) == _key(given[second]):
        raise Invalid(msg("Name two different areas."), second)
    return given[first], given[second]


def _area(name: str, label: Text, answers: tuple[Answer, ...] = ()) -> Field:
    return Field(name, label, "text", answers, minimum=1, maximum=_LONGEST_AREA)


def _pick(name: str, label: Text, labels: Mapping[str, Text]) -> Field:
    return Field(name, label, "choice", tuple(Answer(*pair) for pair in labels.items()))


def _add(page: _Page) -> None:
    given = page.draft.args.ask(
        msg("Which rune token?"), _area("area", msg("Area, such as 4B")), _pick("rune", msg("It is"), RUNES)
    )
    page.place({given["area"]: given["rune"]})


def _edit(page: _Page) -> None:
    noted = tuple(Answer(token["area"], token["area"]) for token in page.tokens.values())
    area = page.draft.args.ask(msg("Which area?"), _area("area", msg("Area"), noted))["area"]
    if _key(area) not in page.tokens:
        raise NotNow(msg("Your ledger has no token in {area}.", area=quoted(area)), "area")
    area = page.tokens[_key(area)]["area"]
    field = _pick("rune", msg("It is"), {**RUNES, _NONE: msg("Gone")})
    page.write(area, page.draft.args.ask(msg("What is the token in {area} now?", area=area), field)["rune"])


def _receive(page: _Page) -> None:
    held = {
        "both": msg("Both areas"),
        "true": msg("The true one's"),
        "false": msg("The false one's"),
        "neither": msg("Neither"),
    }
    given = page.draft.args.ask(
        msg("Where did you put the pair?"),
        _area("true_area", msg("True rune's area")),
        _area("false_area", msg("False rune's area")),
        _pick("control", msg("You control"), held),
    )
    true, false = _two_areas(given, "true_area", "false_area")
    page.place(
        {
            true: "mine-true" if given["control"] in ("both", "true") else "seen-true",
            false: "mine-false" if given["control"] in ("both", "false") else "seen-false",
        }
    )


def _fortify(page: _Page) -> None:
    own = tuple(Answer(token["area"], token["area"]) for token in page.tokens.values() if token["rune"] in OWN)
    runes = {"mine-true": pmsg("rune", "True"), "mine-false": pmsg("rune", "False"), _NONE: msg("No token")}
    given = page.draft.args.ask(
        msg("What lies in the two areas now? Note it even if nothing moved."),
        _area("area", msg("One area"), own),
        _pick("rune", msg("It holds"), runes),
        _area("other_area", msg("The other area"), own),
        _pick("other_rune", msg("It holds"), runes),
    )
    areas = _two_areas(given, "area", "other_area")
    before = page.holding(areas)
    page.write(given["area"], given["rune"])
    page.write(given["other_area"], given["other_rune"])
    warns, after = wants_warning(page.draft), page.holding(areas)
    if before != after:
        warning = msg(
            "Fortify only moves tokens. Your ledger had {true_before} true and {false_before} false in these areas, "
            "and this makes it {true_after} true and {false_after} false.",
            true_before=before[0],
            false_before=before[1],
            true_after=after[0],
            false_after=after[1],
        )
        if warns:
            raise overrule(msg("Do these tokens add up?"), warning)
        page.draft.keep_secret(warning)


def _places(page: _Page) -> None:
    field = Field("count", msg("Dragon Throne, Lost City and rune cities"), maximum=9, start=page.places)
    page.places = page.draft.args.ask(msg("How many places that count as a rune do you control?"), field)["count"]
    page.draft.keep_secret(msg("Places that count as a rune: {number}.", number=page.places))


_CHANGES: Mapping[str, tuple[Text, Callable[[_Page], None]]] = {
    "add": (msg("Note a token"), _add),
    "edit": (msg("Change a token"), _edit),
    "receive": (msg("Receive a rune"), _receive),
    "fortify": (msg("Fortify"), _fortify),
    "places": (msg("Places that count"), _places),
}


def change(draft: Draft) -> None:
    draft.keep_secret()
    kind = draft.args.choice(
        "change", msg("What has changed?"), [Answer(key, each[0]) for key, each in _CHANGES.items()]
    )
    page = _Page(draft)
    _CHANGES[kind][1](page)
    if len(page.tokens) > _MOST_TOKENS:
        raise NotNow(msg("The game has only {most} rune tokens. Remove one that is gone.", most=_MOST_TOKENS), "area")
    LEDGER.each(draft.seat).set(draft, Ledger(tokens=list(page.tokens.values()), places=page.places))
    draft.say(msg("Wrote in their ledger."))


def note(draft: Draft) -> None:
    draft.keep_secret()
    about = draft.args.choice("about", msg("Which note?"), [Answer(*pair) for pair in TOPICS.items()])
    notes = NOTES.each(draft.seat).of(draft)
    field = Field("text", TOPICS[about], "text", maximum=_LONGEST_NOTE, start=notes[about])
    text = draft.args.ask(msg("Only you will see this."), field)["text"]
    NOTES.each(draft.seat).set(draft, {**notes, about: text})
    draft.say(msg("Wrote a private note."))
    draft.keep_secret(labelled(TOPICS[about], text) if text else msg("{topic}: cleared.", topic=TOPICS[about]))
