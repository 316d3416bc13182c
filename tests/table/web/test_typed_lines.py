"""What the page fills in when a step is opened to be amended."""


def test_a_rerolled_step_has_the_dice_in_force(serve):
    table = serve("cobardes", "attack Jones dice 3", "reroll dice 18 4 4")
    assert table.ask("/_/changeable?step=5", key=True).json["typed"] == "attack Jones dice 18 4 4"


def test_sending_back_a_step_that_was_amended_in_part_changes_nothing(serve):
    table = serve("cobardes", "attack Jones dice 15 3 4", 'amend 3 -2 "smoke"')
    before = table.fight.state
    table.fight.do(f"amend 5 {table.ask('/_/changeable?step=5', key=True).json['typed']}")
    assert (table.fight.state, before.combatants["Jones"].hp) == (before, 13)
