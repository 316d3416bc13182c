"""`play --map`."""

import pytest

from asalto.engine import Encounter
from support import asalto
from support.map_files import kept, picture, write_map


@pytest.fixture
def crypt(tmp_path):
    return write_map(tmp_path / "crypt.dd2vtt", image=picture())


@pytest.fixture
def fight(tmp_path):
    return tmp_path / "f.asalto"


def state_of(fight):
    with Encounter.open(fight) as opened:
        return opened.state


def test_a_new_fight_opens_on_the_map(fight, crypt):
    assert asalto("play", fight, "--rules", "cobardes", "--map", crypt).status == 0
    state = state_of(fight)
    assert (len(state.walls), len(state.doors), kept(fight, state.image).size) == (2, 1, (80, 40))


def test_it_replaces_the_map_of_a_scenario_but_not_its_house_rules(fight, crypt, tmp_path):
    (scenario := tmp_path / "s.toml").write_text(
        'rules = "cobardes"\nmap = {size = [2, 2], fall = "9d6"}\ncombatants = [{name = "Ana", at = [8, 4]}]'
    )
    assert asalto("play", fight, "--scenario", scenario, "--map", crypt).status == 0
    state = state_of(fight)
    assert (len(state.walls), state.map.fall, state.combatants["Ana"].at) == (2, "9d6", (8, 4))


@pytest.mark.parametrize("game", [[], ["--rules", "generic"]])
def test_a_sequel_opens_on_the_map_with_its_survivors(fight, crypt, tmp_path, game):
    asalto(
        "play", earlier := tmp_path / "e.asalto", "--rules", "cobardes", stdin="add Ana hp 9\ndamage Ana 2"
    )
    assert asalto("play", fight, "--from", earlier, *game, "--map", crypt, stdin="add Ana").status == 0
    state = state_of(fight)
    assert (state.combatants["Ana"].hp, len(state.walls), kept(fight, state.image).size) == (7, 2, (80, 40))


def test_in_an_existing_fight_it_is_a_declaration_that_needs_the_file_no_more(fight, crypt):
    asalto("play", fight, "--rules", "cobardes", stdin="add Ana hp 9")
    ran = asalto("play", fight, "--map", crypt, "--json")
    assert (ran.status, ran.out) == (0, "") and "8 by 4" in ran.err
    crypt.unlink()
    laid = state_of(fight)
    assert laid.combatants["Ana"].at and kept(fight, laid.image)

    asalto("play", fight, stdin="undo")
    assert state_of(fight).map is None
    assert asalto("play", fight, stdin="redo\namend 2 add Ana hp 7").status == 0
    state = state_of(fight)
    assert (state.combatants["Ana"].hp, state.walls, state.image) == (7, laid.walls, laid.image)
    assert asalto("audit", fight).status == 0
    assert "crypt" not in asalto("export", fight, "--view", "players").out


@pytest.mark.parametrize(
    ("changes", "cause"), [({"image": b"<svg/>"}, "no PNG"), ({"size": (1, 1), "image": picture()}, "Bea")]
)
def test_a_map_that_is_refused_leaves_the_fight_as_it_was(fight, crypt, changes, cause):
    asalto("play", fight, "--rules", "cobardes", stdin="add Ana, Bea")
    before = fight.read_bytes()
    ran = asalto("play", fight, "--map", write_map(crypt, **changes))
    assert ran.status == 2 and cause in ran.err
    assert fight.read_bytes() == before


def test_a_file_that_is_no_map_leaves_no_fight_behind(fight, crypt):
    crypt.write_bytes(picture())
    ran = asalto("play", fight, "--rules", "cobardes", "--map", crypt)
    assert ran.status == 2 and "not a Universal VTT map" in ran.err and not fight.exists()


def test_no_line_reads_a_map_file(fight, crypt):
    ran = asalto("play", fight, "--rules", "cobardes", stdin=f"map {crypt}")
    assert ran.status == 1 and "--map FILE" in ran.err and state_of(fight).map is None
