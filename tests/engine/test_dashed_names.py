import pytest

from asalto.engine import Encounter


@pytest.mark.parametrize("name", ["Jean-Luc", "Jean-Luc-Marie", "Ana-María-de-la-O", "giant_cave_rat"])
def test_every_dash_of_a_name_may_be_typed_as_a_space(name):
    fight = Encounter.create({"rules": "cobardes", "combatants": [{"name": name, "hp": 9}]})
    typed = name.replace("-", " ").replace("_", " ")
    fight.do(f"damage {typed} 2")
    assert fight.state.combatants[name].hp == 7
    assert fight.do(f"{typed}: roll d6").events[0].action.actor == name
