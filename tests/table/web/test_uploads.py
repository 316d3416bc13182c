"""Rosters and maps that a game master drops on a fight's page."""

import json
from io import BytesIO
from urllib.parse import urlencode

import pytest
from PIL import Image

from support import cast

GANG = b"name,side,hp\nBandido,outlaws,9\nJefe,outlaws,20\n"
CAVE = json.dumps({"resolution": {"map_size": {"x": 6, "y": 3}}}).encode()


def post(fight, route, body=b"", **query):
    return fight.ask(f"/_/{route}?{urlencode(query)}", body, key=True)


def names_in(fight):
    return list(fight.ask("/state", key=True).json["combatants"])


@pytest.fixture
def fight(host):
    return host().new_fight("den", {"rules": "cobardes"})


def test_only_a_line_that_names_a_roster_draws_on_it(fight):
    roster = post(fight, "rosters/file", GANG, name="gang.csv").json
    assert [(sheet["name"], sheet["hp"]) for sheet in roster["sheets"]] == [("Bandido", 9), ("Jefe", 20)]
    assert roster["notes"][0] == "gang.csv: 2 sheets."
    assert post(fight, "rosters/lines", b"add Jefe", digests=roster["digest"]).json["step"]
    combatants = fight.send("add Bandido")["state"]["combatants"]
    assert (combatants["Jefe"]["hp"], combatants["Bandido"]["hp"]) == (20, None)


def test_a_host_that_lacks_a_roster_takes_it_with_the_line_and_counts_that_once(host, fight):
    digest = post(fight, "rosters/file", GANG, name="gang.csv").json["digest"]
    other, line = host().at("den"), json.dumps({"line": "add side outlaws", "id": "once"})
    assert post(other, "rosters/lines", line.encode(), digests=digest).json["code"] == "roster-not-here"
    assert post(other, "rosters/file", GANG, name="gang.csv", line=line).json["step"]
    assert post(fight, "rosters/lines", line.encode(), digests=digest).json["step"]
    assert names_in(fight) == ["Bandido", "Jefe"]


@pytest.mark.parametrize("limit", [{"rosters": 1}, {"roster_sheets": 4}])
def test_rosters_are_kept_within_bounds_and_for_their_own_fight(host, limit):
    club = host(**limit)
    ours, theirs = (club.new_fight(name, {"rules": "cobardes"}) for name in ("ours", "theirs"))
    old, new = (post(ours, "rosters/file", body).json["digest"] for body in (GANG, GANG + b"Loco,outlaws,3"))
    asked = [(ours, old), (theirs, new), (ours, new)]
    assert [post(at, "rosters/lines", b"add Jefe", digests=each).status for at, each in asked] == [
        409,
        409,
        200,
    ]


def test_an_upload_names_no_file_of_the_host(fight, tmp_path):
    (tmp_path / "cave.uvtt").write_bytes(CAVE)
    scenario = {
        "rules": "cobardes",
        "map": {"file": str(tmp_path / "cave.uvtt")},
        "combatants": [{"name": "A"}],
    }
    assert "cannot name another file" in post(fight, "rosters/file", scenario, name="a.json").json["reason"]
    assert (
        post(fight, "rosters/file", GANG, name=tmp_path / "cave.uvtt").json["notes"][0] == "upload: 2 sheets."
    )
    assert (tmp_path / "cave.uvtt").read_bytes() == CAVE


@pytest.mark.parametrize(
    ("route", "name", "body"),
    [
        ("rosters/file", "empty.csv", b""),
        ("rosters/file", "book.pdf", b"%PDF-1.7"),
        ("rosters/file", "cut.asalto", b"SQLite format 3\0 and no more"),
        ("setup/map", "gang.csv", GANG),
        ("setup/map", "cave.uvtt", CAVE[:20]),
    ],
)
def test_a_bad_file_is_refused_under_its_own_name(fight, route, name, body):
    refused = post(fight, route, body, name=name, width=10)
    assert (refused.status, refused.json["code"]) == (422, "bad-file")
    assert name in refused.json["reason"]
    assert "asalto-" not in refused.json["reason"]


def test_an_upload_past_the_limit_is_refused(host):
    fight = host(upload_bytes=10).new_fight("den", {"rules": "cobardes"})
    assert {post(fight, route, GANG).status for route in ("rosters/file", "rosters/pasted", "setup/map")} == {
        413
    }


def test_a_party_comes_with_its_options_from_a_fight_or_its_file(host, tmp_path):
    club = host()
    club.new_fight("monday", cast("cobardes"), "option called_totals true")
    club.new_fight("today", {"rules": "cobardes"})
    today, backup = club.at("today"), club.at("monday").ask("/backup", key=True).body
    for party in (
        post(today, "rosters/fight", name="monday"),
        post(today, "rosters/file", backup, name="m.asalto"),
    ):
        assert "Paco" in [sheet["name"] for sheet in party.json["sheets"]]
        assert ["option called_totals yes"] in [option["lines"] for option in party.json["options"]]
        assert str(tmp_path) not in party.text
    assert post(today, "rosters/fight", name=f"../{tmp_path.name}/monday").status == 404


def test_a_map_file_or_a_picture_is_laid_as_a_step_that_can_be_undone(fight):
    Image.new("RGB", (300, 200)).save(picture := BytesIO(), "PNG")
    assert post(fight, "setup/map", CAVE, name="cave.dd2vtt").json == {"columns": 6, "rows": 3}
    assert post(fight, "setup/map", picture.getvalue(), name="inn.png", width=12).json == {
        "columns": 12,
        "rows": 8,
    }
    assert post(fight, "setup/map", picture.getvalue(), name="inn.png", width=0).status == 422
    assert len(fight.send("undo")["state"]["map"]["rows"]) == 3
