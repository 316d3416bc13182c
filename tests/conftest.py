import pytest

from support.games import Shelf

collect_ignore = ["plugin"]  # its tests need it installed, which test_plugin.py sees to


@pytest.fixture
def shelf(tmp_path_factory):
    """Installs games, and takes them away again."""
    games = Shelf(tmp_path_factory.mktemp("site"))
    yield games
    games.clear()
