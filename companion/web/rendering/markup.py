"""The smallest pieces of a table's markup. A frame has hundreds, and Jinja's macros cost far more to call."""

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup, escape

from companion import languages
from companion.engine.views.screen import Button, Chance, Shown


def icon(name: str) -> Markup:
    return Markup(f'<svg class="i" aria-hidden="true"><use href="#i-{escape(name)}"/></svg>' if name else "")


def tone(name: str) -> str:
    """The classes that colour a card, in one tone or two."""
    first, *rest = (name or "plain").split()
    return f"t-{first} u-{rest[0]}" if rest else f"t-{first}"


def shape(name: str) -> str:
    """The icon that stands for a tone, so that colour isn't all that tells cards apart."""
    return name.split()[0] if name and name != "plain" else ""


def shapes(tones: str) -> Markup:
    return Markup().join(icon(shape(each)) for each in tones.split())


def marks_of(card: Chance | Shown) -> Markup:
    return icon(card.icon) if card.icon else shapes(card.tone)


def acts(button: Button) -> Markup:
    """The attributes from which `taps.js` knows what a tap does."""
    if button.off:
        attributes = " disabled"
    elif button.turn:
        attributes = f' data-turn="{escape(button.turn)}"'
    elif button.opens:
        attributes = f' data-opens="{escape(button.opens)}"'
    else:
        attributes = f" data-act='{htmlsafe_json_dumps({**button.args, 'action': button.action}, sort_keys=True)}'"
    if button.shift:
        attributes += f' data-shift="{escape(button.shift.meter)}" data-by="{button.shift.by}"'
    if asks := button.asks:
        question = [languages.render(each) for each in (asks.title, asks.text, asks.consent)]
        attributes += f" data-asks='{htmlsafe_json_dumps(question)}'"
    return Markup(attributes)
