"""What the page is given to draw: news that builds on what it has, and replays that hold everything."""

import json
import re
from contextlib import suppress

import msgspec
import pytest

from asalto.engine import Encounter, Refused
from asalto.engine.encounter import referee_of
from asalto.engine.views.players import open_view
from asalto.projections.history import History
from asalto.replays import audit
from asalto.table.web.replay_page import replay_page
from asalto.table.web.scenes import as_typed, initials_of
from asalto.table.web.viewpoint import Viewpoint
from support import GAMES, asalto, started
from support.random_fights import LineMaker, random_scenario


def plain(value):
    return json.loads(msgspec.json.encode(value))


def data_of(page):
    return json.loads(re.search(r'<script id="data" type="application/json">(.*?)</script>', page, re.S)[1])


@pytest.mark.parametrize("view", ["full", "players"])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_a_page_that_follows_a_random_fight_has_what_a_new_page_and_the_replay_get(game, seed, view):
    fight = Encounter.create(random_scenario(game, seed), seed=str(seed))
    log, maker = referee_of(fight).log, LineMaker(fight, seed)
    followed, points = Viewpoint(open_view(log, view)), []
    for number in range(150):
        with suppress(Refused):
            fight.do(maker.line())
        news = plain(followed.news(points[-1][0] if points else 0, "es"))
        if number % 5 == 4:  # it misses some, as a page that is offline does
            points = points[: news["keep"]] + news["points"]
    shown = open_view(log, view)
    fresh = plain(Viewpoint(shown).news(0, "es"))
    assert (points, news["scene"]) == (fresh["points"], fresh["scene"])
    assert [step for step, *_ in points] == [step.number for step in History(shown.log).in_force()]
    replay = data_of(replay_page(shown.log, "es"))
    assert replay["points"] == points
    for scene, lineup, entry in replay["frames"]:
        cards = [replay["cards"][number] for number in lineup]
        assert scene | {"cards": cards} == plain(followed.frame(entry["step"], "es"))


def test_the_first_news_has_the_scene_and_only_the_end_of_the_outline():
    viewpoint = Viewpoint(open_view(referee_of(started("cobardes", *["next"] * 200)).log, "players"))
    first, whole = plain(viewpoint.first_news("en")), plain(viewpoint.news(0, "en"))
    assert (first["keep"], first["scene"], len(first["points"])) == (0, whole["scene"], 128)
    assert first["points"][1:] == whole["points"][-127:]


def test_news_holds_only_what_has_changed():
    fight = started("cobardes", *["next"] * 50)
    viewpoint = Viewpoint(open_view(referee_of(fight).log, "full"))
    head = viewpoint.news(0, "en")["points"][-1].step
    fight.undo()
    step = fight.do("damage Jones 25").step
    news = plain(viewpoint.news(head, "en"))
    assert news["keep"] == 51
    assert news["points"] == [[step, 13, [["army", None, 20, 35, None], ["army", "Jones", 20, 20, None]]]]


def test_a_players_replay_holds_no_secret_in_its_source(path, tmp_path):
    lines = ("add Lurker side ghosts hp 7531 secret", "damage Lurker 2468", "note secret: ambush")
    started("cobardes", *lines, "set Jones max_hp 8642", path=path, players=["mexico"]).close()
    for view in ("full", "players"):
        assert asalto("replay", path, "--html", tmp_path / "out.html", "--view", view).status == 0
        source = (tmp_path / "out.html").read_text(encoding="utf-8")
        for secret in ("Lurker", "ghosts", "7531", "2468", "ambush", "8642"):
            assert (secret in source) == (view == "full")


def test_the_replay_of_a_round_starts_from_the_health_that_was_left(path, tmp_path):
    started("cobardes", "damage Jones 5", *["next"] * 10, path=path).close()
    out = tmp_path / "out.html"
    assert asalto("replay", path, "--html", out, "--round", 2).status == 0
    points = data_of(out.read_text(encoding="utf-8"))["points"]
    assert [(step, number) for step, number, _ in points] == [(7, 2), (8, 2), (9, 2), (10, 2), (11, 3)]
    assert ["army", "Jones", 5, 20, None] in points[0][2]
    assert asalto("replay", path, "--html", out, "--round", 4).status == 2


def test_no_two_tokens_have_the_same_initials():
    names = ("Paco", "Pablo", "Bandido 2", "Bruja 2", "Goblin Boss", "X", "x", "ゴブリン", "?!")
    assert list(initials_of(names).values()) == ["Pa", "Pb", "B2", "Br2", "GB", "X", "X2", "ゴブ", "?!"]


@pytest.mark.parametrize("name", ["Ann with Axe", "Doc: the Kid", "Billy, Jr.", 'Joe "Ox" O\'Hara', "# 1 #"])
def test_a_click_names_a_combatant_whatever_its_name_holds(name):
    fight = started(combatants=[{"name": "Paco", "side": "mexico"}, {"name": name, "hp": 20}])
    assert fight.do(f"attack {as_typed(name)}").events[0].action.targets == (name,)


def test_both_pages_show_the_players_seal_and_keep_it_through_a_correction_that_leaves_the_round():
    fight = started("cobardes", "note secret: gold", "next", "next", "next", "next")
    players = Viewpoint(open_view(referee_of(fight).log, "players"))
    master = Viewpoint(open_view(referee_of(fight).log, "full"), players)

    def shown():
        return [
            each.entries([each.news(0, "en")["points"][-1].step], "en")[0].rows[-1]
            for each in (master, players)
        ]

    first, second = shown()
    assert first == second
    assert audit(fight, seal=first[1].removeprefix("Seal: ")).ok
    fight.do("amend 3 note secret: silver")
    assert shown() == [first, first]
