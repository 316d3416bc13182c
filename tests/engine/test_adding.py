"""`add`, and the values that it shares with `set` and `option`."""

import pytest

from asalto.engine import Encounter, InputError, Refused
from asalto.events import Joined, OptionSet


def played(*lines):
    fight = Encounter.create({"rules": "cobardes"})
    for line in lines:
        fight.do(line)
    return fight


def last(fight, kind):
    return [event for event in fight.events() if isinstance(event, kind)][-1]


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        (["add Wolf x3", "remove Wolf 2", "add Wolf"], ["Wolf 1", "Wolf 3", "Wolf 4"]),
        (["add Wolf x2", "remove Wolf 2", "add Wolf 2"], ["Wolf 1", "Wolf 3"]),
        (["add Wolf", "add wolf x2"], ["Wolf", "Wolf 2", "Wolf 3"]),
        (["add Wolf 7", "add Wolf"], ["Wolf 7", "Wolf 8"]),
        (["add Wolf x2", "undo", "add Wolf"], ["Wolf"]),
        (['add Paco, Doña Inés, "Wolf, dire" side pcs'], ["Paco", "Doña Inés", "Wolf, dire"]),
        (["add Goblin Boss", "add Goblin"], ["Goblin Boss", "Goblin"]),
        (["add Mr J.R. Ewing hp 3", 'add "Sir Will"'], ["Mr J.R. Ewing", "Sir Will"]),
        (["add Wolf", "add Wolf", "amend 2 add Wolf hp 3"], ["Wolf", "Wolf 2"]),
        (["add Wolf x2", "add Wolf", "amend 2 add Wolf x3"], ["Wolf 1", "Wolf 2", "Wolf 4", "Wolf 3"]),
    ],
)
def test_names_and_numbers(lines, names):
    assert list(played(*lines).state.combatants) == names


def test_the_rest_of_a_sheet_comes_from_the_last_one_added_as_it_arrived():
    fight = played(
        "add Bandido hp 8 def 13 with rifle, knife", "damage Bandido 5", "add Bandido dex 16 con 12"
    )
    entrant = last(fight, Joined).entrant
    assert (entrant.hp, entrant.sheet.defence, entrant.weapons) == (8, 13, ("rifle", "knife"))
    assert (entrant.sheet.abilities["dex"], entrant.sheet.abilities["con"]) == (16, 12)


def test_a_whole_sheet_on_one_spanish_line():
    fight = played(
        "añadir Doña Inés bando Los Rurales pg 5 pg_max 9 velocidad 7,5 con fusil munición.fusil 2 secreta"
    )
    entrant = last(fight, Joined).entrant
    assert (entrant.name, entrant.side, entrant.hp, entrant.sheet.max_hp) == (
        "Doña Inés",
        "Los Rurales",
        5,
        9,
    )
    assert (entrant.sheet.traits["speed"], entrant.ammo, entrant.secret) == (750, {"rifle": 2}, True)


def test_a_side_keeps_its_first_spelling():
    fight = played("add A", "add B bando enemigos", "add C side México", "add D", "set D side mexico")
    assert [its.side for its in fight.state.combatants.values()] == ["enemies", "enemies", "México", "México"]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("add Orc hpp 15", "field-slip"),
        ("add Orc hp 5 hp 6", "said-twice"),
        ("add Orc hp 9 max_hp 5", "bad-sheet"),
        ("add Orc x1001", "too-many-combatants"),
        ("add side mexico", "no-roster"),
        ("set Paco hp 3.9", "bad-value"),
        ("set Paco sturdy perhaps", "bad-value"),
        ("set Paco abilities 3", "field-has-parts"),
    ],
)
def test_a_slip_is_refused_and_not_taken_for_something_else(line, code):
    with pytest.raises(Refused) as raised:
        played("add Paco hp 9", line)
    assert raised.value.code == code


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("option called_totals no", False),
        ("opción totales sí", True),
        ("option table_dice pac, mexico, Los Rurales", ("Paco", "México", "Los Rurales")),
        ('option table_dice "Pa"', ("Pa",)),
        ("option players none", ()),
    ],
)
def test_option_values(line, value):
    assert last(played("add Paco side México", line), OptionSet).value == value


@pytest.mark.parametrize("name", ["\u0301", "'"])
def test_a_name_that_no_line_could_say_is_refused(name):
    with pytest.raises(InputError, match="no line could say it"):
        Encounter.create({"rules": "generic", "combatants": [{"name": name}]})
