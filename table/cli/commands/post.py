"""`asalto post`. The address is a secret, so even a wrong call does not repeat its arguments."""

import time
from contextlib import closing
from pathlib import Path

import click

from ....engine.decide import opening_of
from ....engine.views import open_view
from ....events.store.files import open_log
from ...discord.bookmark import Bookmark
from ...discord.poster import Poster
from ...discord.webhook import Webhook
from ...texts import TEXT, CallError
from ..base import fight_argument, show, subcommand

_POLL_SECONDS = 0.25


@subcommand("post")
@fight_argument
@click.argument("url", envvar="ASALTO_WEBHOOK")
@click.option("--follow", is_flag=True)
def command(fight: Path, url: str, follow: bool, language: str) -> None:
    if click.get_current_context().args or str(fight).lower().startswith(("http:", "https:")):
        raise CallError(TEXT("post.wrong-call"))
    webhook = Webhook(url)
    with closing(open_log(fight)) as log:
        view = open_view(log, "players")
        poster = Poster(
            view, webhook, Bookmark(fight, opening_of(log).id.encode() + webhook.identity), language
        )
        poster.post_what_is_new()
        while follow:
            time.sleep(_POLL_SECONDS)
            view.refresh()
            poster.post_what_is_new()
    show(TEXT("post.sent" if poster.sent else "post.nothing-new", count=poster.sent).say(language))


command.allow_extra_args = True  # or click would quote them
