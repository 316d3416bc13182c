"""A new name for a combatant: for everyone, or for the players alone."""

import re

from msgspec.structs import replace

from ...events import Action, Disguised, Renamed, WeaponDefined
from ...events.text import id_of, plain
from .. import limits
from ..language.reader import Reader
from ..rules import gear
from ..rules.play import Play
from ..rules.ruleset import Contents
from ..rules.slots import Slot
from ..rules.verbs import verb

FOR_PLAYERS = "for-players"

_NAMED_FOR = re.compile(r"(.+?) \((\w+).*\)")  # as a stat block's are: `Bite (Dire Wolf)`


def _new_name(reader: Reader) -> bool:
    if reader.bare(1) and id_of(reader.text, "word", reader.bare(), ["as"]):
        reader.at += 1
    words = []
    while (token := reader.peek()) and not reader.sees("word", [FOR_PLAYERS]):
        words.append(token)
        reader.at += 1
    if not words:
        return reader.want("NEW_NAME")
    name = words[0].text if len(words) == 1 else reader.line[words[0].start : words[-1].end]
    if not 0 < len(name := " ".join(name.split())) <= limits.NAME_LENGTH:
        raise reader.refusal("name-too-long", limit=limits.NAME_LENGTH)
    return reader.set("text", name)


@verb("rename", f"NAME NEW_NAME [{FOR_PLAYERS}]", slots={"NEW_NAME": Slot(_new_name, lambda _, a: a.text)})
def rename(play: Play, action: Action) -> None:
    combatants, target, name = play.state.combatants, action.target, action.text or ""
    known = [
        *((key, key) for key in combatants.group_of),
        *combatants.names.items(),
        *combatants.disguises.items(),
    ]
    if any(key != target and plain(its) == plain(name) for key, its in known):
        play.refuse("name-taken", name=name)
    if FOR_PLAYERS not in action.words:
        play.emit(Renamed(target, name))
    elif target in combatants.secret:
        _rename_weapons(play, target, name)
        play.emit(Disguised(target, name))
    else:
        play.refuse("already-known", name=target)


def _rename_weapons(play: Play, bearer: str, name: str) -> None:
    """Those that are named for their bearer would give it away."""
    own = re.findall(r"\w+", f"{bearer} {play.state.combatants.disguises.get(bearer, '')}")
    carried, holding = play.state.gear.carried[bearer], play.state.gear.holding[bearer]
    renamed = {
        old: f"{found[1]} ({name})"
        for old in carried
        if (found := _NAMED_FOR.fullmatch(old)) and found[2] in own
    }
    for old, new in renamed.items():
        weapon = play.state.gear.weapons[old]
        play.emit(WeaponDefined(replace(weapon, name=new)))
        for _ in range(carried.count(old)):
            gear.gain(play, bearer, replace(gear.give_up(play, bearer, weapon, lands=False), weapon=new))
    gear.hold(play, bearer, tuple(renamed.get(weapon, weapon) for weapon in holding))


CONTENTS: Contents = (rename,)
