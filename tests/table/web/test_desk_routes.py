"""The desk's actions and previews come from the rules, record nothing, and tell a seat only what it sees."""

import re
from urllib.parse import quote

import pytest

from support import OPENINGS, cast
from support.serving import seated

WIZARD = {"name": "Mira", "side": "heroes", "hp": 27, "level": 5, "spellcasting": "int", "at": [1, 1]}
WIZARD |= {"slots": [4, 3, 2, 1], "spells": ["fireball", "magic-missile", "misty-step"]}
DRAGON = {"name": "Wyrm", "hp": 90, "legendary": 3, "powers": ["tail"], "weapons": ["club"], "at": [8, 1]}
LAIR = {
    "rules": "5e",
    "players": ["heroes"],
    "map": {"rows": "............\n" * 4},
    "powers": {"tail": {"cost": "legendary", "damage": "1d8"}},
    "combatants": [WIZARD, DRAGON, {"name": "Imp", "hp": 9, "at": [9, 2]}],
}
MIRA_FIRST = "start dice 20 5 1"


@pytest.fixture
def lair(host):
    return host().new_fight("lair", LAIR, MIRA_FIRST)


def combatant(client, name, language="en"):
    return client.ask(f"/_/combatant?name={quote(name)}&lang={language}", key=True).json


def offers(client, name, language="en"):
    groups = combatant(client, name, language)["actions"].values()
    return {offer["label"].lower(): offer for group in groups for offer in group}


def ask(client, route, line, query=""):
    return client.ask(f"/_/{route}?{query}", line.encode(), key=True).json


def finished(client, offer, language):
    """The line that comes of taking the first possible option for each need, if any does."""
    line, query = offer["line"], f"lang={language}&closing={quote(offer.get('closing', ''))}"
    for _ in range(8):
        draft = ask(client, "draft", line, query)
        if draft["preview"].get("whole"):
            return None if draft["preview"].get("reason") else f"{line} {offer.get('closing', '')}"
        words = [
            each["words"]
            for blank in draft["blanks"]
            for each in blank["options"] or [{"words": f"{blank['lead']} 1"}]
            if "reason" not in each
        ]
        line += f" {words[0] if words else 1}"
    return None


@pytest.mark.parametrize(
    ("game", "language"), [("cobardes", "es"), ("encuentros", "en"), ("5e", "es"), ("generic", "en")]
)
def test_what_is_offered_can_be_finished_by_pointing_and_played(host, game, language):
    scenario = LAIR | {"map": None} if game == "5e" else cast(game)
    scenario = {key: value for key, value in scenario.items() if value}
    scenario["combatants"] = [{k: v for k, v in each.items() if k != "at"} for each in scenario["combatants"]]
    fight = host().new_fight("any", scenario, OPENINGS.get(game, MIRA_FIRST) if game != "5e" else MIRA_FIRST)
    before = fight.ask("/state", key=True).json
    name = before["active"] or scenario["combatants"][0]["name"]
    able = [offer for offer in offers(fight, name, language).values() if "reason" not in offer]
    lines = {offer["label"]: finished(fight, offer, language) for offer in able}
    assert fight.ask("/state", key=True).json == before
    assert len(lines) > 2 and [label for label, line in lines.items() if not line] == []
    for line in lines.values():
        played = fight.send(line)
        assert played["status"] != "refused", (line, played["reason"])
        assert fight.send("undo")["status"] == "done"


def test_the_reason_is_the_rules_own_refusal(lair):
    assert offers(lair, "Mira")["stand"]["reason"] == lair.send("Mira: stand")["reason"]
    wyrm = offers(lair, "Wyrm")
    assert wyrm["dodge"]["reason"] == lair.send("Wyrm: dodge")["reason"]
    assert "reason" not in wyrm["tail"] and wyrm["tail"]["note"] == "legendary"
    lair.send("dodge")
    mira = offers(lair, "Mira")
    assert "reason" in mira["fireball"] and "reason" not in mira["misty step"]


def test_a_spell_offers_the_levels_that_there_are_slots_for_and_shows_its_area(lair):
    blanks = {blank["kind"]: blank for blank in ask(lair, "draft", "Mira: cast fireball")["blanks"]}
    assert [each["words"] for each in blanks["choice"]["options"]] == ["level 3", "level 4"]
    assert blanks["cell"]["lead"] == "at"
    draft = ask(lair, "draft", "Mira: cast fireball level 4 at 9,1")
    assert draft["ready"] and draft["preview"]["caught"] == ["Wyrm", "Imp"]
    assert not ask(lair, "draft", "Mira: cast magic missile at Imp")["ready"]  # it may take more targets


def test_a_move_has_a_reach_and_a_way(lair):
    reach = ask(lair, "reach", "Mira: move")
    assert [7, 4] in reach and [8, 4] not in reach and [1, 1] not in reach
    preview = ask(lair, "preview", "Mira: move 3,1")
    assert preview["way"] == [[2, 1], [3, 1]] and preview["facts"][0] == "10 ft"


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("game", ["cobardes", "encuentros", "5e"])
def test_each_field_of_a_sheet_can_be_set_to_what_it_shows(host, game, language):
    fight = host().new_fight("any", LAIR if game == "5e" else cast(game))
    name = next(iter(fight.ask("/state", key=True).json["combatants"]))
    fields = combatant(fight, name, language)["controls"]["fields"]
    for line in (f"{field['line']} {field['value']}" for field in fields if field["value"]):
        assert fight.send(line)["reason"] is None, line
    assert combatant(fight, name, language)["controls"]["fields"] == fields


def test_a_seat_is_answered_the_same_whatever_is_hidden_from_it(host):
    hidden = ["add Lurker hp 9 secret at 3,1", 'apply Mira "cursed" -9 attack secret', "set Wyrm defence 40"]
    hidden += ["apply Imp resistant fire secret", "set Imp dex 30"]
    club = host()
    lines = ["Mira: move", "Mira: move 3,1", "Mira: attack", "Mira: cast fireball at 4,1", "Lurker: dodge"]
    lines += [
        "Mira: cast magic missile",
        "Mira: cast fireball at Imp",
        "Wyrm: cast",
        "set Wyrm",
        "Mira: attack Lur",
    ]

    def answers(name, *secrets):
        seat = seated(club.new_fight(name, LAIR, MIRA_FIRST, *secrets), "Ana", "Mira")
        looks = [combatant(seat, each) for each in ("Mira", "Wyrm", "Imp", "Lurker")]
        return looks + [ask(seat, route, line) for route in ("draft", "preview", "reach") for line in lines]

    assert answers("plain") == answers("haunted", *hidden)


def test_a_seat_is_offered_only_what_it_may_say(lair):
    seat = seated(lair, "Ana", "Mira")
    assert offers(seat, "Wyrm") == {} and combatant(seat, "Mira")["controls"] is None
    for line in ("Mira: cast fireball at 9,1 +5", "Wyrm: dodge", "damage Imp 3", "force Mira: dodge"):
        assert ask(seat, "preview", line)["reason"] == seat.send(line)["reason"]
    assert seat.ask("/_/odds", b"Mira: cast fireball at 9,1", key=True).status == 403
    assert "%" in "".join(ask(lair, "odds", "Mira: cast fireball at 9,1"))


def test_a_counter_is_set_by_the_name_that_is_shown(lair):
    lair.send("fijar Mira contadores.espacios-de-nivel-1 2")
    counters = [each for each in combatant(lair, "Mira")["controls"]["fields"] if "counters." in each["line"]]
    assert [each["value"] for each in counters] == ["2", "3", "2", "1"]


def test_a_readied_action_asks_for_its_trigger(lair):
    blank = ask(lair, "draft", "Mira: ready attack Imp")["blanks"][0]
    assert (blank["kind"], blank["label"], blank["lead"]) == ("text", "when", "when")


def test_sides_keep_their_colours_whichever_is_the_players(host):
    fight = host().new_fight("any", cast("generic", players=[]))

    def coloured(key):
        bookmark = re.search(r'"bookmark":"(\w+)"', fight.ask("/", key=key).text)[1]
        return fight.ask(f"/_/news?bookmark={bookmark}", key=key).json["sides"]

    sides = coloured(key=True)
    for players in (*sides, "none"):
        assert fight.send(f"option players {players}")["status"] == "done"
        assert coloured(key=True) == coloured(key=False) == sides


def test_a_closed_fight_offers_only_sheets(lair):
    lair.send("end")
    mira = combatant(lair, "Mira")
    assert mira["rows"] and (mira["actions"], mira["stroll"], mira["controls"]) == ({}, None, None)


def test_a_seat_is_offered_its_second_attack_and_no_second_reaction(lair):
    for line in ("set Mira attacks 2", "give Mira shortbow", "give Mira shield"):
        assert lair.send(line)["status"] == "done", line
    seat = seated(lair, "Ana", "Mira")
    able = []
    for line in ("attack Wyrm with shortbow", "attack Wyrm with shortbow", "cast shield"):
        assert seat.send(line)["status"] == "done", line
        able.append(
            {"shortbow", "shield"} & {k for k, v in offers(seat, "Mira").items() if "reason" not in v}
        )
    assert able == [{"shortbow", "shield"}, {"shield"}, set()]


def test_a_power_is_offered_only_the_words_and_levels_that_make_a_difference(lair):
    def offered(line):
        blanks = ask(lair, "draft", f"Mira: cast {line}")["blanks"]
        extra = [blank for blank in blanks if blank["kind"] not in ("name", "cell")]
        return {blank["label"]: [each["label"] for each in blank["options"]] for blank in extra}

    assert offered("fireball") == offered("fireball at 9,1") == {"level": ["3", "4"]}
    assert lair.send("set Mira slots 4, 3, 2")["reason"] is None
    assert offered("fireball") == offered("fireball at 9,1") == {}
    assert "concentration" in offered("misty step at 3,1")["options"]


def test_a_move_says_what_it_costs_where_that_is_not_its_length(lair):
    assert "costs" not in str(ask(lair, "preview", "Mira: move 3,1")["facts"])
    lair.send("apply Mira prone")
    assert ask(lair, "preview", "Mira: move 3,1")["facts"][:2] == ["10 ft", "costs 20 ft"]


def test_the_attacks_that_are_left_of_an_action_are_part_of_the_turn(lair):
    def left_after(line):
        step = lair.send(line)["step"]
        return lair.ask(f"/_/scene?step={step}", key=True).json["budget"][0]

    for line in ("set Mira attacks 3", "place Mira 7,1"):
        lair.send(line)
    assert [left_after("attack Wyrm") for _ in range(3)] == [
        "2 more attacks",
        "1 more attack",
        "bonus action",
    ]


def test_a_reply_has_no_seal_to_rival_the_players_in_the_log(lair):
    replies = [lair.ask("/_/lines", {"line": "next"}, key=True).json for _ in range(3)]
    (entry,) = lair.ask(f"/_/entries?steps={replies[-1]['step']}", key=True).json
    assert entry["seal"] in str(entry["rows"]) and "Seal" not in str(replies)


def test_weapons_and_options_are_told_as_they_are_spoken(lair):
    def told(line):
        return lair.ask("/_/lines?lang=es", {"line": line}, key=True).json["rows"][1:]

    assert "Opción dados de mesa: Imp." in str(told("option table_dice Imp"))
    for line in ("give Mira shortbow", "weapon tail-club damage 1d4", "give Mira tail-club"):
        assert lair.send(line)["status"] == "done", line
    assert {"arco corto", "tail-club"} <= offers(lair, "Mira", "es").keys()  # the table's own is left alone
    assert "ataque (arco corto)" in str(told("attack Wyrm with shortbow"))
