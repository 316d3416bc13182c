"""The `asalto` command. Each subcommand is a module of `commands/`, imported only when it is called."""

import io
import sys
from importlib import import_module

import click

from ...events import AsaltoError
from ...events.causes import Untranslated, system_cause
from ...events.errors import minding_descriptors
from ...events.text import Message
from .. import diagnostics
from ..texts import TEXT, CallError
from .base import Placeholders, complain, flush, language_in, show

COMMANDS = {
    "demo": "demo",
    "games": "games",
    "play": "play",
    "list": "list_",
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
    "seat": "seat",
    "simulate": "simulate",
}
"""Each with its module, which has a `command`."""


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__package__}.commands.{COMMANDS[cmd_name]}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Options that stand before the command's name are handed on to it: `asalto --json state FIGHT`."""
        name = next((word for word in args if not word.startswith("-")), None)
        if name is None:
            raise click.NoSuchOption(args[0], ctx=ctx)
        if name not in COMMANDS:
            raise CallError(TEXT("cli.no-such-command", name=name, guess=_guess(name, list(COMMANDS))))
        args.remove(name)
        shared = [f"--{flag}" for flag in ("help", "verbose") if ctx.params[flag]]
        shared += [f"--lang={language}" for language in ctx.params["lang"]]
        return super().resolve_command(ctx, [name, *shared, *args])

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """From the catalogue alone, so that no command is imported."""
        about, welcome, commands, more = (
            TEXT(f"cli.{key}").say(ctx.obj) for key in ("about", "welcome", "commands", "more")
        )
        formatter.write(f"{click.wrap_text(about)}\n\n{welcome}\n")
        with formatter.section(commands):
            formatter.write_dl([(name, TEXT(f"command.{name}").say(ctx.obj)) for name in COMMANDS])
        formatter.write(f"\n{more}")


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    add_help_option=False,  # click's would answer at once, and `asalto -h play` asks about `play`
    context_settings={"ignore_unknown_options": True},
)
@click.option("-h", "--help", is_flag=True)
@click.option("--lang", multiple=True, is_flag=False, flag_value="")  # the command checks its value
@click.option("--verbose", is_flag=True)
@click.version_option(package_name="asalto", message="asalto %(version)s")
@click.pass_context
def _asalto(ctx: click.Context, /, **_: object) -> None:
    if ctx.invoked_subcommand is None:
        show(ctx.get_help())


def main() -> None:
    sys.stderr = sys.stderr or io.StringIO()  # if it is closed, or `print` would fall back on the output
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal has an encoding of its own; a pipe or file gets UTF-8 whatever the locale.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    """The exit status: 0 done, 1 a refused line or failed audit, 2 a wrong call or unreadable file."""
    language = language_in(arguments)
    try:
        if sys.stdout is None:
            raise CallError(TEXT("cli.no-output"))
        status = _invoke(arguments, language)
        flush()
        return status
    except (KeyboardInterrupt, click.Abort):
        return 130
    except click.UsageError as error:
        complain(_usage_error(error).say(language))
        called = error.ctx.command_path if error.ctx else "asalto"
        complain(TEXT("cli.see-help", command=called).say(language))
    except AsaltoError as error:
        complain(error.say(language))
    except OSError as error:
        complain(TEXT("cli.system", path=error.filename or "asalto", cause=system_cause(error)).say(language))
    except Exception as error:
        diagnostics.note("fault", exc_info=error)
        complain(TEXT("cli.bug", cause=type(error).__name__).say(language))
    return 2


@minding_descriptors()
def _invoke(arguments: list[str], language: str) -> int:
    """Not through click's `main`, which has other exit statuses for a closed pipe and an interruption."""
    try:
        with _asalto.make_context("asalto", list(arguments), obj=language) as context:
            return _asalto.invoke(context) or 0
    except click.exceptions.Exit as done:
        return done.exit_code


def _guess(word: str, known: list[str]) -> object:
    from ...engine.errors import did_you_mean

    return did_you_mean(word, known)


def _usage_error(error: click.UsageError) -> Message:
    if isinstance(error, click.NoSuchOption):
        guess = _guess(error.option_name, list(error.possibilities or ()))
        return TEXT("cli.no-such-option", name=error.option_name, guess=guess)
    if not (isinstance(error, click.BadParameter) and error.param):
        option = getattr(error, "option_name", None)
        fault = TEXT("cli.see-option", name=option) if option else TEXT("cli.extra-words")
        return TEXT("cli.wrong-call", detail=Untranslated(error.format_message(), fault))
    param = error.param
    name = param.opts[0] if isinstance(param, click.Option) else Placeholders(param.human_readable_name)
    if isinstance(error, click.MissingParameter):
        return TEXT("cli.missing", name=name)
    if isinstance(param.type, click.Choice):
        return TEXT("cli.bad-choice", name=name, choices=list(param.type.choices))
    return TEXT("cli.bad-value", name=name, detail=Untranslated(error.message, _number_for(param.type)))


def _number_for(kind: object) -> Message:
    """Only a number can be a bad value, once choices are set aside."""
    if not isinstance(kind, click.IntRange):
        return TEXT("cli.a-number")
    return TEXT(
        "cli.a-number-from" if kind.max is None else "cli.a-number-between", least=kind.min, most=kind.max
    )
