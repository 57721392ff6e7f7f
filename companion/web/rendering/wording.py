"""Templates write their words as Python does, with `msg`. Whatever Text they output is rendered for the reader."""

from datetime import date

from jinja2 import Environment
from markupsafe import Markup, escape

from companion import clock, languages
from companion.engine import messages
from companion.engine.messages import Message, Series, Text
from companion.languages import dates
from companion.web.rendering import ordering


def install(templates: Environment) -> None:
    templates.finalize = _rendered
    for maker in (messages.msg, messages.nmsg, messages.pmsg, messages.sentences, messages.with_dots, messages.copies):
        templates.globals[maker.__name__] = maker
    templates.globals.update(language=languages.current)
    # `text` gives a plain string, as for `tojson`.
    templates.filters.update(
        all_of=messages.all_of,
        with_commas=messages.with_commas,
        with_semicolons=messages.with_semicolons,
        text=languages.render,
        in_readers_order=ordering.by_colour,
        values_in_order=ordering.values_of,
        day=_day,
        bold=_bold,
    )


def _bold(text: Text) -> Markup:
    """For a place in a sentence."""
    return Markup(f"<b>{languages.current().render(text, escape)}</b>")


def _day(when: date | str | float) -> str:
    """Takes a date, its ISO form, or a time in seconds."""
    if isinstance(when, str):
        when = date.fromisoformat(when)
    return dates.day(when if isinstance(when, date) else clock.day_of(when))


def _rendered(value: object) -> object:
    """A place may hold Markup, such as a link. All else is escaped."""
    return Markup(languages.current().render(value, escape)) if isinstance(value, Message | Series) else value
