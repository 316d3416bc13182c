"""A host's own routes, its address behind a proxy, and overlays."""

import os
import sys
from contextlib import closing, contextmanager
from subprocess import PIPE
from urllib.parse import urlsplit

import pytest

from asalto.engine import Encounter
from asalto.events.errors import log_error
from asalto.table.web import starting
from support import OPENINGS, asalto, cast, spawn, started
from support.serving import Client, Served, seated


def test_fights_are_made_and_listed(host, address):
    club = host(address)
    made = club.ask("/fights", {"name": "Cañón & 50%", "game": "generic"}, key=True)
    fight = club.at(made.json["name"], made.json["key"])
    assert (made.status, made.json["address"]) == (201, fight.master)
    assert club.at("Can\u0303o\u0301n & 50%").send("add Paco hp 5")["status"] == "done"
    (listed,) = club.ask("/fights", key=True).json
    assert (listed["game"], listed["steps"], listed["address"]) == ("generic", 2, fight.players)
    assert fight.ask("?lang=es").headers["location"] == f"./{fight.prefix[3:]}/?lang=es"
    assert club.at("absent").ask("/state", key=True).json["code"] == "no-such-fight"


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ({"name": "taken", "game": "generic"}, 409, "exists"),
        ({"name": "../out", "game": "generic"}, 400, "bad-name"),
        ({"name": "new", "copy": "../taken"}, 400, "bad-name"),
        ({"name": "new", "copy": "absent"}, 404, "no-such-fight"),
        ({"name": "new"}, 400, "bad-body"),
        ({"name": "new", "game": "generic", "copy": "taken"}, 400, "bad-body"),
        ({"name": "new", "game": "chess"}, 422, None),
    ],
)
def test_a_fight_that_cannot_be_made_is_refused_with_its_cause(host, tmp_path, body, status, code):
    (folder := tmp_path / "fights").mkdir()
    club = host(folder)
    club.new_fight("taken", cast("cobardes"))
    answer = club.ask("/fights", body, key=True)
    assert (answer.status, code and answer.json["code"]) == (status, code)
    assert [path.name for path in tmp_path.rglob("*.asalto")] == ["taken.asalto"]


@pytest.mark.parametrize(
    "part",
    [
        {"map": {"file": "cave.uvtt"}},
        {"map": {"Fichero": "a.uvtt"}},
        {"map": {"size": [9, 9], "image": "a.png"}},
        {"combatants": [{"name": "Ana", "hp": 9, "imagen": "a.png"}]},
    ],
)
def test_a_scenario_that_is_sent_names_no_file(host, tmp_path, part):
    body = {"name": "new", "scenario": {"rules": "generic", **part}}
    answer = host(tmp_path).ask("/fights", body, key=True)
    assert (answer.status, "cannot name another file" in answer.json["reason"]) == (422, True)


def test_a_name_does_not_lead_out_of_the_folder(host, tmp_path):
    started(path=tmp_path / "outside.asalto").close()
    (folder := tmp_path / "fights").mkdir()
    club = host(folder)
    for name in ("..%2Foutside", "../outside", "..%5Coutside", "..", "%00"):
        assert club.ask(f"/f/{name}/state", key=True).status == 404
        assert club.ask(f"/fights/{name}", b"", key=True, method="PUT").status in (400, 404)


def test_a_download_and_an_export_can_be_uploaded_and_only_a_copy_has_other_dice(host, address, tmp_path):
    club = host(address)
    fight = club.new_fight("first", cast("cobardes"), OPENINGS["cobardes"])
    seat, backup = seated(fight, "Ana"), club.at("first").ask("/backup", key=True).body
    assert not any(key.encode() in backup for key in (club.key, fight.key, seat.key))
    export = asalto("export", "first", "--store", address).out.encode()
    for name, body in (("restored", backup), ("imported", export)):
        assert club.ask(f"/fights/{name}", body, key=True, method="PUT").status == 201
    assert club.ask("/fights", {"name": "copied", "copy": "first"}, key=True).status == 201
    state, dice = fight.ask("/state", key=True).json, {}
    for name in ("first", "restored", "imported", "copied"):
        assert club.at(name).ask("/state", key=True).json == state
        dice[name] = club.at(name).send("roll 20d100")["events"][-1]["faces"]
        assert club.at(name, seat.key).ask("/state", key=True).status == (200 if name == "first" else 403)
    assert dice["first"] == dice["restored"] != dice["copied"]
    for body in (b"", b"no fight", backup[:5000], export[:-20]):
        refused = club.ask("/fights/broken", body, key=True, method="PUT")
        assert (refused.status, refused.json["code"]) == (422, "bad-upload")
        assert "The upload" in refused.text
    assert len(club.ask("/fights", key=True).json) == 4


def test_behind_a_proxy_it_takes_its_public_name_and_path_and_hands_them_out(host):
    club = host(public_url="https://Tables.example:443/club/")
    fight = club.new_fight("saloon", cast("cobardes"))
    seat = fight.ask("/seats", {"player": "Ana"}, key=True).json
    assert seat["address"] == f"https://tables.example/club/f/saloon/?key={seat['key']}"
    for prefix in ("/club", ""):
        for name in ("tables.example", f"127.0.0.1:{club.port}"):
            headers = {"Host": name, "Origin": "https://tables.example"}
            assert club.ask(f"{prefix}/f/saloon/state", key=seat["key"], **headers).status == 200
    assert fight.ask("/state", key=True, Host="other.example").json["code"] == "foreign-host"
    plain = {"Host": "tables.example", "Origin": "http://tables.example"}
    assert fight.ask("/state", key=True, **plain).json["code"] == "foreign-origin"


def test_an_overlay_may_use_the_players_routes_and_only_as_a_player(host):
    overlay = {"Origin": "https://overlay.example"}
    fight = host(overlays=overlay.values()).new_fight("saloon", cast("cobardes"))
    seat = seated(fight, "Ana", "Paco")
    leave = fight.ask("/events", method="OPTIONS", **overlay)
    assert "Authorization" in leave.headers["access-control-allow-headers"]
    for answer in (leave, fight.ask("/state", **overlay), seat.ask("/state", key=True, **overlay)):
        assert answer.status < 300
        assert answer.headers["access-control-allow-origin"] == overlay["Origin"]
    for answer in (
        fight.ask("/state", key=True, **overlay),
        fight.ask("/seats", key=True, **overlay),
        seat.ask("/lines", b"note x", key=True, **overlay),
        fight.ask("/state", Origin="https://other.example"),
    ):
        assert answer.json["code"] == "foreign-origin"


@contextmanager
def serving(*arguments, **variables):
    """The address that it prints with a key."""
    options = ("--port", 0, "--lang", "en")
    with spawn("serve", *arguments, *options, stdout=PIPE, text=True, env=os.environ | variables) as server:
        try:
            yield next(row for row in server.stdout if "?key=" in row).split()[-1]
        finally:
            server.kill()


def keys_when_served(*arguments):
    with serving(*arguments) as address:
        club = Client(urlsplit(address).port, address.partition("?key=")[2])
        return club.key, club.at("saloon").ask("/key", key=True).json["key"]


def test_keys_outlive_a_restart_until_new_ones_are_asked_for(address):
    Encounter.create(cast("cobardes"), "saloon", store=address).close()
    first = keys_when_served("--store", address)
    assert keys_when_served(*([address] if os.path.isdir(address) else ["--store", address])) == first  # noqa: PTH112
    renewed = keys_when_served("--store", address, "--new-key")
    assert not {*first} & {*renewed}
    with serving("saloon", "--store", address, "--public-url", "https://tables.example/a") as shown:
        assert shown == f"https://tables.example/a/?key={renewed[1]}"
    with serving("saloon", "--store", address, "--new-key") as shown:
        assert renewed[1] not in shown


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's folder by XDG_DATA_HOME")
def test_with_no_argument_it_serves_the_users_own_folder(tmp_path):
    with serving(XDG_DATA_HOME=str(tmp_path)) as address:
        club = Client(urlsplit(address).port, address.partition("?key=")[2])
        club.ask("/fights", {"name": "mine", "game": "generic"}, key=True)
    assert (tmp_path / "asalto" / "mine.asalto").exists()


def test_a_file_that_cannot_keep_a_key_is_served_with_a_passing_one(path, monkeypatch):
    def refuse(log):
        raise log_error("read-only", path=path)

    started(path=path).close()
    monkeypatch.setattr(starting, "master_key", refuse)  # no file is read-only for root
    with closing(Served(path)) as table:
        assert table.send("state")["status"] == "done"


@pytest.mark.parametrize(
    "options",
    [("--public-url", "tables.example"), ("--allow-origin", "https://a:hunter2@b"), ("--roster", "a.csv")],
)
def test_options_that_cannot_work_are_named(tmp_path, options):
    ran = asalto("serve", tmp_path, *options)
    assert ran.status == 2
    assert options[0] in ran.err
    assert "hunter2" not in ran.err
