"""Whatever the lobby and the set-up panel offer, each game takes."""

import pytest

from asalto.engine import registry

each_game = pytest.mark.parametrize("game", registry.names())
each_language = pytest.mark.parametrize("language", ["en", "es"])


def refusals(fight, lines):
    return {line: reply["reason"] for line in lines if (reply := fight.send(line))["status"] == "refused"}


@each_game
@each_language
def test_the_forms_weapons_fields_and_creatures_can_be_added(host, game, language):
    fight = host().new_fight("den", {"rules": game})
    form = fight.ask(f"/_/setup/form?lang={language}", key=True).json["form"]
    add, with_ = form["words"]["add"], form["words"]["with"]
    lines = [f'{add} "A" {with_} {typed}' for _, typed in form["weapons"]]
    for field in form["fields"]:
        values = ["3"] if field["is_number"] else field["choices"]
        values += [field["example"]] if field["example"] else []
        items = [typed for _, typed in field["items"]]
        held = form["weapons"] == field["items"]  # only what is carried can be in hand
        lines += [f'{add} "C" {with_} {typed} {field["word"]} {typed}' for typed in items if held]
        values += [] if held else [", ".join(items[at : at + 12]) for at in range(0, len(items), 12)]
        lines += [f'{add} "B" {field["word"]} {value}' for value in values]
    assert refusals(fight, lines) == {}
    for sheet in fight.ask(f"/_/rosters/own?lang={language}", key=True).json["sheets"]:
        assert (
            fight.send(f"{add} {sheet['typed']}")["state"]["combatants"][sheet["name"]]["hp"] == sheet["hp"]
        )


@each_game
@each_language
def test_each_switch_flips_itself_and_back(host, game, language):
    fight = host().new_fight("den", {"rules": game}, 'add Ana side "O\'Hara, none"', "add Orc")

    def switches():
        lists = fight.ask(f"/_/setup/switches?lang={language}", key=True).json
        return {switch["id"]: switch for each in lists.values() for switch in each}

    for name, first in switches().items():
        for is_on in (not first["is_on"], first["is_on"]):
            assert refusals(fight, [switches()[name]["line"]]) == {}
            assert switches()[name]["is_on"] == is_on, name


def test_an_example_is_a_demos_set_up_under_the_new_name(host):
    club = host()
    assert club.ask("/fights", {"name": "trial", "example": "cobardes"}, key=True).status == 201
    state = club.at("trial").ask("/state", key=True).json
    assert (state["title"], state["round"], "Paco" in state["combatants"]) == ("trial", None, True)
    assert club.ask("/fights", {"name": "other", "example": "generic"}, key=True).status == 422


@each_game
def test_large_creatures_take_several_cells_in_any_fight_that_the_lobby_makes(host, game):
    club = host()
    club.ask("/fights", {"name": "new", "game": game}, key=True)
    lines = ["map 9x9", "add Bear size large at 2,2", "add Cub at 3,3"]
    assert [club.at("new").send(line)["code"] for line in lines] == [None, None, "cell-taken"]


def test_the_form_offers_each_list_its_own_powers_and_the_commonest_fields_first(host):
    form = host().new_fight("den", {"rules": "5e"}).ask("/_/setup/form", key=True).json["form"]
    first = [field["word"] for field in form["fields"] if field["group"] != "more"]
    assert first[6:] == ["level", "attacks", "spellcasting", "slots", "spells", "features"]
    items = {field["word"]: {name.lower() for name, _ in field["items"]} for field in form["fields"]}
    assert [{"fireball", "rage"} & items[word] for word in ("spells", "features")] == [{"fireball"}, {"rage"}]


@pytest.mark.parametrize("slots", ["4 3 2", "4,3,2", "4/3/2", "4, 3 2"])
def test_a_list_of_numbers_is_written_in_any_usual_way(host, slots):
    fight = host().new_fight("den", {"rules": "5e"})
    mira = fight.send(f"add Mira slots {slots} hp 9")["state"]["combatants"]["Mira"]
    assert (mira["hp"], [mira["counters"][f"slot-{level}"] for level in (1, 2, 3)]) == (9, [4, 3, 2])


@each_game
@pytest.mark.parametrize("bad", ["defence 12 7", "defence high", "size vast", "with spork", "max_hp 3"])
def test_a_refused_newcomer_is_laid_to_its_field_and_to_no_other_verb(host, game, bad):
    fight = host().new_fight("den", {"rules": game}, "add Bruna")
    parts = ['add "Mira"', 'side "Heroes"', "hp 28", bad, "attack 2"]
    reason = fight.send(" ".join(parts))["reason"]
    assert "apply" not in reason
    assert "“side”" not in reason
    assert fight.ask("/_/setup/fault", {"parts": parts}, key=True).json["place"] == 3
    assert fight.ask("/_/setup/fault", {"parts": parts[:3]}, key=True).json is None


@each_game
def test_where_no_side_is_the_players_every_survivor_goes_on_to_the_next_fight(host, game):
    club = host()
    weapon = club.new_fight("den", {"rules": game}).ask("/_/setup/form", key=True).json["form"]["weapons"][0]
    lines = [f"add Ana side Heroes hp 9 with {weapon[1]}", "add Rat x3 hp 5", "remove Rat 1", "damage Ana 2"]
    assert refusals(club.at("den"), lines) == {}
    assert club.ask("/fights", {"name": "next", "after": "den"}, key=True).status == 201
    before, after = (club.at(name).send("state")["state"]["combatants"] for name in ("den", "next"))
    assert (list(after), after["Ana"]) == (["Ana", "Rat 2", "Rat 3"], before["Ana"] | {"damage_taken": 0})
    assert club.ask("/fights", {"name": "other", "after": "absent"}, key=True).status == 404
