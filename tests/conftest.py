import os

import pytest

from asalto.events.store.places import store_at
from support.games import Shelf

os.environ.pop("ASALTO_STORE", None)  # the tests must never play in a store of the developer's own
collect_ignore = ["plugin"]  # its tests need it installed, which test_plugin.py sees to


@pytest.fixture
def shelf(tmp_path_factory):
    """Installs games, and takes them away again."""
    games = Shelf(tmp_path_factory.mktemp("site"))
    yield games
    games.clear()


@pytest.fixture(scope="session")
def postgres():
    """A server for this process alone, so a test may restart it."""
    from support.postgres import Postgres, programs

    if not programs():
        missing = "PostgreSQL's server programs (initdb, postgres) are not installed"
        (pytest.fail if os.environ.get("ASALTO_REQUIRE_POSTGRES") else pytest.skip)(missing)
    with Postgres() as server:
        yield server


@pytest.fixture
def database(postgres):
    """The address of an empty database."""
    url = postgres.new_database()
    yield url
    store_at(url).database.disconnect()


@pytest.fixture(params=["folder", "postgres"])
def address(request, tmp_path_factory):
    """What `--store` takes, for each kind of store that outlasts a program."""
    is_folder = request.param == "folder"
    return str(tmp_path_factory.mktemp("store")) if is_folder else request.getfixturevalue("database")
