import os
import shutil
import subprocess

import pytest

from asalto.events.store.memory import MemoryStore
from asalto.events.store.places import store_at
from support import started


@pytest.fixture(params=["memory", "folder", "postgres"])
def store(request, tmp_path):
    if request.param == "memory":
        return MemoryStore()
    return store_at(tmp_path if request.param == "folder" else request.getfixturevalue("database"))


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


@pytest.fixture(scope="session")
def as_a_user():
    """What to put before a command so that permissions bind it, even when the tests run as root."""
    if os.name != "posix":
        pytest.skip("needs POSIX permissions")
    if os.geteuid():
        return []
    prefix = ["setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all"]
    if not shutil.which("setpriv") or subprocess.run([*prefix, "true"], check=False).returncode:
        pytest.skip("root cannot give up its privileges here")
    return prefix
