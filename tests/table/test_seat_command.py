"""`asalto seat`."""

import json

import pytest

from asalto.engine import Encounter
from support import asalto, cast


@pytest.fixture
def seat(address):
    Encounter.create(cast("cobardes"), "duel", store=address).close()
    return lambda *arguments: asalto("seat", "duel", *arguments, "--store", address)


def test_a_seat_is_given_changed_listed_and_revoked(seat):
    assert "no seats" in seat().out
    first = json.loads(seat("ana", "pac", "--json").out)
    assert first == {"player": "ana", "combatants": ["Paco"], "key": first["key"]}
    assert seat("ana", "paco", "lupe", "Paco").out == f"ana plays Paco and Lupe. Key: {first['key']}\n"
    assert "tv mira" in seat("tv", "--lang", "es").out
    assert seat("ana", "--revoke").status == 0
    assert [each["player"] for each in json.loads(seat("--json").out)] == ["tv"]
    assert first["key"] not in seat("ana", "Paco").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("ana", "Pako"), "Paco"),
        (("ana", "Paco, Lupe"), "Nobody here is called"),
        (("ana", "--revoke"), "no seat"),
        (("--revoke",), "takes a player"),
        (("ana", "Paco", "--revoke"), "no combatants"),
        ((" ", "Paco"), "player's name"),
        (("x" * 101,), "player's name"),
    ],
)
def test_bad_input_names_its_cause(seat, arguments, cause):
    ran = seat(*arguments)
    assert ran.status == 2 and cause in ran.err
    assert seat("--json").out == "[]\n"
