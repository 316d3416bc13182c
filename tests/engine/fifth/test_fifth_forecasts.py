"""What simulated combatants do in the fifth edition, and the odds of its lines."""

import json
from pathlib import Path

import pytest

from asalto.engine import Encounter
from asalto.events import Damaged, Declared
from asalto.replays import audit
from support import asalto, protocol, started

ENCOUNTERS = Path(__file__).with_name("encounters")
HERO = {"name": "Hero", "side": "us", "level": 5, "hp": 60, "initiative": 50}
DUMMY = {"name": "Dummy", "side": "them", "hp": 500, "defence": 1, "initiative": -50}
CASTER = {"spellcasting": "wis", "abilities": {"wis": 18}, "slots": [4, 3, 2]}
POWERS = {
    "breath": {"area": "cone 30", "save": "dex 14", "damage": "8d6", "half": True, "recharge": 5},
    "lash": {"cost": "legendary", "grants": "club"},
    "frenzy": {"cost": "free", "affects": "user", "uses": 1, "surge": True},
    "balm": {"cost": "bonus", "range": 5, "pool": "herbs"},
    "unheard-of": {"level": 1, "range": 60, "saving": "con", "damage": "9d8"},
}


@pytest.fixture
def simulated(tmp_path):
    """The events of one round."""

    def run(*combatants, **more):
        path, saved = tmp_path / "scenario.json", tmp_path / "run.asalto"
        path.write_text(json.dumps({"rules": "5e", "powers": POWERS, "combatants": combatants, **more}))
        ran = asalto("simulate", path, "--runs", 1, "--seed", "s", "--max-rounds", 1, "--save", 1, saved)
        assert ran.status == 0, ran.err
        assert audit(saved).ok
        with Encounter.open(saved) as fight:
            return fight.events()

    return run


def deeds_of(name, events):
    actions = [event.action for event in events if isinstance(event, Declared)]
    return [
        each.power or each.weapon or each.verb
        for each in actions
        if each.actor == name and each.verb != "next"
    ]


@pytest.mark.parametrize(
    ("sheet", "deeds"),
    [
        ({"weapons": ["dagger", "maul"], "attacks": 2}, ["maul", "maul"]),
        ({"weapons": ["club", "maul"], "multiattack": ["2 maul + club"]}, ["club", "maul", "maul"]),
        ({"weapons": ["dagger", "scimitar"]}, ["scimitar", "dagger"]),
        ({"weapons": ["maul"], "features": ["rage"]}, ["rage", "maul"]),
        ({"weapons": ["maul"], "features": ["action-surge"]}, ["maul", "action-surge", "maul"]),
        ({"weapons": ["maul"], "powers": ["frenzy"]}, ["maul", "frenzy", "maul"]),
        ({"powers": ["balm"], "counters": {"herbs": 9}, "hp": 9, "max_hp": 60}, ["balm", "unarmed"]),
        ({"weapons": ["maul"], "features": ["second-wind"]}, ["maul"]),
        ({"weapons": ["maul"], "features": ["second-wind"], "hp": 9, "max_hp": 60}, ["second-wind", "maul"]),
        ({"weapons": ["rapier"], "spells": ["divine-smite"], "slots": [2]}, ["rapier", "divine-smite"]),
        ({"weapons": ["longbow"], "spells": ["hunters-mark"], "slots": [2]}, ["hunters-mark", "longbow"]),
        ({"features": ["martial-arts", "flurry-of-blows"]}, ["unarmed", "flurry-of-blows", *["unarmed"] * 2]),
        ({"weapons": ["club"], "legendary": 3, "powers": ["lash"]}, ["club", "lash", "club"]),
        ({**CASTER, "spells": ["invisibility"], "weapons": ["club"]}, ["club"]),
        ({**CASTER, "spells": ["fire-bolt", "guiding-bolt", "unheard-of"]}, ["unheard-of"]),
    ],
)
def test_a_turn_is_made_the_most_of(simulated, sheet, deeds):
    assert deeds_of("Hero", simulated(HERO | sheet, DUMMY)) == deeds


def test_a_spell_is_not_wasted_on_one_who_is_immune(simulated):
    hero = HERO | CASTER | {"spells": ["fireball", "scorching-ray", "ray-of-frost"]}
    assert deeds_of("Hero", simulated(hero, DUMMY | {"immune": ["fire"]})) == ["ray-of-frost"]


def test_a_word_brings_back_the_dying_and_leaves_a_cantrip(simulated):
    hero = HERO | CASTER | {"spells": ["healing-word", "guiding-bolt", "sacred-flame"]}
    friend = HERO | {"name": "Friend", "hp": 0, "max_hp": 30, "initiative": 0, "weapons": ["maul"]}
    assert deeds_of("Hero", simulated(hero, friend, DUMMY)) == ["healing-word", "sacred-flame"]


def test_a_rogue_without_a_map_sneaks_while_a_friend_stands(simulated):
    hero = HERO | {"weapons": ["maul", "rapier"], "features": ["sneak-attack"]}
    events = simulated(hero, HERO | {"name": "Friend"}, DUMMY)
    assert any(event.type == "rolled" and event.purpose == "sneak-attack" for event in events)


@pytest.mark.parametrize("power", ["breath", "fireball"])
def test_an_area_catches_most_enemies_and_no_friend(simulated, power):
    cells = {"A": [7, 5], "B": [7, 6], "C": [8, 6], "Apart": [3, 12]}
    enemies = [DUMMY | {"name": name, "at": cell} for name, cell in cells.items()]
    hero, friend = HERO | CASTER | {"powers": [power], "at": [3, 5]}, HERO | {"name": "Friend", "at": [5, 2]}
    events = simulated(hero, friend, *enemies, map={"rows": ("." * 14 + "\n") * 12})
    assert {e.target for e in events if isinstance(e, Damaged) and e.source == "Hero"} == {"A", "B", "C"}


def report_on(encounter):
    return json.loads(
        asalto("simulate", ENCOUNTERS / encounter, "--runs", 10, "--seed", "s", "--jobs", 1, "--json").out
    )


def test_goblins_fell_a_wizard_and_seldom_kill_anyone():
    report = report_on("goblins.toml")
    assert report["wins"]["party"]["chance"] >= 0.8
    assert report["any_death"]["party"] <= 0.2 < report["combatants"]["Wizard"]["down"]


def test_a_young_dragon_is_a_hard_fight():
    report = report_on("dragon.toml")
    assert report["undecided"]["runs"] == 0
    assert sum(fate["down"] for fate in report["combatants"].values() if fate["side"] == "party") > 1


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("attack Brute", 0.65 * 7.5 + 0.05 * 12),
        ("force Mira: cast fire-bolt at Brute", 0.7 * 11 + 0.05 * 22),
        ("force Mira: cast burning-hands at Brute", 0.75 * 10.5 + 0.25 * 5),
    ],
)
def test_the_odds_of_an_attack_and_of_a_spell(line, damage):
    odds = protocol(started("5e"))(f"odds {line}")["result"]
    assert (odds["exact"], odds["damage"]) == (True, pytest.approx(damage))


def test_in_a_crowd_a_blast_spares_friends_who_are_far_from_its_caster(simulated):
    mage = HERO | CASTER | {"at": [1, 10], "powers": ["fireball"]}
    foes = [DUMMY | {"name": f"Foe {n}", "at": [15 + n % 6, 8 + n // 6], "speed": 0} for n in range(30)]
    page = DUMMY | {"name": "Page", "side": "us", "at": [14, 10]}
    events = simulated(mage, page, *foes, map={"size": [30, 20]})
    hurt = {event.target for event in events if isinstance(event, Damaged) and event.source == "Hero"}
    assert len(hurt) > 1
    assert "Page" not in hurt
