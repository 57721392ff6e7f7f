"""What a bag adds to a game's Setup."""

from dataclasses import replace

from companion.engine.messages import msg
from companion.engine.setups.setup import Figure, Rule, Setup
from companion.games.declarative.bag import words
from companion.games.declarative.bag.layout import BagLayout

TOKENS, _FIGURE = msg("Tokens"), "tokens"


def with_bag(layout: BagLayout, setup: Setup) -> Setup:
    """The size of the bag, and a rule for each token whose name doesn't say what it is worth."""
    told = (token for token in layout.tokens.values() if not words.is_named_for_its_value(token))
    rules = (
        Rule(
            msg("{token} token", token=token.face.name),
            words.in_full(layout, token),
            check=layout.name(token.worth.check),
        )
        for token in told
        if token.worth.value is not None or token.face in layout.bag.order
    )
    doubts = (layout.text(each.check) for each in layout.setups if each.check)
    setup = replace(setup, rules=(*rules, *setup.rules), notes=(*setup.notes, *dict.fromkeys(doubts)))
    if _FIGURE in setup.figures:
        return setup
    size = layout.bag.size
    headlines = (Figure(TOKENS, str(size)), *setup.headlines)
    return replace(setup, figures={_FIGURE: size, **setup.figures}, headlines=headlines)
