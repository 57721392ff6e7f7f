"""Made-up cards, as a shelf that had been taught them would tell a table. No real card is like them."""

from dataclasses import replace

BOSS_CARDS = {
    "roar": {
        "name": "Roar",
        "endurance": 6,
        "actions": "Target the nearest enemy.",
        "attributes": "4 / +2 / +3",
        "mark": "top",
    },
    "bite": {"name": "Bite", "endurance": 4, "actions": "Attack twice.", "showing": "Move."},
    "claw": {"name": "Claw", "endurance": 5, "actions": "Deal 1 wound.", "showing": "Move."},
    "stomp": {"name": "Stomp", "endurance": 3, "actions": "Push every model.", "showing": "Jump."},
    "gasp": {"name": "Last gasp", "endurance": 7, "showing": "Attack.", "mark": "bottom"},
}
ACTION_CARDS = {
    "gale": {"name": "Gale", "text": "The Storm's holder moves 1 space."},
    "hail": {"name": "Hail", "text": "The Storm's holder takes 2 damage."},
    "mist": {"name": "Mist", "text": "One tower is blocked."},
}


def boss_lessons(boss, cards=BOSS_CARDS, count=None):
    return {f"cards-{boss}": cards, f"card-count-{boss}": {"": {"value": count or len(cards)}}}


def general_lessons(cards=ACTION_CARDS):
    return {
        "action-cards-dark-elf-4": cards,
        "first-discard-dark-elf-4": {"": {"text": "He heals."}},
        "life-card-1-dark-elf-4": {"": {"text": "Spawn a Brute."}},
    }


def told(game, lessons):
    game.table = game.opening = replace(game.table, lessons=lessons)
    return game


def with_every_lesson(game):
    """A `Sitting`, with all the lessons here that bear on it."""
    every = {**boss_lessons(game.setup.choices.get("boss")), **general_lessons()}
    return told(game, {topic.id: every[topic.id] for topic in game.rules.topics if topic.id in every})
