"""Completion, as the prompt and the browser ask for it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asalto.engine import Encounter
from asalto.engine.encounter import referee_of
from asalto.engine.language.completion import complete
from asalto.engine.requests import Request
from support import GAMES, cast, started


@pytest.fixture(scope="module")
def fight():
    return started("cobardes", "add Viejo Bandido x2 hp 9", "apply Jones prone", 'apply Jones "on fire"')


def lines(fight, typed, language="en", **request):
    """The lines that taking each completion would leave."""
    found = complete(typed, referee_of(fight).scope(Request(**request)), language)
    return [typed[: each.start] + each.text for each in found]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("att", ["attack"]),
        ("lup", ["Lupe:"]),
        ("Lupe: att", ["Lupe: attack"]),
        ("a JO", ["a Jones"]),
        ("a viejo ", ["a Viejo Bandido 1", "a Viejo Bandido 2"]),
        ("a Viejo Ban", ["a Viejo Bandido 1", "a Viejo Bandido 2"]),
        ("a band", ["a Viejo Bandido 1", "a Viejo Bandido 2"]),
        ("a vb2", ["a Viejo Bandido 2"]),
        ("a Jones w", ["a Jones with"]),
        ("a Jones with re", ["a Jones with revolver"]),
        ("a Jones with shot", []),
        ("give Jones shot", ["give Jones shotgun"]),
        ("d Jones, Sm", ["d Jones, Smith"]),
        ("d all arm", ["d all army"]),
        ("apply Lupe sha", ["apply Lupe shaken"]),
        ("apply Lupe shaken until end of J", ["apply Lupe shaken until end of Jones"]),
        ("clear Jones ", ["clear Jones prone", "clear Jones on fire"]),
        ("set Jones size la", ["set Jones size large"]),
        ("add Nuevo side me", ["add Nuevo side mexico"]),
        ("option tab", ["option table_dice"]),
        ("force Lupe: a J", ["force Lupe: a Jones"]),
        ("amend 3 a Sm", ["amend 3 a Smith"]),
        ("amend 3 und", []),
        ("odds att", ["odds attack"]),
        ("whatif ", ["whatif amend", "whatif insert", "whatif strike"]),
        ("whatif insert 2 a Sm", ["whatif insert 2 a Smith"]),
        ("help flat", ["help flat-footed"]),
        ("atac", ["atacar"]),
        ("note att", []),
        ("a Jones # w", []),
        ("a " * 3000, []),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_what_fits(fight, typed, expected):
    assert lines(fight, typed) == expected


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("a", "atacar"),
        ("anad", "añadir"),
        ("atacar a J", "atacar a Jones"),
        ("a Jones con rev", "a Jones con revólver"),
    ],
)
def test_in_spanish(fight, typed, first):
    assert lines(fight, typed, "es")[0] == first


def test_a_blow_goes_to_enemies_who_stand_and_healing_to_the_hurt():
    fight = started("cobardes", "apply Jones dead", "d Lupe 3")
    assert lines(fight, "a ") == ["a Smith", "a Jones", "a Lupe", "a Paco"]
    assert lines(fight, "heal ")[0] == "heal Lupe"


def test_on_a_map_the_nearest_enemy_comes_first():
    fight = started(
        "cobardes", "place Paco 1,1", "place Jones 9,9", "place Smith 2,1", map={"size": [20, 20]}
    )
    assert lines(fight, "a ")[:2] == ["a Smith", "a Jones"]


def test_the_verbs_fit_the_moment():
    fight = Encounter.create(cast("cobardes"))
    assert set(lines(fight, "")[:2]) == {"add", "start"} and "attack" not in lines(fight, "")
    fight.do("start")
    assert lines(fight, "")[0] == "attack" and "start" not in lines(fight, "")


def test_while_a_question_waits_its_options_lead_and_no_action_is_offered():
    fight = started("cobardes", "overrun Jones")
    offered = lines(fight, "")
    assert offered[:2] == list(fight.state.question.options)
    assert "undo" in offered and "attack" not in offered


@pytest.mark.parametrize("typed", ["", "a ", "add ", "d all ", "achieve ", "odds a "])
def test_a_player_is_offered_no_secret(typed):
    fight = started("cobardes", "add Lurker side shadows hp 37 secret")
    offered = repr(complete(typed, referee_of(fight).scope(Request(hides_secrets=True)), "en"))
    assert not any(secret in offered for secret in ("Lurker", "shadows", "37", "20/20"))


@pytest.mark.parametrize("game", GAMES)
def test_any_trail_of_completions_and_stray_words_can_be_completed_further(game):
    fight = started(game)

    @settings(max_examples=30, derandomize=True, deadline=None)
    @given(st.data())
    def follow(data):
        typed = ""
        for _ in range(5):
            strays = [typed + word for word in ("3", '"', ",", "2,2", "x:")]
            offered = lines(fight, typed)
            assert len(offered) == len(set(offered))
            typed = data.draw(st.sampled_from(offered + strays)) + " "

    follow()


def test_open_ground_and_an_open_door_are_different_words_in_spanish(fight):
    assert lines(fight, "pintar ", "es")[0] == "pintar libre"
    assert "pintar abierta" not in lines(fight, "pintar ", "es")


def test_sheet_offers_names_and_help_offers_weapons_and_powers():
    fight = started("cobardes", "power blaze damage 2d6")
    assert lines(fight, "sheet Jo") == ["sheet Jones"]
    assert lines(fight, "help blaz") == ["help blaze"]
    assert lines(fight, "ayuda revó", "es") == ["ayuda revólver"]


def test_one_who_is_renamed_is_offered_by_the_new_name_and_found_by_either():
    fight = started("cobardes", "rename Jones Crow")
    assert lines(fight, "a ")[:2] == ["a Crow", "a Smith"]
    assert [lines(fight, typed) for typed in ("a cr", "a jo", "cro", "sheet cr")] == [
        ["a Crow"],
        ["a Jones"],
        ["Crow:"],
        ["sheet Crow"],
    ]


def test_a_player_is_offered_the_disguised_by_the_disguise_alone():
    disguising = "conceal Jones", "rename Jones Beggar for players", "reveal Jones", "rename Jones Crow"
    offered = lines(started("cobardes", *disguising), "a ", hides_secrets=True)
    assert sorted(offered) == ["a Beggar", "a Lupe", "a Paco", "a Smith"]
