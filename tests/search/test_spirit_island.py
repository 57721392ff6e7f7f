"""Spirit Island's basics, rulings and cards in the search."""

import re
from dataclasses import replace

import pytest

from companion.app.search.passages import Passage
from companion.app.search.questions import ENGLISH_GRAMMAR
from companion.app.search.ranking import Index
from companion.catalog import builtin
from companion.engine.content.ruling_files import in_file
from companion.engine.messages import ENGLISH, english
from tests.search.asked import ISLAND_QUESTIONS, SETUPS, ask, code_of, missed, titles
from tests.support.sitting import CATALOG

GAME = "spirit-island"
BASE = {"players": 2, "spirits": ["lightnings-swift-strike", "vital-strength-of-the-earth"]}
THREE_BOXES = SETUPS[0]["choices"]
ALL_BOXES = {"expansions": ["base", "branch-and-claw", "jagged-earth", "feather-and-flame", "nature-incarnate"]}
FILES = builtin.data(GAME)


@pytest.fixture
def base(client):
    return code_of(client, GAME, **BASE)


def test_plain_questions_have_their_answer_in_the_first_three(client):
    misses = missed(client, code_of(client, GAME, **THREE_BOXES), ISLAND_QUESTIONS)
    assert len(misses) <= 0.05 * len(ISLAND_QUESTIONS), misses


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Do elements carry over to next turn", "Elements don't carry over"),
        ("does energy carry over to next turn", "Energy is kept"),
        ("do I get to keep energy I never used", "Energy is kept"),
        ("does damage carry over to next turn", "Damage doesn't carry over"),
        ("does fear carry over to next turn", "extra Fear carries over"),
        ("do card plays carry over to next turn", "spare plays are not kept"),
        ("does defend carry over to next turn", "last until Time Passes"),
        ("When does blight spread to the next land", "it cascades"),
        ("how much health does a town have", "A Town has 2 Health"),
        ("dahan health", "A Dahan has 2 Health"),
        ("Can I push invaders into the ocean", "The Ocean is not a land"),
        ("can I play the same card twice", "You can't pay twice"),
        ("what happens when we run out of blight", "flip the card"),
        (
            "the jungle card came up for building but there's nobody in that jungle, do they still build",
            "A land with no Invaders doesn't Build",
        ),
    ],
)
def test_the_basic_rule_leads(client, base, question, answer):
    assert answer in ask(client, base, question)[0]["text"]


@pytest.mark.parametrize(
    "question",
    [
        "Can I push invaders into the ocean",
        "can blight go in the ocean",
        "what happens when a ravage kills dahan",
        "do we add an extra explorer",
        "do invaders keep their damage",
        "can towns move",
        "does the earth element do anything",
        "what do the tokens do",
    ],
)
def test_what_is_not_in_the_game_does_not_lead_unnamed(client, base, question):
    assert set(titles(client, base, question)[:3]) <= set(titles(client, base, ""))


@pytest.mark.parametrize(
    ("question", "title"),
    [
        ("can ocean go inland", "Ocean's Presence Inland"),
        ("does thunderspeaker lose presence when dahan die", "When a Ravage kills Dahan"),
        ("what does strife do", "Strife"),
        ("sweden level 3", "Fine Steel for Tools and Guns"),
        ("england 6 fear pool", "Independent Resolve"),
        ("england's loss condition", "England's loss condition: Proud & Mighty Capital"),
        ("how does dahan insurrection work", "Dahan Insurrection"),
    ],
)
def test_it_leads_once_it_is_named(client, base, question, title):
    assert titles(client, base, question)[0] == title
    assert title not in titles(client, base, "")


def test_a_basic_rule_comes_before_an_edge_case_on_the_same_words():
    edge = Passage("Drifting", ("A raft drifts east.",), "Rafts")
    basic = replace(edge, lines=("A raft drifts west.",), basic=True)
    assert Index([edge, basic], {}, ENGLISH).best("drifting") == [basic, edge]


def test_a_rule_of_this_game_that_changes_the_usual_answer_is_beside_it(client):
    def first_three(question, **choices):
        return " ".join(rule["text"] for rule in ask(client, code_of(client, GAME, **choices), question)[:3])

    question = "how much damage does a town do"
    assert "Towns deal 3 Damage" in first_three(question, adversary="sweden", level=3)
    assert "Towns deal 3 Damage" not in first_three(question, adversary="sweden", level=2)
    assert "+1 Health" in first_three("how much health does a city have", adversary="england", level=5)
    assert "moved there drown" in first_three("can I push invaders into the ocean", **THREE_BOXES)


@pytest.mark.parametrize("choices", [BASE, ALL_BOXES], ids=["base", "all boxes"])
def test_every_card_is_found_by_each_of_its_headings(client, choices):
    code = code_of(client, GAME, **choices)
    fear, events, blight = (FILES[name]["cards"] for name in ("fear", "events", "blight"))
    assert (len(fear), len(events), len(blight)) == (50, 65, 24)
    wanted = [
        *((card["name"], card["levels"][2]["effect"]) for card in fear),
        *(
            (part["name"], part.get("effect") or part["options"][0]["effect"])
            for card in events
            for part in card["main"]
        ),
        *((card["name"], f"{card['blight']} Blight") for card in blight),
    ]
    lost = [
        english(name)
        for name, effect in wanted
        if not any(
            english(name) in rule["title"] and english(effect) in rule["text"]
            for rule in ask(client, code, english(name))[:3]
        )
    ]
    assert lost == []


def test_the_cards_listed_are_those_of_the_boxes_and_not_of_a_deal(client, base):
    """The base game has 15 Fear cards and 2 Blight cards, of which a table uses 9 and 1."""
    before = ask(client, base, "")
    topics = [rule["topic"] for rule in before]
    assert [topics.count(topic) for topic in ("Fear cards", "Blight cards", "Event cards")] == [15, 2, 0]
    assert client.post("/api/v1/tables", json={"setup": base}).status_code == 201
    assert ask(client, base, "") == before


def test_each_ruling_names_its_own_subject():
    """A bare "You keep it" reads as the answer to whatever was asked."""
    rows = [row for name in FILES if name.startswith("rulings") for rows in FILES[name].values() for row in rows]
    said = [(row["title"], row["text"]) for row in rows]
    said += [(each.title, each.text) for each in in_file(FILES["basics"], {})]
    assert len(said) > 500
    bare = re.compile(r"(It|Its|They|That|These|Those|Yes|No,|You (can't|may|needn't)[.,:]|You keep it)(\W|$)")
    vague = [
        title
        for title, text in ((english(title), english(text)) for title, text in said)
        if bare.match(text)
        or not {
            ENGLISH_GRAMMAR.stem(word) for word in ENGLISH_GRAMMAR.words(title) if word not in ENGLISH_GRAMMAR.fillers
        }
        & set(ENGLISH_GRAMMAR.stems(text).split())
    ]
    assert vague == []


def test_second_hand_basics_say_so(client, base):
    for name in ("Beasts", "Wilds", "Disease", "Strife", "Badlands", "Vitality", "Isolate"):
        (rule,) = (rule for rule in ask(client, base, name) if rule["title"] == name)
        assert "second-hand" in rule["check"]


def test_subjects_are_named_by_ids_that_exist():
    options = {option.id: option for option in CATALOG.game(GAME).options}
    picks = {each["id"] for each in (*FILES["spirits"]["spirits"], *FILES["scenarios"]["scenarios"])}
    adversaries = {FILES[name]["id"] for name in FILES if name.startswith("adversary-")}
    subjects = FILES["subjects"]
    assert set(subjects["picks"]) <= picks | adversaries
    assert {key.rpartition("-")[0] for key in subjects["levels"]} <= adversaries
    assert {key for piece in subjects["pieces"].values() for key in piece["only"]} <= set(options)


def test_every_spirit_has_its_special_rule(client, base):
    names = [english(spirit["name"]) for spirit in FILES["spirits"]["spirits"]]
    assert len(names) == 37
    leading = {name: ask(client, base, f"what is the special rule of {name}")[0] for name in names}
    assert [name for name, rule in leading.items() if name not in rule["topic"] or "Setting up" in rule["title"]] == []


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("france loss condition", "7 Towns a board"),
        ("sweden loss condition", "Only the usual ways"),
        ("does prussia's early stage III card escalate", "doesn't set off Prussia's Escalation"),
        ("does a fear card earned while resolving fear cards resolve this turn", "that same turn"),
        ("serpent presence limit", "7, 8, 10, 11, 12, 13"),
        ("does blight cascade in stone's land", "neither cascades"),
        ("how does elemental invocation work", "Add 1 Town to land 6"),
        ("do I pay again for a repeat", "asks for payment"),
    ],
)
def test_the_leading_answer_has_its_figure_or_exception(client, base, question, answer):
    assert answer in ask(client, base, question)[0]["text"]


def test_a_ruling_on_one_level_says_which(client, base):
    (rule,) = (rule for rule in ask(client, base, "durable towns") if rule["title"] == "Durable Towns")
    assert "Habsburg Livestock 4" in rule["topic"]
