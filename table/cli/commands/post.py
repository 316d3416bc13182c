"""`asalto post`. The address is a secret, so even a wrong call does not repeat its arguments."""

from contextlib import closing

import click

from ....engine.decide import opening_of
from ....engine.following import follow
from ....engine.views import open_view
from ....events.store.places import Place
from ....events.text import Phrase
from ...posting.bookmark import Bookmark
from ...posting.cloudevents import CloudEvents
from ...posting.discord import Discord
from ...posting.poster import Format, post_what_is_new
from ...posting.webhook import read_address
from ...texts import TEXT, CallError
from ..base import complain, show, subcommand
from ..fights import fight_argument


@subcommand("post")
@fight_argument
@click.argument("url", envvar="ASALTO_WEBHOOK")
@click.option("--format", "format_name", type=click.Choice(["discord", "cloudevents"]), default="discord")
@click.option("--follow", "following", is_flag=True)
@click.option("--view", type=click.Choice(["full", "players"]), default="players")
def command(fight: Place, url: str, format_name: str, following: bool, view: str, language: str) -> None:
    def warn(warning: Phrase) -> None:
        complain(warning.say(language))

    if click.get_current_context().args or fight.name.lower().startswith(("http:", "https:")):
        raise CallError(TEXT("post.wrong-call"))
    if format_name == "discord" and view == "full":
        raise CallError(TEXT("post.players-only"))
    address = read_address(url)
    with closing(fight.open()) as log:
        seen = open_view(log, view)
        form: Format = (
            Discord(address, seen, language) if format_name == "discord" else CloudEvents(address, seen, view)
        )
        bookmark = Bookmark(fight, opening_of(log).id, form.identities, seen.log)
        before = bookmark.progress
        taken = post_what_is_new(form, bookmark, warn)
        if following:

            def post_news() -> int:
                seen.refresh()
                return post_what_is_new(form, bookmark, warn)

            taken += sum(follow(fight, post_news, warn))
    show(TEXT("post.nothing-new" if bookmark.progress == before else "post.sent", count=taken).say(language))


command.allow_extra_args = True  # or click would quote them
