"""Every route against every kind of visitor. A new route fails here until it is given its answer."""

import re
from contextlib import closing

import pytest

from asalto.table.web.routes import FIGHT, ROUTES
from support import cast
from support.serving import Hosted, Served, seated

PUBLIC = "https://tables.example/asalto"
KEYS = ("seat", "watcher", "other seat", "revoked seat", "other master", "master", "host")

# Written apart from the routes' own levels, so that changing one of those is noticed.
WHO_MAY = {
    ("nobody", *KEYS): "GET /_/static/{file:path}, GET F, GET F/_/static/{file:path}",
    ("nobody, at home", "seat", "watcher", "master", "host"): "GET F/, GET F/tv, GET F/overlay, "
    "GET F/state, GET F/events, GET F/_/news, GET F/_/scene, GET F/_/entries, GET F/_/explanation, "
    "GET F/_/map, GET F/_/pictures/{digest}, GET F/_/record",
    ("seat", "watcher", "master", "host"): "POST F/lines, POST F/_/lines, GET F/_/seat, "
    "GET F/_/combatant, POST F/_/draft, POST F/_/preview, POST F/_/reach",
    ("master", "host"): "GET F/seats, POST F/seats, DELETE F/seats/{player:path}, GET F/key, POST F/key, "
    "GET F/_/changeable, POST F/_/amendment, POST F/_/supposed, POST F/_/completions, POST F/_/odds, "
    "GET F/_/setup/form, GET F/_/setup/switches, POST F/_/setup/map, POST F/_/invitations, "
    "POST F/_/setup/fault, "
    "GET F/_/rosters/own, POST F/_/rosters/file, POST F/_/rosters/pasted, POST F/_/rosters/lines",
    ("host",): "POST F/_/rosters/fight, POST F/_/rosters/seats, "
    "GET /, GET /fights, POST /fights, PUT /fights/{name}, GET F/backup",
}
ADMITTED = {
    route.replace(" F", f" {FIGHT}"): who for who, routes in WHO_MAY.items() for route in routes.split(", ")
}
each_route = pytest.mark.parametrize("route", ROUTES, ids=lambda route: f"{route.method} {route.path}")


@pytest.fixture(scope="module", params=[None, PUBLIC], ids=["at home", "public"])
def club(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    with closing(Hosted(folder, request.param)) as host:
        ours, theirs = (host.new_fight(name, cast("cobardes")) for name in ("ours", "theirs"))
        host.folder, host.is_public = folder, bool(request.param)
        host.keys = {
            "seat": seated(ours, "Ana", "Paco").key,
            "watcher": seated(ours, "Television").key,
            "other seat": seated(theirs, "Ana", "Paco").key,
            "revoked seat": seated(ours, "Blas", "Lupe").key,
            "other master": theirs.key,
        }
        assert ours.ask("/seats/Blas", key=True, method="DELETE").json["revoked"]
        yield host


def visitors(club):
    """The game master comes before the host, who may change that key."""
    master = club.at("ours").ask("/key", key=True).json["key"]
    return {"nobody": False, **club.keys, "master": master, "host": club.key}


def answer(client, route, path, key):
    """Its status, and its body if it is refused."""
    path = re.sub(r"\{.*?\}", "x", path.replace("{file:path}", "styles/theme.css"))
    body = None if route.method == "GET" else b"state"
    with closing(client.connect(path, body, key, route.method)) as connection:
        response = connection.getresponse()
        return response.status, response.read() if response.status >= 400 else None


def expected(route, is_public):
    who = set(ADMITTED[f"{route.method} {route.path}"])
    return who - {"nobody, at home"} | ({"nobody"} if "nobody, at home" in who and not is_public else set())


@each_route
def test_a_route_admits_only_those_that_it_is_for(club, route):
    path = route.path.replace("{fight}", "ours")
    statuses = {who: answer(club, route, path, key)[0] for who, key in visitors(club).items()}
    assert {who for who, status in statuses.items() if status != 403} == expected(route, club.is_public)
    assert max(statuses.values()) < 500


@each_route
def test_whoever_is_kept_out_cannot_tell_whether_the_fight_exists(club, route):
    for who, key in visitors(club).items():
        if who not in expected(route, club.is_public) and who not in ("seat", "watcher", "master"):
            paths = (route.path.replace("{fight}", name) for name in ("ours", "absent", "CON"))
            assert len({answer(club, route, path, key) for path in paths}) == 1, who


def test_a_fight_that_is_served_alone_admits_the_same_and_has_no_route_of_a_host(club):
    with closing(Served(club.folder / "ours.asalto")) as alone:
        for route in ROUTES:
            keys = {who: key for who, key in visitors(club).items() if who != "host"}
            path = route.path.removeprefix(FIGHT)
            if route.path.startswith(f"{FIGHT}/") and path not in (
                "/backup",
                "/_/rosters/fight",
                "/_/rosters/seats",
            ):
                admitted = {who for who, key in keys.items() if answer(alone, route, path, key)[0] != 403}
                assert admitted == expected(route, is_public=False) - {"host"}, route
        assert {alone.ask(path).status for path in ("/fights", "/backup", "/f/theirs/state")} == {404}
