"""`play --roster` and `play --from`."""

import json
import re

import pytest

from support import asalto, started


def test_a_roster_is_drawn_on_and_its_notes_stay_out_of_the_replies(tmp_path):
    roster = tmp_path / "monsters.csv"
    roster.write_text("name,hp,ac\nGoblin Warrior,10 (3d6),15\n", encoding="utf-8")
    options = ["--rules", "encuentros", "--roster", roster, "--json"]
    ran = asalto("play", tmp_path / "cave.asalto", *options, stdin="add Goblin Warrior x4")
    assert [sheet["hp"] for sheet in json.loads(ran.out)["state"]["combatants"].values()] == [10] * 4
    assert "monsters.csv" in ran.err


def test_a_roster_that_cannot_be_read_leaves_no_fight_behind(tmp_path):
    ran = asalto("play", tmp_path / "cave.asalto", "--rules", "cobardes", "--roster", tmp_path / "lost.csv")
    assert ran.status == 2 and "lost.csv" in ran.err
    assert list(tmp_path.iterdir()) == []


def test_add_repeats_the_notes_of_the_sheets_that_it_takes(tmp_path):
    (tmp_path / "foes.csv").write_text("name,side,hp\nRat 1,a,lots\nOrc,a,9\n", encoding="utf-8")
    options = ["--rules", "generic", "--roster", tmp_path / "foes.csv", "--json"]
    ran = asalto("play", tmp_path / "a.asalto", *options, stdin="add Orc\nadd side a\nadd rat x2")
    note = "Rat 1, in the roster: Left out: row 2 (Rat 1), column “hp”. “lots” is not a whole number."
    assert [json.loads(reply)["remarks"] for reply in ran.out.splitlines()] == [[], [note], [note]]


def test_the_players_view_gets_no_note_on_a_sheet(tmp_path):
    (tmp_path / "foes.csv").write_text("name,hp,hidden\nLurker,lots,yes\nOrc,9,no\n", encoding="utf-8")
    options = ["--rules", "generic", "--roster", tmp_path / "foes.csv", "--view", "players"]
    ran = asalto("play", tmp_path / "a.asalto", *options, stdin="add side enemies")
    assert ("Orc" in ran.out, "Lurker" in ran.out) == (True, False)


@pytest.fixture
def earlier(tmp_path):
    lines = """option players mexico; option table_dice Lupe; option flat_footed_start false
        power Luck heal 1 uses 2; give Paco Luck; cast Luck at Paco; set Paco counters.grit 3
        spend Paco grit 2; rename Lupe Guadalupe"""
    started("cobardes", *re.split("[;\n]", lines), path=tmp_path / "first.asalto").close()
    return tmp_path / "first.asalto"


def options_of(path):
    events = map(json.loads, asalto("export", path).out.splitlines())
    return {event["option"]: event["value"] for event in events if event["type"] == "option_set"}


def test_a_party_goes_on_with_its_powers_what_is_left_of_its_counters_and_the_options(tmp_path, earlier):
    lines = "add side mexico\nrest Paco\nadd Paco counters.grit 1"
    ran = asalto("play", tmp_path / "next.asalto", "--from", earlier, "--json", stdin=lines)
    arrived, rested, another = (json.loads(reply)["state"]["combatants"] for reply in ran.out.splitlines())
    assert arrived["Paco"]["counters"] == {"Luck": 1, "grit": 1}
    assert rested["Paco"]["counters"] == {"Luck": 2, "grit": 3}
    assert another["Paco 2"]["counters"]["grit"] == 1
    assert options_of(tmp_path / "next.asalto") == {
        "players": ["mexico"],
        "table_dice": ["Guadalupe"],
        "flat_footed_start": False,
    }
    assert asalto("audit", tmp_path / "next.asalto").status == 0


@pytest.mark.parametrize(("language", "verb"), [("en", "option"), ("es", "opción")])
def test_the_options_that_stay_behind_are_told_as_lines_that_set_them(tmp_path, earlier, language, verb):
    lines = re.findall(f"`({verb} .*?)`", " ".join(asalto("roster", earlier, "--lang", language).out.split()))
    asalto("play", tmp_path / "next.asalto", "--rules", "cobardes", stdin="\n".join(lines))
    assert options_of(tmp_path / "next.asalto") == {
        "players": ["mexico"],
        "table_dice": ["Guadalupe"],
        "flat_footed_start": False,
    }


def test_a_scenarios_own_options_stand_and_house_rules_stay_with_their_game(tmp_path, earlier):
    (tmp_path / "next.toml").write_text('rules = "generic"\nplayers = ["army"]', encoding="utf-8")
    asalto("play", tmp_path / "next.asalto", "--from", earlier, "--scenario", tmp_path / "next.toml")
    assert options_of(tmp_path / "next.asalto") == {"players": ["army"], "table_dice": ["Guadalupe"]}


def test_only_a_new_fight_can_follow_another(earlier):
    ran = asalto("play", earlier, "--from", earlier)
    assert (ran.status, "--from" in ran.err) == (2, True)


def test_the_next_fight_does_not_unmask_one_whom_the_players_know_by_another_name(tmp_path):
    lines = "add Vampire secret side town\nrename Vampire Innkeeper for players\nreveal Vampire"
    asalto("play", tmp_path / "inn.asalto", "--rules", "generic", stdin=lines)
    asalto("play", tmp_path / "crypt.asalto", "--from", tmp_path / "inn.asalto", stdin="add side town")
    seen = asalto("export", tmp_path / "crypt.asalto", "--view", "players").out
    assert "Innkeeper" in seen
    assert "Vampire" not in seen
