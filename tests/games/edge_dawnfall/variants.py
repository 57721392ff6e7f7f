from tests.support.variants import Variant

VARIANTS = {
    "squads": Variant({"mode": "solo", "boss": "metalgorger", "scenario": 1, "difficulty": "normal"}, taught=True),
    "shields-and-timer": Variant({"mode": "solo", "boss": "war-golem", "scenario": 2, "difficulty": "normal"}),
    "in-the-air": Variant(
        {"mode": "solo", "boss": "uulsot", "scenario": 1, "difficulty": "normal"},
        taught=True,
        opening=(("deal-boss", {}),),
    ),
    "two-players": Variant({"mode": "pvp", "bosses": ["uulsot", "bullgrim"]}),
}
