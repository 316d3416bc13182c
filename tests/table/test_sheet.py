import json

from support import asalto

SETUP = """option players pcs
power frost area cone 15 save dex 13 damage 2d6 type cold half uses 2 apply "slow" -2 attack for 1 round
add Ana side pcs hp 9 dex 14 resistant fire with sword
add Rat hp 6 defence 17 with dagger
give Ana, Rat frost
"""


def ask(tmp_path, line, *options):
    path = tmp_path / "f.asalto"
    if not path.exists():
        asalto("play", path, "--rules", "generic", stdin=SETUP)
    return json.loads(asalto("play", path, "--json", *options, stdin=line + "\n").out)


def test_a_sheet_has_weapons_powers_and_counters(tmp_path):
    text = " ".join(ask(tmp_path, "sheet ana")["text"].split())
    for figure in ("hp 9/9", "DEX 14 (+2)", "resistant fire", "sword: kind melee, damage 1d8", "frost 2/2"):
        assert figure in text
    assert "área cono 15, salvación DES 13" in " ".join(
        ask(tmp_path, "ficha de Ana", "--lang", "es")["text"].split()
    )


def test_players_see_no_figure_of_another_side(tmp_path):
    for reply in (
        ask(tmp_path, "sheet Rat", "--view", "players"),
        ask(tmp_path, json.dumps({"line": "sheet Rat", "as": "Ana"})),
    ):
        assert (reply["result"]["sheet"], reply["result"]["powers"]) == (None, [])
        assert "17" not in reply["text"]


def test_help_takes_a_weapon_or_a_power(tmp_path):
    assert "damage 1d6" in ask(tmp_path, "help bow")["text"]
    assert 'apply "slow" -2 attack for 1 round' in " ".join(ask(tmp_path, "help frost")["text"].split())


def test_a_near_miss_of_a_type_and_a_closing_half_are_remarked_on(tmp_path):
    assert "fire" in ask(tmp_path, "damage Ana 2 fier")["remarks"][0]
    assert "halves" in ask(tmp_path, "damage Ana 2 half")["remarks"][0]
    assert ask(tmp_path, "damage Ana 2 sonic")["remarks"] == []
