"""The `companion` command. It only parses; the work is in `commands`."""

import io
import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from companion import __version__, languages
from companion.commands import argparse_words, printing
from companion.commands.output import as_help, say
from companion.engine.errors import Refusal
from companion.engine.messages import ENGLISH, Text, msg
from companion.languages import render

_DATA_HELP = msg("the data folder (default: yours, for this system)")


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        advice = msg("See {command} --help.", command=self.prog)
        self.exit(2, f"{self.prog}: {message}. {render(advice)}\n")


def _takes_language(parser: ArgumentParser) -> None:
    about = as_help(msg("the language to write in (default: en)"))
    parser.add_argument("--lang", metavar="CODE", default=ENGLISH.code, help=about)
    about = as_help(msg("that of the names in your box, such as en, or GAME:en,GAME:fr (default: the same)"))
    parser.add_argument("--names", metavar="CODE", dest="box_languages", default="", help=about)


def make_parser() -> ArgumentParser:
    parser = _Parser(prog="companion", description=render(msg("Sets up, tracks and prints board games.")))
    _takes_language(parser)
    about = as_help(msg("show program's version number and exit"))
    parser.add_argument("--version", action="version", version=f"Table Companion {__version__}", help=about)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, module: str, summary: Text, data: Text = _DATA_HELP) -> ArgumentParser:
        """`commands.MODULE.NAME` does the work."""
        added = commands.add_parser(name, help=as_help(summary), description=render(summary), allow_abbrev=False)
        added.set_defaults(run=(module, name))
        added.add_argument("--data", metavar="DIR", help=as_help(data))
        _takes_language(added)
        return added

    def gives_setup(added: ArgumentParser) -> None:
        added.add_argument("--json", action="store_true", help=as_help(msg("print the Setup as JSON")))
        added.add_argument("--pdf", metavar="FILE", help=as_help(msg("also write the setup sheet")))

    serve = command("serve", "serve", msg("Start the service."))
    serve.add_argument("--lan", action="store_true", help=as_help(msg("let phones on this network in")))
    serve.add_argument("--host", metavar="H", help=as_help(msg("the address to listen on (default: 127.0.0.1)")))
    serve.add_argument(
        "--port", metavar="N", type=int, default=8000, help=as_help(msg("default: 8000; 0 takes a free one"))
    )
    serve.add_argument("--public-url", metavar="URL", help=as_help(msg("the address to put in links and QR codes")))
    serve.add_argument("--cert", metavar="FILE", help=as_help(msg("serve HTTPS with this certificate (PEM)")))
    serve.add_argument("--key", metavar="FILE", help=as_help(msg("the certificate's private key (PEM)")))
    serve.add_argument(
        "--proxy", metavar="ADDRESSES", help=as_help(msg("trust forwarded headers from these, such as 127.0.0.1"))
    )
    serve.add_argument(
        "--limit", metavar="NAME=N", action="append", default=[], help=as_help(msg("change a limit; repeatable"))
    )

    prune = command("prune", "prune", msg("Delete tables that nobody has played for a while."))
    prune.add_argument(
        "--days", metavar="N", type=int, required=True, help=as_help(msg("how long a table must have been idle"))
    )
    prune.add_argument("--unfinished", action="store_true", help=as_help(msg("unfinished tables too")))
    prune.add_argument(
        "--yes", action="store_true", help=as_help(msg("really delete them; without it they are only counted"))
    )

    games = command("games", "setups", msg("List the games, or one game's options."))
    games.add_argument("game", metavar="GAME", nargs="?")

    setup = command("setup", "setups", msg("Work out the setup for some choices."))
    roll = command("roll", "setups", msg("Roll whatever is not given."))
    for each in (setup, roll):
        each.add_argument("game", metavar="GAME")
        each.add_argument(
            "choices", metavar="NAME=VALUE", nargs="*", help=as_help(msg("lists are written with commas"))
        )
        gives_setup(each)
    roll.add_argument("--seed", metavar="TEXT", help=as_help(msg("the same seed gives the same roll")))

    show = command("show", "setups", msg("Show the setup that a code or link spells."))
    show.add_argument("code", metavar="CODE", nargs="+")
    gives_setup(show)

    printing.add_arguments(
        command("print", "printing", msg("Write a sheet, cards, a tracker, a deck, a booklet, a tent or a box kit."))
    )

    def reads_file(added: ArgumentParser) -> None:
        added.add_argument("file", metavar="FILE")
        added.add_argument(
            "--encoding", metavar="NAME", default="", help=as_help(msg("such as windows-1250 (default: UTF-8)"))
        )

    check = command("check", "check", msg("Check a file of own content, and print what was understood."))
    reads_file(check)
    check.add_argument("--json", action="store_true", help=as_help(msg("print it as JSON")))

    history = command(
        "import", "importing", msg("Import plays from BG Stats, BoardGameGeek or a CSV, or a shelf's export.")
    )
    history.set_defaults(run=("importing", "import_file"))
    reads_file(history)
    history.add_argument("--shelf", metavar="LINK", help=as_help(msg("the shelf's link or key (default: a new shelf)")))
    history.add_argument(
        "--dates", choices=("day-first", "month-first", "year-first"), help=as_help(msg("how to read a CSV's 01/02/24"))
    )
    history.add_argument(
        "--yes", action="store_true", help=as_help(msg("really add it; without it you see what would be added"))
    )
    history.add_argument(
        "--json", action="store_true", help=as_help(msg("print the report, with each new play, as JSON"))
    )

    backup = command(
        "backup", "backup", msg("Copy every table, shelf and own file into one file. The server may be running.")
    )
    restore = command("restore", "backup", msg("Put a backup into the data folder. Stop the server first."))
    for each in (backup, restore):
        each.add_argument("file", metavar="FILE")
    restore.add_argument("--replace", action="store_true", help=as_help(msg("move what is there aside")))

    site = command(
        "site",
        "site",
        msg("Write the app as a static site, which runs on a phone with no server."),
        data=msg("publish the own files in this folder, without their comments (default: none)"),
    )
    site.add_argument("folder", metavar="DIR")
    site.add_argument("--runtime", metavar="DIR", help=as_help(msg("take Pyodide from this folder, and not from npm")))
    return parser


def main(words: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        with languages.speaking(languages.find(_language_in(words))), argparse_words.translated():
            return _run(words)
    except Refusal as refusal:
        return _refuse(refusal)


def _language_in(words: Sequence[str] | None) -> str:
    """It is read before all else, since the help is written in it too."""
    parser = _Parser(prog="companion", add_help=False, allow_abbrev=False)
    _takes_language(parser)
    given, _ = parser.parse_known_args(words)
    return f"{given.lang} {given.box_languages}"


def _refuse(refusal: Refusal) -> int:
    say(f"companion: {render(refusal.message)}", file=sys.stderr)
    return 2


def _run(words: Sequence[str] | None) -> int:
    parser = make_parser()
    args, rest = parser.parse_known_args(words)
    # argparse stops collecting NAME=VALUE words at the first flag.
    if rest and (not hasattr(args, "choices") or any(word.startswith("-") for word in rest)):
        parser.error(render(msg("unknown arguments: {words}", words=" ".join(rest))))
    if rest:
        args.choices += rest
    module, name = args.run
    try:
        getattr(import_module(f"companion.commands.{module}"), name)(args)
        sys.stdout.flush()
    except Refusal as refusal:
        return _refuse(refusal)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
