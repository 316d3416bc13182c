"""The `asalto` command. Each subcommand is a module of `commands/`, imported only when it is called."""

import io
import os
import sys
from importlib import import_module

import click

from ...events import AsaltoError
from ...events.text import Message
from .. import diagnostics
from ..texts import TEXT, CallError
from .base import Subcommand, complain, language_in, show

COMMANDS = {
    "demo": "demo",
    "play": "play",
    "state": "state",
    "replay": "replay",
    "explain": "explain",
    "audit": "audit",
    "export": "export",
    "import": "import_",
    "backup": "backup",
    "post": "post",
    "schema": "schema",
    "roster": "roster",
    "serve": "serve",
    "simulate": "simulate",
}
"""Each with its module, which has a `command`."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal has an encoding of its own; a pipe or file gets UTF-8 whatever the locale.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    """The exit status: 0 done, 1 a refused line or failed audit, 2 a wrong call or unreadable file."""
    language = language_in(arguments)
    try:
        status = _dispatch(arguments, language)
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # whoever was reading has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (KeyboardInterrupt, click.Abort):
        return 130
    except click.UsageError as error:
        complain(_usage_error(error).say(language))
        called = error.ctx.command_path if error.ctx else "asalto"
        complain(TEXT("cli.see-help", command=called).say(language))
    except AsaltoError as error:
        complain(error.say(language))
    except OSError as error:
        complain(TEXT("cli.system", path=error.filename or "asalto", cause=error.strerror).say(language))
    except Exception as error:
        diagnostics.note("fault", exc_info=error)
        complain(TEXT("cli.bug", cause=type(error).__name__).say(language))
    return 2


def _place_of_name(arguments: list[str]) -> int | None:
    """`--lang` and `--verbose` may stand before the command's name as well as after it."""
    previous = None
    for place, word in enumerate(arguments):
        if not word.startswith("-") and previous != "--lang":
            return place
        previous = word
    return None


def _dispatch(arguments: list[str], language: str) -> int:
    place = _place_of_name(arguments)
    if place is None:
        return _introduce(arguments, language)
    name = arguments[place]
    if name not in COMMANDS:
        raise CallError(TEXT("cli.no-such-command", name=name, guess=_guess(name, list(COMMANDS))))
    command: Subcommand = import_module(f"{__package__}.commands.{COMMANDS[name]}").command
    command.language = language
    try:
        with command.make_context(f"asalto {name}", arguments[:place] + arguments[place + 1 :]) as context:
            return command.invoke(context) or 0
    except click.exceptions.Exit as done:
        return done.exit_code


def _introduce(arguments: list[str], language: str) -> int:
    if "--version" in arguments:
        from importlib.metadata import version

        show(f"asalto {version('asalto')}")
        return 0
    for word in arguments:
        if word.startswith("-") and word.partition("=")[0] not in ("--help", "-h", "--lang", "--verbose"):
            raise click.NoSuchOption(word)
    formatter = click.HelpFormatter()
    with formatter.section(TEXT("cli.commands").say(language)):
        formatter.write_dl([(name, TEXT(f"command.{name}").say(language)) for name in COMMANDS])
    about, welcome, more = (TEXT(f"cli.{key}").say(language) for key in ("about", "welcome", "more"))
    show(f"{click.wrap_text(about)}\n\n{welcome}\n\n{formatter.getvalue()}\n{more}")
    return 0


def _guess(word: str, known: list[str]) -> object:
    from ...engine.errors import did_you_mean

    return did_you_mean(word, known)


def _usage_error(error: click.UsageError) -> Message:
    if isinstance(error, click.NoSuchOption):
        guess = _guess(error.option_name, list(error.possibilities or ()))
        return TEXT("cli.no-such-option", name=error.option_name, guess=guess)
    if not (isinstance(error, click.BadParameter) and error.param):
        return TEXT("cli.wrong-call", detail=error.format_message())
    name = error.param.opts[0] if isinstance(error.param, click.Option) else error.param.human_readable_name
    if isinstance(error, click.MissingParameter):
        return TEXT("cli.missing", name=name)
    if isinstance(error.param.type, click.Choice):
        return TEXT("cli.bad-choice", name=name, choices=list(error.param.type.choices))
    return TEXT("cli.bad-value", name=name, detail=error.message)
