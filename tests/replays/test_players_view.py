"""What the players see, and what they do not."""

import json
import re

import pytest

from asalto import events
from asalto.engine import Encounter
from asalto.engine.views.allowed import ALLOWED
from asalto.events.codec import EVENT_TYPES
from support import GAMES, asalto, cast, started
from support.views import seen_state, stream_of

PLAYERS = {"cobardes": ["mexico"], "encuentros": ["heroes"], "5e": ["heroes"], "generic": ["heroes"]}
MAP = {"map": {"size": [12, 8]}}


def fight_of(*lines, game="cobardes", **changes):
    return started(game, *lines, players=PLAYERS[game], **changes)


def shown_by(fight, *lines):
    before = len(stream_of(fight))
    for line in lines:
        fight.do(line)
    return stream_of(fight)[before:]


def of_type(stream, kind):
    return [event for event in stream if event["type"] == kind]


LURKER = "add Lurker side wolves hp 3737 defence 4141 secret"
AFTER_PACO = f"{LURKER} dice 19"


def test_only_what_is_decided_on_is_shown():
    """A new type of event has to be put on one side or the other. Until then it is withheld."""
    rebuilt_elsewhere = {
        events.Declared,
        events.Answered,
        events.Revised,
        events.OrderSet,
        events.Disputed,
        events.Settled,
        events.KeysShown,
        events.Resized,
    }
    withheld = {events.Reminded, events.Upgraded, events.Disguised}
    assert set(EVENT_TYPES.values()) - set(ALLOWED) - rebuilt_elsewhere == withheld


def test_an_event_without_an_entry_is_withheld(monkeypatch):
    monkeypatch.delitem(ALLOWED, events.Damaged)
    assert [event["type"] for event in shown_by(fight_of(), "damage Paco 3")] == ["declared"]


def test_when_the_turn_passes_to_a_secret_combatant_the_view_neither_changes_nor_goes_blank():
    fight = fight_of(AFTER_PACO)
    before = seen_state(fight)
    assert shown_by(fight, "next", "use sniffs the air") == []
    assert (fight.state.active, seen_state(fight)) == ("Lurker", before)
    assert before["active"] == "Paco"
    assert shown_by(fight, "next") == shown_by(fight_of(), "next")


def test_what_the_players_may_see_is_not_kept_waiting_by_a_secret_turn():
    fight = fight_of(AFTER_PACO, "next", "damage Lupe 4")
    assert (seen_state(fight)["combatants"]["Lupe"]["hp"], seen_state(fight)["active"]) == (11, "Paco")
    fight.do("next")
    assert seen_state(fight)["active"] == "Jones"


def test_the_view_goes_on_when_only_a_secret_combatant_can_act():
    fight = fight_of(AFTER_PACO, "apply Paco, Jones, Lupe, Smith surrendered", "next", "next", "next")
    assert seen_state(fight)["round"] == fight.state.round == 3


@pytest.mark.parametrize("game", GAMES)
def test_a_secret_combatant_that_is_hurt_and_has_that_undone_is_in_no_output(game, tmp_path):
    path = tmp_path / "fight.asalto"
    with fight_of(game=game, path=path) as fight:
        assert shown_by(fight, LURKER, "damage Lurker 1d4+2929", "undo", "redo", "undo") == []
    outputs = [("state",), ("state", "--json"), ("replay", "--as-played"), ("explain", 2)]
    outputs += [("export", "--format", form) for form in ("jsonl", "cloudevents", "csv", "markdown")]
    for command, *arguments in outputs:
        ran = asalto(command, path, *arguments, "--view", "players")
        assert (ran.status, ran.err) == (0, "")
        assert not re.search(r"Lurker|wolves|\b(3737|4141|2929)\b", ran.out)


@pytest.mark.parametrize(
    "line",
    [
        "note secret: the bridge is mined",
        'apply Paco "cursed" -2 attack secret',
        "apply Jones shaken for 2 rounds secret",
        "set Jones defence 19",
        "set Jones hp 7",
        "give Jones musket",
        "heal Lurker 2d6",
        "Lurker: check will dc 12",
        "option table_dice wolves",
        "option players mexico, wolves",
        "achieve wolves",
        "remove Lurker",
    ],
)
def test_a_line_about_a_secret_shows_nothing_of_it(line):
    shown = shown_by(fight_of(LURKER), line)
    assert "wolves" not in json.dumps(shown)
    assert shown == [] or line.startswith("option players")


def test_clearing_a_secret_label_shows_nothing():
    assert shown_by(fight_of('apply Paco "cursed" secret'), 'clear Paco "cursed"') == []


def test_a_line_about_several_shows_as_one_about_those_who_are_known():
    with_secret = shown_by(fight_of(LURKER), "damage Paco, Lurker, Jones 3 # the lurker too")
    assert with_secret == shown_by(fight_of(), "damage Paco, Jones 3")


def test_another_side_shows_its_wounds_and_none_of_its_sheet():
    fight = fight_of("attack Smith dice 15 3 4", "apply Smith temp-hp 77", 'apply Smith "brave" +55 attack')
    smith = seen_state(fight)["combatants"]["Smith"]
    assert (smith["damage_taken"], smith["holding"]) == (5, ["revolver"])
    assert smith["conditions"] == ["brave", "temp-hp"]
    assert [effect["value"] for effect in smith["effects"]] == [0, 0]
    assert [smith[field] for field in ("hp", "max_hp", "abilities", "initiative")] == [None] * 4
    assert (smith["weapons"], smith["ammo"]) == ([], {})
    (damaged,) = of_type(stream_of(fight), "damaged")
    assert (damaged["amount"], damaged["hp"], "changes" in damaged) == (5, None, False)


def test_a_players_roll_shows_its_modifiers_but_not_the_defence():
    attack, damage = of_type(shown_by(fight_of(), "attack Jones dice 15 3 4"), "rolled")
    assert (attack["total"], attack["against"], "against_parts" in attack) == (20, None, False)
    assert [modifier["value"] for modifier in attack["modifiers"]] == [3, 2]
    assert damage["faces"] == [3, 4]


def test_a_difficulty_that_the_line_says_is_shown():
    assert of_type(shown_by(fight_of(), "Paco: check bluff dc 15"), "rolled")[0]["against"] == 15


def test_another_sides_roll_shows_only_its_d20():
    (roll,) = of_type(shown_by(fight_of("next"), 'attack Paco +4 "sly" dice 15 6'), "rolled")
    assert (roll["faces"], roll["modifiers"], roll["total"], roll["against"]) == ([15], [], 15, None)
    assert of_type(shown_by(fight_of("next"), "attack Paco dice =18 =7"), "rolled") == []


def test_a_secret_modifier_is_not_in_the_total():
    fight = fight_of('apply Paco "cursed" -2 attack secret')
    assert shown_by(fight, "attack Jones dice 15 3 4") == shown_by(fight_of(), "attack Jones dice 15 3 4")


def test_being_flanked_by_a_secret_combatant_shows_neither_as_a_condition_nor_in_a_roll():
    lines = ("place Ana 2,2", "place Orco 3,2", "add Lurker side heroes hp 9 secret at 4,2")
    fight = fight_of(*lines, game="encuentros", **MAP)
    assert "flanked" in fight.state.combatants["Orco"].conditions
    roll = of_type(shown_by(fight, "attack Orco dice 15 1"), "rolled")[0]
    assert roll["total"] == 15 + 5
    assert "flanked" not in json.dumps(stream_of(fight))
    fight.do("reveal Lurker")
    assert "flanked" in seen_state(fight)["combatants"]["Orco"]["conditions"]


def test_a_second_die_that_a_secret_gives_is_not_shown():
    fight = fight_of("apply Orco off-guard secret", game="encuentros")
    roll = of_type(shown_by(fight, "attack Orco dice 3 15 1"), "rolled")[0]
    assert (roll["dice"], roll["faces"], "edges" in roll) == ("1d20", [15], False)


def test_reveal_appears_as_a_joining_with_all_that_can_be_seen():
    fight = fight_of(AFTER_PACO, "damage Lurker 6", "apply Lurker prone", 'apply Lurker "wight" secret')
    declared, joined, *_ = shown_by(fight, "reveal Lurker")
    assert (declared["action"]["verb"], joined["entrant"]["name"]) == ("add", "Lurker")
    state = seen_state(fight)
    lurker = state["combatants"]["Lurker"]
    assert (lurker["damage_taken"], lurker["conditions"], lurker["hp"]) == (6, ["prone"], None)
    assert state["order"] == ["Paco", "Lurker", "Jones", "Lupe", "Smith"]


def test_attacking_reveals_within_the_same_step():
    fight = fight_of(AFTER_PACO, "next")
    shown = shown_by(fight, "attack Paco dice 20 1 1")
    assert [event["action"]["verb"] for event in of_type(shown, "declared")] == ["next", "attack"]
    assert of_type(shown, "joined")[0]["step"] == of_type(shown, "damaged")[0]["step"]
    assert seen_state(fight)["active"] == "Lurker"
    fight.undo()
    assert "Lurker" not in seen_state(fight)["combatants"]


def test_concealing_cannot_be_told_from_leaving():
    lines = ["apply Paco shaken until start of Smith"]
    assert shown_by(fight_of(*lines), "conceal Smith") == shown_by(fight_of(*lines), "remove Smith")


def test_an_effect_that_lasts_until_a_secret_turn_does_not_say_so():
    fight = fight_of(LURKER, "apply Paco shaken until start of Lurker")
    assert "Lurker" not in json.dumps(stream_of(fight))
    assert seen_state(fight)["combatants"]["Paco"]["conditions"] == ["shaken"]


def test_a_surprise_round_of_a_secret_side_does_not_take_place():
    def played(*lines):
        fight = Encounter.create(cast("cobardes", players=["mexico"]), seed="x")
        for line in lines:
            fight.do(line)
        return stream_of(fight)

    assert played(LURKER, "start surprise wolves dice 20 15 10 5 1", "next") == played(
        "start dice 20 15 10 5"
    )


def test_the_hidden_are_nowhere_until_they_are_found():
    fight = fight_of("place Trasgo 9,7", "apply Trasgo hidden", game="encuentros", **MAP)
    assert seen_state(fight)["combatants"]["Trasgo"]["at"] is None
    assert "11" not in json.dumps([e.get("action") for e in shown_by(fight, "force Trasgo: move 11,7")])
    assert shown_by(fight, "place Trasgo 10,6") == []
    assert "[11, 7]" not in json.dumps(stream_of(fight))
    fight.do("clear Trasgo hidden")
    assert seen_state(fight)["combatants"]["Trasgo"]["at"] == [10, 6]


@pytest.mark.parametrize("place", [{"at": [9, 7]}, {}])
def test_one_who_arrives_hidden_is_never_placed(place):
    scenario = cast("encuentros", players=["heroes"], **MAP)
    scenario["combatants"][3] |= {"conditions": ["hidden"], **place}
    stream = stream_of(Encounter.create(scenario))
    assert "at" not in of_type(stream, "joined")[3]["entrant"]
    assert "Trasgo" not in [event["target"] for event in of_type(stream, "moved")]


def test_what_another_side_has_readied_is_not_told():
    fight = fight_of("next", "next", game="encuentros")
    shown = json.dumps(shown_by(fight, "ready attack Ana when she opens the door"))
    assert "ready" in shown
    assert not re.search("attack|door", shown)


def test_each_event_is_judged_as_things_stood_when_it_happened():
    fight = fight_of("damage Jones 3")
    before = stream_of(fight)
    fight.do("option players mexico, army")
    assert stream_of(fight)[: len(before)] == before
    assert seen_state(fight)["combatants"]["Jones"]["hp"] == 17
    fight.do("set Jones side bandits")
    assert of_type(shown_by(fight, "damage Jones 2"), "damaged")[0]["hp"] is None
    assert seen_state(fight)["combatants"]["Jones"]["max_hp"] is None


def test_a_question_to_a_secret_combatant_is_not_seen_to_wait():
    fight = fight_of("option table_dice wolves", LURKER)
    assert fight.state.question.to == "Lurker"
    assert seen_state(fight)["question"] is None
    fight.do("12")
    assert stream_of(fight) == stream_of(fight_of())


def test_a_revision_has_the_views_own_numbers():
    fight = fight_of("note secret: one", "note secret: two", "damage Paco 5")
    (revised,) = shown_by(fight, "undo")
    assert (revised["step"], revised["retracts"], revised["head"], revised["text"]) == (4, [3], 2, "")
    assert shown_by(fight, "undo", "redo") == []
    assert shown_by(fight, "redo")[0]["restores"] == [3]


def test_a_correction_that_changes_nothing_visible_shows_nothing():
    fight = fight_of("note secret: one", "attack Jones", "next", "attack Paco")
    assert shown_by(fight, "strike 3", f"insert 4 {LURKER} dice 1", "undo 2") == []


def test_a_correction_shows_from_the_first_step_that_it_changes():
    fight = fight_of("note secret: one", "note two", "attack Jones dice 9 3 4")
    revised, again, *_ = shown_by(fight, 'amend 3 apply Paco "cursed" -5 attack secret')
    assert (revised["kind"], revised["target"], revised["retracts"], again["replaces"]) == (
        "amend",
        4,
        [4],
        4,
    )
    assert seen_state(fight)["combatants"]["Jones"]["damage_taken"] == 0


def test_a_secret_turn_is_not_among_what_a_correction_dropped():
    revised = shown_by(fight_of(AFTER_PACO, "next", "next"), "strike 2")[0]
    assert revised == shown_by(fight_of("next"), "strike 2")[0]


def test_the_seed_is_shown_once_it_is_revealed():
    fight = fight_of()
    assert of_type(stream_of(fight), "seed_revealed") == []
    shown = shown_by(fight, "end", "undo", "note again")
    assert [event["type"] for event in shown if event["type"].startswith("seed")] == [
        "seed_revealed",
        "seed_committed",
    ]


def test_state_at_takes_the_views_numbers(tmp_path):
    path = tmp_path / "fight.asalto"
    fight_of("note secret: one", "damage Paco 5", "damage Paco 1", path=path).close()
    state = json.loads(asalto("state", path, "--view", "players", "--at", 3, "--json").out)
    assert state["combatants"]["Paco"]["hp"] == 15
    assert "1 to 4" in asalto("state", path, "--view", "players", "--at", 5).err


def test_undo_and_redo_at_a_question_change_nothing_of_what_is_shown_next():
    fight = fight_of("option table_dice mexico", "check Paco dex dc 15", "undo", "redo")
    events = fight.send("12", view="players")["events"]
    assert [event["against"] for event in events if event["type"] == "rolled"] == [15]


def test_those_who_become_the_players_are_not_told_as_leaving_and_joining():
    fight = started("cobardes")
    reply = fight.send("option players mexico", view="players")
    assert reply["state"]["combatants"]["Paco"]["hp"] == 20
    assert not re.search("leaves|joins", reply["text"])
