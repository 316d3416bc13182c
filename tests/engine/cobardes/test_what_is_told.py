"""What the game master reads: the rules that only speak, and refusals with their rule and figures."""

import pytest

from support import protocol, started

OPEN_GROUND = {"map": {"size": [30, 12]}}
PLACES = ("place Lupe 2,11", "place Smith 28,11", "place Paco 2,5", "place Jones 12,5")


def told(lines, language="en", **changes):
    *before, last = lines.split("; ")
    fight = started("cobardes", *(PLACES if changes else ()), *before, **changes)
    reply = protocol(fight, language)(last)
    return reply["reason"] or reply["text"]


@pytest.mark.parametrize(("face", "victim"), [(2, "Jones"), (15, "Paco")])
def test_a_trick_names_who_meets_the_danger(face, victim):
    text = told(f'trick Jones "the cliff" dice 20 1; next; attack Paco dice {face} 1')
    assert f"{victim} meets the danger: “the cliff”" in text


def test_a_trick_is_not_sprung_on_anyone_else():
    assert "danger" not in told("trick Jones dice 20 1; next; attack Lupe dice 2")


@pytest.mark.parametrize(
    ("line", "pushed"),
    [
        ("rush Jones dice 10 5", "1.8 m"),
        ("rush Jones push 1 dice 10 5", "1 m"),
        ("rush Jones range 8.5 dice 10 5", "0.5 m"),
        ("charge Jones rush range 14 dice 20 1", "4 m"),
    ],
)
def test_without_a_map_a_push_is_told_to_the_centimetre(line, pushed):
    assert f"Jones is pushed {pushed}." in told(line)


def test_without_a_map_a_stray_throw_and_a_planted_charge_are_left_to_the_game_master():
    stray = told("set Paco holding grenade; throw grenade at Jones range 15 dice 3")
    assert "lands 7 m off" in stray
    assert "4d6" not in stray
    assert "The blast does 9" in told(
        "set Paco holding dynamite; plant dynamite fuse 1; next; next; next; next dice 4 5"
    )


def test_a_run_that_fails_its_check_goes_one_speed():
    assert "Paco runs 9 m." in told("set Paco con 1; run 36; force Paco: run 36 dice 1")


@pytest.mark.parametrize(
    ("language", "rows"),
    [
        ("en", ["[9] +3 attack +2 STR −4 light weapon = 10", "[4] +2 attack +1 STR −2 shaken = 5"]),
        ("es", ["[9] +3 ataque +2 FUE −4 arma ligera = 10", "[4] +2 ataque +1 FUE −2 estremecido = 5"]),
    ],
)
def test_an_opposed_roll_shows_both_sides_modifiers(language, rows):
    text = told("apply Jones shaken; disarm Jones with unarmed dice 9 4", language)
    assert all(row in text for row in rows)


@pytest.mark.parametrize(
    ("lines", "english", "spanish"),
    [
        (
            "place Jones 4,5; charge Jones",
            "run of 3 m; Paco would cover 1.5 m",
            "de 3 m; Paco recorrería 1,5 m",
        ),
        ("charge Smith", "has 18 m: a charge goes up to twice", "tiene 18 m: una carga llega hasta el doble"),
        ("move 5,5 swim", "4.5 m of movement, and Paco has 2.25 m: swimming", "tiene 2,25 m: se nada"),
        ("trip Jones", "Jones is 15 m from Paco, and the limit is 1.5 m: melee", "1,5 m: el cuerpo a cuerpo"),
        (
            "set Paco holding knife; throw knife at Smith",
            "5 range increments of 3 m",
            "5 incrementos de distancia de 3 m",
        ),
        ("move 3,5; aim Jones", "takes a full action, and Paco has only a standard", "una acción completa"),
        ("prone; run 9,5", "Paco is prone and can only crawl", "solo puede arrastrarse"),
    ],
)
def test_a_refusal_names_its_rule_and_figures(lines, english, spanish):
    assert english in told(lines, "en", **OPEN_GROUND)
    assert spanish in told(lines, "es", **OPEN_GROUND)


def test_a_vehicles_penalty_is_not_called_a_horses():
    assert "−2 vehículo (rápido)" in told("force Paco: mount coach; pace fast; attack Jones dice 2", "es")
    assert "−4 montura en marcha (trote)" in told("force Paco: mount; pace trot; attack Jones dice 2", "es")


def test_unevenly_loaded_guns_are_told_apart():
    assert "11 rounds left (5 + 6)" in told("give Paco revolver; attack Jones dice 2")


def test_a_weapon_that_makes_no_difference_is_remarked_on():
    assert "had no use" in told("demoralise Jones with revolver dice 2 20")


def test_a_point_given_to_an_emanation_is_remarked_on():
    lines = "map 12 8; power aura area {} 10 damage 1; give Paco aura; cast aura at 3,3"
    assert "had no use for `at 3,3`" in told(lines.format("emanation"))
    assert "had no use" not in told(lines.format("sphere"))


def test_a_delay_is_not_told_as_a_turn_cut_short():
    assert "is lost" not in told("apply Jones, Lupe, Smith helpless; delay")
