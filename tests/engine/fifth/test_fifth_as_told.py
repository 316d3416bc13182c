"""What the table reads: odds, narration and sheets."""

from support import protocol, started


def told(*lines, language="en"):
    send = protocol(started("5e"), language)
    return [send(line) for line in lines][-1]["text"]


def test_odds_count_criticals():
    assert "6.88 damage" in told("set Bran features rage", "use rage", "odds force Bran: attack Brute")


def test_odds_of_a_spell_give_the_chance_of_the_save():
    assert "25.0%" in told("odds force Mira: cast hold person at Brute")


def test_a_feature_is_used_and_a_spell_is_cast():
    assert "Bran: use Rage" in told("set Bran features rage", "use rage")
    assert "Bran: usar Furia" in told("set Bran features rage", "usa furia", language="es")
    assert "cast Bless" in told("force Mira: cast bless at Bran")


def test_setting_a_list_of_spells_is_one_row():
    assert "the power" not in told("set Mira spells shield, hunters mark")


def test_full_counters_are_not_told_on_arrival():
    assert "of 2" not in told("add Acolyte hp 9 slots 2")


def test_a_sheet_lists_each_spell_once_and_leaves_out_what_is_usual():
    sheet = told("sheet Mira")
    assert (sheet.count("Fireball"), "humanoid\n" in sheet, "speed" in sheet) == (1, False, True)
