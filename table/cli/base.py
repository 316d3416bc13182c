"""What the commands share: `--lang`, `--verbose`, help in both languages, and safe output."""

import errno
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

import click

from ...events.text import LANGUAGES, Phrase, say
from .. import diagnostics
from ..texts import TEXT, CallError, harmless, language_of_locale

FILE = click.Path(path_type=Path, readable=False)

_PASSWORD = re.compile(r"(postgres[\w+]*:[/\\]+[^:/\s]*:).*(?=@)|(password=)\S+", re.IGNORECASE)

json_option = click.option("--json", "as_json", is_flag=True)
view_option = click.option("--view", type=click.Choice(["full", "players"]), default="full")


class Placeholders(Phrase):
    """A piece of a command's usage, with its `FIGHT` and `FILE` in the reader's language."""

    def __init__(self, usage: str) -> None:
        self._usage = usage

    def say(self, language: str) -> str:
        def translate(found: re.Match[str]) -> str:
            return say(TEXT.term(found[0].lower(), "placeholder"), language).upper()

        return re.sub("[A-Z]+", translate, self._usage)


class Subcommand(click.Command):
    """Its function gets `language`. Its help comes from the catalogue's `command` and `option` sections."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.context_settings["help_option_names"] = ["-h", "--help"]
        self.params += [
            click.Option(["--lang"], type=click.Choice(LANGUAGES)),
            click.Option(["--verbose"], is_flag=True),
        ]

    def invoke(self, ctx: click.Context) -> Any:
        ctx.params["language"] = ctx.params.pop("lang") or ctx.obj
        if ctx.params.pop("verbose"):
            diagnostics.switch_on()
            diagnostics.bind(command=self.name, fight=getattr(ctx.params.get("fight"), "name", ""))
        return super().invoke(ctx)

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        def say(key: str) -> str:
            return TEXT(key).say(ctx.obj)

        arguments = Placeholders(" ".join(self.collect_usage_pieces(ctx))).say(ctx.obj)
        formatter.write_usage(ctx.command_path, arguments, prefix=f"{say('cli.usage')} ")
        formatter.write_paragraph()
        formatter.write_text(say(f"command.{self.name}"))
        rows = []
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx)):
                name = "help" if "--help" in option.opts else option.name
                own = f"option.{self.name}-{name}"
                usage = Placeholders(record[0]).say(ctx.obj)
                rows.append((usage, say(own if own in TEXT else f"option.{name}")))
        with formatter.section(say("cli.options")):
            formatter.write_dl(rows)


def subcommand(name: str) -> Callable[[Callable[..., int | None]], Subcommand]:
    return click.command(name, cls=Subcommand)


def language_in(arguments: Sequence[str]) -> str:
    """Known before the arguments are parsed, so that errors in them are in the right language too."""
    chosen = None
    for previous, word in pairwise(["", *arguments]):
        if previous == "--lang":
            chosen = word
        elif word.startswith("--lang="):
            chosen = word.removeprefix("--lang=")
    return chosen if chosen in LANGUAGES else language_of_locale()


def at_most_one(**given: object) -> None:
    """Of two options, named without their dashes."""
    named = [f"--{name.replace('_', '-')}" for name, value in given.items() if value is not None]
    if len(named) > 1:
        raise CallError(TEXT("cli.either", one=named[0], other=named[1]))


def show(text: str) -> None:
    with carrying_on_unread():
        print(harmless(text))


def complain(text: str) -> None:
    """A database's address may be quoted by mistake, from wherever it was put among the arguments."""
    print(harmless(_PASSWORD.sub(r"\1\2…", text)), file=sys.stderr)


def write_json(line: bytes) -> None:
    """One line of JSON, at once."""
    with carrying_on_unread():
        sys.stdout.buffer.write(line + b"\n")
        sys.stdout.buffer.flush()


def flush() -> None:
    with carrying_on_unread():
        sys.stdout.flush()


@contextmanager
def carrying_on_unread() -> Iterator[None]:
    """If the reader has had enough, the block ends, but the work is finished and its status stands."""
    try:
        yield
    except OSError as error:
        # Windows calls a closed pipe an invalid argument, as it does a bad name for a file.
        on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        if not (on_windows or isinstance(error, BrokenPipeError)):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
