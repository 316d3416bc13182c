"""What must stay true of the core as events and games are added."""

import re

import pytest

from asalto.engine.views.parts import ALLOWED_FIELDS
from support import RELEASED, TESTS

# By part, the fields that the players are not shown. A new field goes here or on the allow-list.
WITHHELD = {}


@pytest.mark.parametrize("part", ALLOWED_FIELDS, ids=lambda part: part.__name__)
def test_every_field_of_a_part_is_allowed_or_knowingly_withheld(part):
    assert sorted([*ALLOWED_FIELDS[part], *WITHHELD.get(part, ())]) == sorted(part.__struct_fields__)


def test_the_core_names_no_game():
    # `generic` is an ordinary word too, and `5e` part of other tools' names: they count as an id or a module.
    names = "|".join([*RELEASED, r"[\"'`./](generic|5e)\b|games.fifth"])
    sources = [
        path
        for folder in ("events", "projections", "engine", "replays")
        for path in (TESTS.parent / folder).rglob("*.*")
        if path.suffix in (".py", ".toml")
    ]
    assert len(sources) > 100
    assert [path for path in sources if re.search(names, path.read_text(encoding="utf-8"), re.I)] == []
