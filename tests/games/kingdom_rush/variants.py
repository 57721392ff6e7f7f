from tests.support.variants import Variant

VARIANTS = {
    "boss": Variant({"players": 4, "scenario": "dark-elf-4", "iron_challenge": True}, taught=True),
    "four-piles": Variant({"players": 2, "scenario": "dark-elf-3"}),
}
