"""The words that argparse itself puts in the help, and in what it says of a wrong argument."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager

from companion.engine.messages import english, msg
from companion.languages import render

# In English, each reads exactly as argparse asks gettext for it. Any other of its words stays as it is.
_WORDS = {
    english(message): message
    for message in (
        msg("usage: {command}", command=""),
        msg("positional arguments"),
        msg("options"),
        msg("show this help message and exit"),
        msg("the following arguments are required: {names}", names="%s"),
        msg("argument {name}: {fault}", name="%(argument_name)s", fault="%(message)s"),
        msg("expected one argument"),
        msg("invalid choice: {value} (choose from {choices})", value="%(value)r", choices="%(choices)s"),
        msg("invalid {kind} value: {value}", kind="%(type)s", value="%(value)r"),
    )
}


@contextmanager
def translated() -> Iterator[None]:
    """argparse has no other way in than its name for gettext, which follows the host's language and not --lang."""
    own = vars(argparse)["_"]
    vars(argparse)["_"] = lambda text: render(_WORDS[text]) if text in _WORDS else text
    try:
        yield
    finally:
        vars(argparse)["_"] = own
