"""What is served of the map and its pictures, how often, and to whom."""

from base64 import b64encode
from contextlib import closing

import pytest

from asalto.engine.encounter import referee_of
from support import asalto
from support.map_files import picture, write_map

WALL = "[600,0,600,150]"


@pytest.fixture
def table(serve, tmp_path):
    """Two rooms with a picture. Two orcs share another, and a secret ghost has a third."""
    for name, colour in (("orc", "green"), ("ghost", "white")):
        (tmp_path / f"{name}.png").write_bytes(picture(colour=colour))
    sheets = [
        {"name": "Orc", "count": 2, "image": str(tmp_path / "orc.png")},
        {"name": "Ghost", "secret": True, "image": str(tmp_path / "ghost.png")},
    ]
    file = write_map(tmp_path / "rooms.uvtt", image=picture())
    return serve("generic", combatants=sheets, map={"file": str(file)})


def digests(table):
    state = referee_of(table.fight).timeline.state
    return {"map": state.terrain.layout.image, **state.combatants.images}


def fetch(table, digest, key=False):
    with closing(table.connect(f"/_/pictures/{digest}", key=key)) as connection:
        response = connection.getresponse()
        return response.status, response.getheader("cache-control"), response.read()


def replay(path, *options):
    out = path.with_suffix(".html")
    assert asalto("replay", path, "--html", out, *options).status == 0
    return out.read_text(encoding="utf-8")


def test_a_scene_names_the_parts_of_its_map_and_a_change_renames_only_its_own(table):
    def keys(line):
        scene = table.ask(f"/_/scene?step={table.fight.do(line).step}", key=True)
        assert WALL not in scene.text
        return scene.json["map"]

    first, opened, painted = map(keys, ("next", "door 4,2 open", "paint difficult 1,1"))
    assert [name for name in first if first[name] != opened[name]] == ["doors"]
    assert [name for name in first if opened[name] != painted[name]] == ["ground"]
    assert table.ask("/_/map?step=2&parts=doors&lang=es").json == {
        "doors": [
            {
                "span": [600, 150, 600, 300],
                "open": False,
                "sides": {"4,2": "este", "5,2": "oeste"},
                "line": "puerta 4,2 este abierta",
            }
        ]
    }


def test_a_replay_holds_each_wall_and_picture_once(table, path):
    for line in ("next", "door 4,2 open", "paint difficult 1,1", "next"):
        table.fight.do(line)
    source = replay(path)
    assert (source.count(WALL), source.count("data:image/webp")) == (1, 3)


def test_a_picture_is_cached_for_good(table):
    digest = digests(table)["map"]
    status, caching, body = fetch(table, digest)
    assert (status, body) == (200, referee_of(table.fight).log.image(digest))
    assert "immutable" in caching


def test_a_secret_ones_picture_is_served_to_no_player_until_it_is_revealed(table):
    ghost = digests(table)["Ghost"]
    table.fight.do(f'note "image" {ghost}')
    assert fetch(table, ghost) == fetch(table, "0" * 64)
    assert fetch(table, ghost)[:2] == (404, "no-store")
    assert fetch(table, ghost, key=True)[0] == fetch(table, digests(table)["Orc 1"])[0] == 200
    table.fight.do("reveal Ghost")
    assert fetch(table, ghost)[0] == 200


def test_a_secret_ones_picture_is_in_no_players_replay(table, path):
    ghost = digests(table)["Ghost"]
    embedded = b64encode(referee_of(table.fight).log.image(ghost)).decode()
    assert embedded in replay(path)
    source = replay(path, "--view", "players")
    assert embedded not in source and ghost not in source
    assert source.count("data:image/webp") == 2
