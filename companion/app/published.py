"""Every record that goes out as JSON, with its fields."""

from collections.abc import Mapping

from companion import languages
from companion.app.imports.history import NameCount, Skipped
from companion.app.seats.seats import Grant
from companion.app.seats.sharing import Shared
from companion.app.shelf import published
from companion.engine.views.published import Publisher

PUBLISHED: Mapping[type, str] = {
    **published.PUBLISHED,
    NameCount: "name count",
    Skipped: "reason name count",
    Grant: "seat token words claim",
    Shared: "token seats claim",
}

_PUBLISHER = Publisher(PUBLISHED)
fields_of = _PUBLISHER.fields_of


def to_json(value: object, indent: int | None = None) -> str:
    """With its words in the reader's language."""
    return _PUBLISHER.to_json(value, indent, languages.current())
