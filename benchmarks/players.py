"""What the players wait for, as the fight grows. Each side starts with a fight that nobody has open."""

import json
import re
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from asalto.events.store.copying import back_up
from asalto.events.store.places import locate

from .fights import Workshop
from .growth import run_command
from .servers import POSTGRES, HostProcess, has_postgres
from .timing import Row, Side, against, alternately, seconds

_ENTRIES = 40  # that a page shows at first


def measure(workshop: Workshop) -> Iterator[Row]:
    (folder := workshop.new_path("")).mkdir()
    yield from _in_store(workshop, str(folder), "in a folder")
    shutil.rmtree(folder)
    if has_postgres():
        with POSTGRES["Postgres"](durable=True, folder=workshop.folder.parent) as server:
            yield from _in_store(workshop, server.new_database(), "on PostgreSQL")


def _in_store(workshop: Workshop, store: str, where: str) -> Iterator[Row]:
    names = map(str, count())

    def side(work: Callable[[str], object], size: int) -> Side:
        def on_a_new_copy() -> float:
            back_up(locate(workshop.fight(size)), locate(name := next(names), store))
            return seconds(work, name)

        return on_a_new_copy

    with HostProcess(store) as host:
        works: dict[str, Callable[[str], object]] = {
            "The players' state": partial(run_command, "state", "--view", "players", "--store", store),
            "A player's page, to its first paint": partial(_paint, host),
            "A host's first reply to a line": lambda name: host.play(name, "next"),
        }
        for title, work in works.items():
            long, short = alternately(side(work, workshop.long), side(work, workshop.short), times=7)
            sizes = f"{workshop.long:,} against {workshop.short:,} events"
            yield Row(f"{title}, {where}: {sizes}", against(long, short), long / short, at_most=1.5)


def _paint(host: HostProcess, name: str) -> None:
    """What the page's script asks for, in its order."""
    bookmark = re.findall(r'"bookmark":"(\w+)"', host.get(f"/f/{name}/"))[0]
    news = json.loads(host.get(f"/f/{name}/_/news?first=1&bookmark={bookmark}"))
    steps = [str(step) for step, *_ in news["points"][-_ENTRIES:]]
    host.get(f"/f/{name}/_/entries?steps={','.join(steps)}")
    host.get(f"/f/{name}/_/map?step={steps[-1]}&parts={','.join(news['scene']['map'])}")
