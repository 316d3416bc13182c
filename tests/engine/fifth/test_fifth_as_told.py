"""What the table reads: odds, narration and sheets."""

import pytest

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


def test_a_feature_that_a_sentence_plays_is_used_too():
    assert "Bran: use Rage" in told("set Bran features rage", "Bran rages")


def test_a_hit_die_that_there_is_not_is_refused_with_those_that_there_are():
    assert "4, 6, 8, 10, 12 or 20" in protocol(started("5e"))("set Bran hit_die 7")["reason"]


def test_con_before_a_weapon_is_with():
    assert "search with cudgel" in told("force Brute: buscar con cudgel")
    assert "check CON" in told("force Brute: check con")


def test_routines_and_counters_are_in_the_readers_language():
    assert "gasta Furia 1" in " ".join(told("help rage", language="es").split())
    assert "3 desgarro" in told("add Troll", "sheet Troll", language="es")


@pytest.mark.parametrize("mastery", ["cleave", "graze", "nick", "push", "sap", "slow", "topple", "vex"])
def test_each_mastery_has_a_page(mastery):
    assert "A weapon mastery." in told(f"help {mastery}")


@pytest.mark.parametrize(
    ("rounds", "span"),
    [(10, "10 rounds"), (100, "10 minutes"), (600, "1 hour"), (4799, "about 8 hours"), (14400, "1 day")],
)
def test_a_long_duration_is_told_by_the_clock(rounds, span):
    assert f"({span})" in told(f"apply Brute poisoned for {rounds} rounds", "sheet Brute")


def test_a_spell_that_takes_long_to_cast_says_so():
    assert "a minute or more" in told("force Mira: cast alarm")


def test_a_caster_without_a_list_may_smite_after_a_melee_hit():
    caster, smite = "set Bran spellcasting cha", "cast divine smite"
    assert "radiant" in told(caster, "attack Brute dice 15 1", smite)
    assert "radiant" not in told(caster, "force Bran: attack Brute with longbow range 30 dice 15 1", smite)
