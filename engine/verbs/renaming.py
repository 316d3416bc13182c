"""A new name for a combatant: for everyone, or for the players alone."""

from ...events import Action, Disguised, Renamed
from ...events.text import id_of, plain
from .. import limits
from ..language.reader import Reader
from ..rules.play import Play
from ..rules.ruleset import Contents
from ..rules.slots import Slot
from ..rules.verbs import verb

FOR_PLAYERS = "for-players"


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
        play.emit(Disguised(target, name))
    else:
        play.refuse("already-known", name=target)


CONTENTS: Contents = (rename,)
