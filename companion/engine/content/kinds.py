"""A kind of own content. Each game lists those that it takes in its package's `KINDS`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from companion.engine.messages import Text
from companion.engine.setups.options import Choices

if TYPE_CHECKING:
    from companion.engine.content.builder_form import BuilderForm


@dataclass(frozen=True)
class Kind:
    id: str
    """A file's `kind`. The shortest useful file is `scenarios/GAME/examples/ID.toml`."""
    label: Text
    game: str
    """The built-in game that takes it, or "" if it is a game itself or a pack."""
    read: Callable[[Mapping[str, Any]], Any]
    """Gives a checked dataclass with a `name`, in which each thing has one spelling."""
    choose: Callable[[str, Mapping[str, Any]], Choices]
    """From its id and data, the choices that bring it into a setup."""
    form: Callable[[], BuilderForm] | None = None
    """Import the form's module inside it, to keep the command quick."""
    texts: Callable[[Mapping[str, Any]], set[str]] | None = None
    """From its data, what a file may translate. Without this, it is all that `read` takes as a Text."""
