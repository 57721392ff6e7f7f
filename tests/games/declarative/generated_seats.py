"""Random games that use every word for seats and secrets."""

import random

import tomli_w

from tests.content.examples import catalog_with

PUBLIC = ("everyone", "Crown", "Crew", ["Crown", "Crew"])
HIDDEN = ("Owls", "Foxes", "Seer", "Cursed", ["Vixen", "Crew"])
LEARNED = ("side", "role", "Odd one")


def _every_effect(dice):
    """One of each form, with its players picked at random."""

    def public():
        return dice.choice(PUBLIC)

    def anyone():
        return dice.choice([*PUBLIC, *HIDDEN])

    def but(names):
        return {"but": dice.choice(names)} if dice.random() < 0.3 else {}

    pile, count = dice.choice(["Deck", "Deck", "Omens"]), dice.choice([1, 1, 2, "Heat"])
    narrowed = {"once": True, "provided": {"Heat": {"at_least": 1}}}
    return [
        {"do": "deal", "pile": pile, "who": public(), "count": dice.choice([2, 3]), **but(["Crown"])},
        {"do": "keep", "pile": pile, "who": public(), "count": count, "to": dice.choice(["", "", "top", "bottom"])},
        {"do": "play", "pile": "Deck", "who": public(), "count": count},
        {"do": "discard", "pile": pile, "who": "Crew"},
        {"do": "pass", "pile": pile, "who": public(), "count": count, "to": dice.choice(["left", "right", "Crown"])},
        {"do": "pass", "marker": "Crown", "to": dice.choice(["left", "right"])},
        {"do": "swap", "pile": pile, "who": ["Crown", "Crew"]},
        {"do": "peek", "pile": pile, "who": anyone(), "count": count, **but(HIDDEN)},
        {"do": "peek", "pile": pile, "who": anyone(), "about": anyone()},
        {"do": "show", "who": "Crew", "pile": pile},
        {"do": "show", "who": "Gone"},
        {"do": "tell", "who": anyone(), "about": anyone(), "as": dice.choice(LEARNED), **but(HIDDEN)},
        {"do": "mark", "marker": "Crew", "who": dice.choice(["someone", "Crown"]), "keep": dice.random() < 0.5},
        {"do": "mark", "marker": "Cursed", "who": dice.choice(["someone", *HIDDEN])},
        {"do": "unmark", "marker": dice.choice(["Gone", "Crew", "Cursed"]), **dice.choice([{}, {"who": "Crown"}])},
        {"do": "choose", "marker": "Crew", "who": "Crown", "count": count, "among": "everyone", **but(["Crown"])},
        {"do": "choose", "counter": "Heat", "text": "It is {Heat} now.", **(narrowed if count == 1 else {})},
        *({"do": "vote", "vote": name} for name in ("Poll", "Deed", "Trial", "Night")),
        {"do": "announce", "who": "Crew", "is": dice.choice(HIDDEN), "counter": "Found"},
        {"do": "announce", "who": "Cursed", "but": "Seer", "marker": "Gone"},
        {"do": "go", "phase": "Day", "if": {"Nay": {"at_least": ["Aye", 1]}}},
        {"do": "say", "text": "{Aye} said aye."},
        {"do": "end", "winners": dice.choice(["Owls", "Crew", ["Seer", "Crown"]]), "text": "Over.", "if": {"Found": 2}},
        {"do": "add", "counter": "Coins", "who": public()},
        {"do": "reshuffle", "pile": pile},
        {"do": "draw", "pile": "Omens"},
    ]


def data_of(seed):
    dice = random.Random(f"seats {seed}")
    effects = _every_effect(dice)
    dice.shuffle(effects)
    deck = [
        {"name": "Ash", "count": 5, "text": "Nothing happens."},
        {"name": "Elm", "count": 4, "effects": [{"do": "add", "counter": "Heat"}]},
        {"name": "Oak", "count": 3, "effects": dice.sample(_every_effect(dice), 2)},
    ]
    # A keep that comes by chance seldom finds more cards than it keeps.
    sifting = [{"do": do, "pile": "Omens", "who": "Crown", "count": count} for do, count in (("deal", 2), ("keep", 1))]
    pressed = [*([each] for each in effects[3::4]), sifting]
    gifts = [{"marker": "Cursed", "who": "Foxes"}, {"marker": "Crew"}]
    return {
        **{
            "format": 1,
            "kind": "game",
            "name": "Secrets",
            "players": [3, 4],
            "seats": True,
            "plain_ids": seed % 2 == 0,
        },
        "spare_roles": seed % 2,
        "opening": [
            {"do": "mark", "marker": "Crown", "who": "someone"},
            {"do": "mark", "marker": "Crew", "who": "someone", "but": "Crown"},
            {"do": "deal", "pile": "Deck", "who": "everyone", "count": 2},
        ],
        "sides": [{"name": "Owls"}, {"name": "Foxes", "count": {"players": {"3": 1, "4": 2}}}],
        "roles": [
            {"name": "Seer", "side": "Owls", "sees": [{"about": "Foxes", "but": "Vixen", "as": dice.choice(LEARNED)}]},
            {"name": "Owl", "side": "Owls", "count": "rest", "text": "Sees nobody."},
            {"name": "Vixen", "side": "Foxes", "when": {"players": 4}, "sees": [{"about": "Fox", "as": "role"}]},
            {"name": "Fox", "side": "Foxes", "count": "rest"},
        ],
        "markers": [
            {"name": "Crown", "colour": "gold"},
            {"name": "Crew", "shown": seed % 3 > 0},
            {"name": "Gone", "out": True},
            {"name": "Cursed", "secret": True},
        ],
        "votes": [
            {"name": "Poll", "answers": ["Aye", "Nay"], "text": "Well?"},
            {
                "name": "Deed",
                "who": ["Crew", "Crown"],
                "answers": ["Help", {"name": "Harm", "only": "Foxes"}],
                "shown": "count",
            },
            {"name": "Trial", "among": "everyone", "gives": gifts[1:], "shown": dice.choice(["names", "count"])},
            {"name": "Night", "among": "everyone", "gives": gifts[:1], "shown": "nothing"},
        ],
        "piles": [
            {"name": "Deck", "cards": deck, "reshuffle": dice.choice([True, True, False, "round-end"])},
            {"name": "Omens", "cards": ["Sun", "Moon", "Star", "Rain", "Fog", "Fog"], "remove": 1, "reshuffle": True},
        ],
        "counters": [
            {"name": "Heat", "start": 1, "maximum": 3},
            {"name": "Found", "shown": False},
            {"name": "Coins", "per_player": True},
        ],
        "phases": [{"name": name, "effects": effects[n::4]} for n, name in enumerate(("Day", "Dusk", "Dark"))],
        "buttons": [{"name": f"Do {n}", "effects": each} for n, each in enumerate(pressed)],
        "endings": [{"winners": "Foxes", "text": "Harm is done.", "if": {"Harm": 2}}],
    }


def game_of(seed):
    """Its content, and a catalog that has it."""
    return catalog_with(tomli_w.dumps(data_of(seed)))
