import shutil

import pytest

from support import started


@pytest.fixture(scope="session")
def played_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("played") / "f.asalto"
    lines = ["note at the well", *["next"] * 100, "undo", "damage Jones 3", "note the end"]
    started("cobardes", *lines, path=path).close()
    return path


@pytest.fixture
def path(played_file, tmp_path):
    """A fight file of 106 steps, alone in its folder."""
    return shutil.copy(played_file, tmp_path / "f.asalto")
