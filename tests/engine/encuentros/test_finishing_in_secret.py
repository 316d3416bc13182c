from asalto.table.testing import check_properties
from support import started


def test_the_players_do_not_learn_what_health_the_victim_had():
    fight = started("encuentros", "damage Orco 3", "apply Orco helpless")
    shown = fight.send("force Ana: finish Orco", view="players")["state"]["combatants"]["Orco"]
    assert (shown["hp"], shown["damage_taken"], "dead" in shown["conditions"]) == (None, 3, True)
    check_properties(fight)
