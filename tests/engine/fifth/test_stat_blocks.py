"""A stat block plays as printed, and what is not understood is shown and counted, never guessed."""

import csv
import json
import random

import pytest

from asalto.engine import registry
from asalto.engine.content.creatures import creatures_of
from asalto.engine.rosters import load_roster, read_pasted
from asalto.events import AsaltoError
from support import asalto

RULES = registry.load("5e")
HEAD = """Bog Wyrm
Large Dragon, Unaligned
AC 14\t\tInitiative +5 (15)
HP 60 (8d10 + 16)
Speed 20 ft., Swim 40 ft.
MOD SAVE   MOD SAVE   MOD SAVE
Str 18 +4 +4   Dex 8 −1 +2   Con 14 +2 +2
Int 6 −2 −2   Wis 12 +1 +1   Cha 7 −2 −2
Skills Stealth +5
Immunities Acid; Poisoned,
Prone
CR 5 (XP 1,800; PB +3)
"""
NEW = f"""{HEAD}Traits
Reek. Frogs fall silent for a mile around the wyrm.
Actions
Multiattack. The wyrm makes two Snap attacks. It can re-
place one attack with a use of Mire Breath.
Snap. Melee Attack Roll: +7, reach 10 ft. Hit: 11 (2d6
+ 4) Piercing damage plus 2 (1d4) Acid damage. If the
target is a Medium or smaller creature, it has the Grappled
condition (escape DC 13).
Mire Breath (Recharge 5–6). Dexterity Saving Throw: DC
12, each creature in a 20-foot Cone. Failure: 7 (2d6) Acid
damage. Success: Half damage.
Spellcasting. The wyrm casts one of the following spells,
using Wisdom as the spellcasting ability (spell save DC 11):
1/Day Each: Burning Hands (level 2 version), Summon Leeches
Legendary Actions
Legendary Action Uses: 2.
Lunge. The wyrm makes one Snap attack.
"""
STING = (
    "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage,"
    " and the target must succeed on a DC 12 Constitution saving throw or be poisoned for 1 minute."
)
MUNDANE = "cold; bludgeoning, piercing, and slashing from nonmagical attacks"
OLD = f"""> ## Fen Moth
> *Small fey, neutral*
> - **Armor Class** 13 (fur)
> - **Hit Points** 22 (5d6 + 5)
> - **Speed** 10 ft., fly 40 ft.
> |STR|DEX|CON|INT|WIS|CHA|
> |:-:|:-:|:-:|:-:|:-:|:-:|
> |6 (-2)|15 (+2)|12 (+1)|10 (+0)|14 (+2)|9 (-1)|
> - **Saving Throws** Dex +4
> - **Damage Resistances** {MUNDANE}
>
> ***Spellcasting.*** The moth is a 3rd-level spellcaster.
> Its spellcasting ability is Wisdom (spell save DC 12).
> - 1st level (2 slots): *bless*, *cure wounds*
> ### Actions
> ***Multiattack.*** The moth makes two attacks with its sting.
> ***Sting.*** {STING}
"""


def pasted(text):
    pool, notes = read_pasted(text, RULES)
    return pool, " ".join(note.say("en") for note in [*notes, *pool.entries[0].notes])


def play(tmp_path, text, name, *lines, file="foes.txt"):
    (tmp_path / file).write_text(text, encoding="utf-8")
    opening = [f"add {name}", "add Ana side pcs hp 50", "start dice 20 1"]
    arguments = ("play", tmp_path / "a.asalto", "--rules", "5e", "--roster", tmp_path / file)
    ran = asalto(*arguments, stdin="\n".join([*opening, *lines]))
    return " ".join(f"{ran.out} {ran.err}".split())


def test_the_header_gives_every_figure():
    sheet = pasted(NEW)[0].entries[0].entrant.sheet
    assert (sheet.max_hp, sheet.defence, sheet.size, sheet.abilities["dex"]) == (60, 14, "large", 8)
    wanted = {"type": "dragon", "initiative": 5, "proficiency": 3, "legendary": 2, "saves": {"dex": 2}}
    assert sheet.traits.items() >= (wanted | {"immune": ("acid", "poisoned", "prone"), "swim": 1200}).items()


def test_the_scores_may_be_a_table_in_html():
    cells = "".join(f"<td>{word}</td>\n" for word in HEAD[HEAD.index("MOD") : HEAD.index("Skills")].split())
    text = f"{HEAD[: HEAD.index('MOD')]}<table>\n{cells}</table>\n{NEW[NEW.index('Skills') :]}"
    assert pasted(text)[0].entries[0].entrant == pasted(NEW)[0].entries[0].entrant


def test_a_block_copied_from_a_pdf_plays(tmp_path):
    lines = ("attack Ana dice 10 1 2 3", "use mire breath at Ana dice 20 3 3", "next", "Wyrm: use lunge")
    told = play(tmp_path, NEW, "Bog Wyrm", *lines)
    for expected in ("Ana takes 10 damage", "grappled 13", "Ana takes 3 acid", "legendary 1 of 2"):
        assert expected in told
    assert "In part: Spellcasting." in told
    assert "Frogs fall silent for a mile around the wyrm." in told


def test_the_older_wording_plays_from_markdown(tmp_path):
    lines = ("attack Ana dice 10 4 2", "attack Ana dice 1", "damage Moth 4 cold", "sheet Moth")
    told = play(tmp_path, OLD, "Fen Moth", *lines, file="foes.md")
    for expected in ("Ana takes 6 piercing", "against 12", "poisoned", "misses", "20/22", "slots 2/2"):
        assert expected in told


@pytest.mark.parametrize("joint", [": ", "—", " - ", "--"])
def test_a_multiattack_may_give_its_total_and_then_its_attacks(joint):
    text = OLD.replace(
        "two attacks with its sting", f"three attacks{joint}one with its jab and two with its sting"
    )
    sheet = pasted(f"{text}> ***Jab.*** {STING}")[0].entries[0].entrant.sheet
    assert sheet.traits["multiattack"] == ("1 Jab + 2 Sting",)


def test_a_text_may_hold_many_blocks():
    assert [entry.entrant.name for entry in pasted(f"Foes\n\n{NEW}\n{OLD}")[0].entries] == [
        "Bog Wyrm",
        "Fen Moth",
    ]


def test_a_column_stands_over_the_block_in_a_cell(tmp_path):
    with (tmp_path / "foes.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["name", "hp", "dex save", "notes"], ["Old Wyrm", 99, 6, NEW]])
    (sheet,) = load_roster(tmp_path / "foes.csv", RULES).sheets
    assert (sheet["hp"], sheet["defence"], sheet["saves"]) == (99, 14, {"dex": 6})
    assert sheet["weapons"] == ["Snap@Old Wyrm"]


def test_a_spreadsheet_may_have_a_column_for_each_section(tmp_path):
    parry = "Fend. The moth adds 2 to its AC against one melee attack that would hit it."
    (tmp_path / "foes.tsv").write_text(f"Name\tHP\tActions\tReactions\nMoth\t9\tJab. {STING}\t{parry}\n")
    roster = load_roster(tmp_path / "foes.tsv", RULES)
    assert (roster.sheets[0]["powers"], roster.is_exact) == (["Jab@Moth", "Fend@Moth"], True)


def test_a_tracker_s_sections_are_a_block(tmp_path):
    usage = {"type": "recharge on roll", "dice": "1d6", "min_value": 5}
    moth = {
        "index": "moth",
        "name": "Moth",
        "armor_class": 13,
        "hit_points": 9,
        "damage_resistances": MUNDANE,
    }
    moth |= {
        "condition_immunities": [{"name": "Prone"}],
        "actions": [{"name": "Jab", "desc": STING, "usage": usage}],
    }
    (tmp_path / "moth.json").write_text(json.dumps(moth))
    roster = load_roster(tmp_path / "moth.json", RULES)
    (sheet,) = roster.sheets
    assert (sheet["resistant"], sheet["features"], sheet["immune"]) == (
        ["cold"],
        ["resists-nonmagical"],
        ["prone"],
    )
    assert (roster.pool.powers["Jab@Moth"].recharge, roster.is_exact) == (5, True)


@pytest.mark.parametrize(
    "rider",
    [
        "If the moon is full, the target has the Stunned condition.",
        "The target has the Stunned condition if it is wet.",
        "The target has the Stunned condition, unless it wears iron.",
        "The wyrm rolls a die. The target has the Stunned condition.",
        "If the target is a Tiny or smaller creature, it dies. It has the Stunned condition.",
    ],
)
def test_a_rider_whose_proviso_is_not_understood_is_only_shown(tmp_path, rider):
    block = f"{HEAD}Actions\nSnap. Melee Attack Roll: +7, reach 5 ft. Hit: 3 Piercing damage. {rider}"
    told = play(tmp_path, block, "Bog Wyrm", "attack Ana dice 10")
    assert ("Ana takes 3" in told, "Stunned condition" in told, "stunned" in told) == (True, True, False)
    assert "In part: Snap." in told


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("11 (2d6", "31 (2d6", "In part: Snap"),
        ("Roll: +7", "Roll: ?", "By hand: Reek, Snap"),
        ("escape DC 13", "escape DC 0", "In part: Snap"),
        ("Dex 8", "D#x", "DEX"),
        ("Stealth +5", "Lurking +5", "Lurking"),
        (NEW[NEW.index(". If the") :], "", "In part: Multiattack, Snap"),
    ],
)
def test_what_is_garbled_or_cut_is_named_and_costs_only_itself(old, new, named):
    pool, notes = pasted(NEW.replace(old, new))
    assert named in notes
    assert pool.entries[0].entrant.sheet.max_hp == 60


def test_no_cut_or_slip_is_a_crash():
    dice = random.Random(1)
    for text in (NEW, OLD):
        for at in range(text.index("Speed"), len(text), 23):
            pasted(text[:at])
            pasted(text[:at] + dice.choice('0(.:\n@|+"') + text[at + 1 :])


def test_a_text_without_a_block_is_refused():
    with pytest.raises(AsaltoError, match="No stat block"):
        read_pasted("Dear diary", RULES)


def test_the_roster_counts_and_lists_how_actions_play(tmp_path):
    (tmp_path / "foes.txt").write_text(NEW, encoding="utf-8")
    ran = asalto("roster", tmp_path / "foes.txt", "--rules", "5e", "--actions", "--strict")
    assert "Actions: 4 play in full, 1 in part and 0 by hand." in ran.out
    assert ("In full: Multiattack, Snap, Mire Breath, Lunge." in ran.out, ran.status) == (True, 1)


@pytest.mark.parametrize("name", creatures_of(RULES))
def test_a_shipped_creature_has_all_its_words_in_both_languages(name):
    pool, sections = creatures_of(RULES)[name], RULES.text.sections
    assert name in sections["creature"]
    for section, ids in (("weapon", pool.weapons), ("power", pool.powers)):
        assert {each.partition("@")[0] for each in ids} <= sections[section].keys()
    assert {power.text for power in pool.powers.values()} - {None, ""} <= sections["note"].keys()


def test_a_roster_s_entry_wins_over_a_shipped_creature(tmp_path):
    told = play(
        tmp_path, NEW.replace("Bog Wyrm", "Bandit"), "Bandit", "sheet Bandit", "add Guardia x2 dice 1 1"
    )
    assert ("60/60" in told, "Guardia 2" in told) == (True, True)
