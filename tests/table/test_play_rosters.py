"""`play --roster`."""

import json

from support import asalto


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
