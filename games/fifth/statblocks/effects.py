"""What follows a hit or a failed save: clauses, the provisos on them, further saves, and how they end.

Reading stops at the first clause that is not understood, since whatever comes after may hang on it.
"""

import re

from .clauses import read_clause, read_duration
from .damage import read_damage
from .draft import add_part, add_text
from .phrases import TYPES, Cursor, Table, phrase

_LABEL = phrase(r"(?:failure or success|success|hit or miss):")
_PROVISO = phrase(
    r"if (?:the )?target is (?:an? )?(?:(?P<largest><SIZE>) or smaller ?)?"
    r"(?:non-(?P<non><TYPE>) )?(?:(?P<only><TYPE>)|creature)?"
    r"(?: or a flammable object(?: that isn't being worn or carried)?)?"
    r"(?: (?:that isn't|other than) an? (?P<but>[a-z]{3,12}(?: or (?:an? )?[a-z]{3,12})?))?"
    r"(?: and § moved (?P<charge><N>)\+ feet straight toward it immediately before the hit)?(?=,)"
)
_WEAK = phrase(r"if <TARGET> has (<N>) hit points or fewer(?=,)")
_SUBJECTED = phrase(
    r"<TARGET> (?:is subjected to the following effect|must make the following saving throw)\."
)
SAVE = phrase(r"(?P<ability><ABILITY>) saving throw: DC (?P<dc><N>)")
FAILURE = phrase(r"(?:first )?failure:")
_HALF = phrase(r"success: half damage(?: only)?<END>")
OLD_SAVE = phrase(
    r"(?:<TARGET> )?must (?:then )?(?:succeed on|make) an? DC (?P<dc><N>) (?P<ability><ABILITY>) saving throw"
    r"(?P<magic> against (?:this|the) magic)?(?: against (?:poison|disease))?(?P<or>,? or\b)?"
)
_TAKING = phrase(r"taking|<TARGET> takes|on a (?:failed save|failure), <TARGET> takes")
_OR_HALF = phrase(
    r"(?: on a (?:failed save|failure))?,? or half as much(?: damage)? on a "
    r"(?:successful (?:one|save)|success)<STOP>"
)
_ON_FAILURE = phrase(r"on a (?:failed save|failure)(?=,)")
_ON_SUCCESS = phrase(
    r"on a (?:successful save|success), <TARGET> takes (?:only )?half (?:as much |the )?damage"
    r"(?: and (?:isn't|is not) (?:knocked |pushed or knocked )?(?:<CONDITION>|pushed))?<STOP>"
)
_WHILE = phrase(
    r"(?:until (?:the|this) (?P<noun>grapple|poison) ends|while (?:it is )?"
    r"(?P<state><CONDITION>)(?: in this way)?)(?=,)"
)
_ALSO_WHILE = phrase(
    r"(?:<TARGET> )?(?:has the|is|is also) (?P<kind><CONDITION>)(?: condition)? "
    r"(?:until (?:the|this) (?P<noun>grapple|poison) ends|while (?P<state><CONDITION>) in this way)<END>"
)
_STATE_OF = {"grapple": "grappled", "poison": "poisoned"}
_ENDING = r", ending the (?:effect|condition|poison|paralysis) on itself on a success<STOP>"
_REPEATS = phrase(
    r"(?:(?:<TARGET>|(?:the|a) <CONDITION> (?:target|creature)) )?(?:repeats|can repeat) the sav"
    r"(?:e|ing throw)"
    rf" at the end of each of its turns{_ENDING}"
    rf"|at the end of each of its turns, the target repeats the save{_ENDING}"
)
_A_MINUTE = phrase(r"after 1 minute, it succeeds automatically<STOP>")
_SECOND_SAVE = phrase(
    r"(?:(?P<soon>(?:at which point|when) it repeats the save)|(?:the target )?repeats the save at the end of"
    rf" its next turn if it is still <CONDITION>{_ENDING})\. second failure: the target has the"
    r" (?P<worse><CONDITION>) condition(?:,? instead of the <CONDITION> condition(?:,(?= for))?)?"
)
_LASTS = phrase(r"this effect lasts (?=until|for)")
_END = phrase("<END>")


def save_of(found: re.Match[str]) -> Table:
    return {"saving": found["ability"][:3].lower(), "dc": int(found["dc"])}


class Effects:
    """Reads into `power`, and into `charge` what follows only a charge: that is said of a whole power."""

    def __init__(self, cursor: Cursor, power: Table) -> None:
        self._cursor, self._power = cursor, power
        self.charge: Table = {}
        self._scope = power  # the part whose targets the next clause is for
        self._held: list[Table] = []  # the conditions of the last clause that had any
        self._lasting: Table = {}  # what the sentence has said of how long its clauses last
        self._save: Table | None = None

    def read(self) -> None:
        """To the end of the text."""
        self._read_clauses(self._scope)
        if self._save is not None and self._cursor.take(_HALF):
            self._halve()
        add_text(self._power, self._cursor.rest())

    def read_save(self, save: Table) -> None:
        """From its "Failure:" to the end of the text."""
        self._scope = self._save = save
        if self._cursor.take(FAILURE):
            self.read()
        else:
            add_text(self._power, self._cursor.rest())

    def read_old_save(self, found: re.Match[str], save: Table) -> None:
        """Likewise in the older wording, from after `found`."""
        self._open_old_save(found, save)
        self._read_clauses(None)
        add_text(self._power, self._cursor.rest())

    def _read_clauses(self, plain: Table | None) -> None:
        """`plain` is whom a sentence without a proviso is for. After one with a proviso, that is unclear."""
        cursor = self._cursor
        while not (cursor.is_done or cursor.sees(_LABEL)):
            if cursor.starts_sentence:
                self._lasting = {}
            if cursor.text.endswith(": ", 0, cursor.at):  # "Failure:" is said of all that follows
                plain = self._scope
            if (
                self._read_ending()
                or self._read_late_duration()
                or self._read_linked()
                or self._read_new_save()
            ):
                continue
            is_unclear = cursor.starts_sentence and self._scope is not plain
            if is_unclear or not (self._read_proviso() or self._read_lasting() or self._read_one()):
                whose = plain if is_unclear else self._scope
                add_text(self._power if whose is None else add_part(whose), cursor.rest(_LABEL))

    def _read_one(self) -> bool:
        start = self._cursor.at
        parts = [part | self._lasting if "apply" in part else part for part in read_clause(self._cursor)]
        has_no_end = any("each turn" in part.get("apply", "") for part in parts) and not self._lasting
        if has_no_end or (self._lasting and not all("apply" in part for part in parts)):
            self._cursor.at = start
            return False
        self._scope.setdefault("then", []).extend(parts)
        self._held = [part for part in parts if "apply" in part and "linked" not in part] or self._held
        return bool(parts)

    def _read_proviso(self) -> bool:
        """Only with the clause or the save that it is said of."""
        cursor, outer, start = self._cursor, self._scope, self._cursor.at
        if found := cursor.take(_WEAK):
            gate: Table = {"most_hp": int(found[1])}
        elif (found := cursor.take(_PROVISO)) and not (found["charge"] and outer is not self._power):
            gate = _gate(found)
        else:
            cursor.at = start
            return False
        self._scope = gate
        if not (self._read_new_save() or self._read_one()):
            cursor.at, self._scope = start, outer
            return False
        if found.groupdict().get("charge"):
            self.charge = {"charge": int(found["charge"]), "then": [gate]}
        else:
            outer.setdefault("then", []).append(gate)
        return True

    def _read_new_save(self) -> bool:
        cursor, start = self._cursor, self._cursor.at
        if self._save is not None or (self._held and cursor.starts_sentence):
            return False
        cursor.take(_SUBJECTED)
        if (found := cursor.take(SAVE)) and cursor.take(FAILURE):
            self._scope = self._save = add_part(self._scope, **save_of(found))
            return True
        cursor.at = start
        if found := cursor.take(OLD_SAVE):
            self._open_old_save(found, add_part(self._scope, **save_of(found)))
        return bool(found)

    def _open_old_save(self, found: re.Match[str], save: Table) -> None:
        cursor, start = self._cursor, self._cursor.at
        self._scope = self._save = save
        if found["magic"]:
            self._power["magical"] = True
        if found["or"]:
            return
        if cursor.take(_TAKING) and (damage := read_damage(cursor)) and cursor.take(_OR_HALF):
            save |= damage | {"half": True}
            return
        cursor.at = start
        if not cursor.take(_ON_FAILURE):  # then there is no telling which outcome the rest is for
            add_text(self._power, cursor.rest())

    def _halve(self) -> None:
        """Only the damage that a failure always brings."""
        assert self._save is not None
        first = (self._save.get("then") or [{}])[0]
        if "damage" in first and "then" not in first:
            self._save |= self._save["then"].pop(0) | {"half": True}
        else:
            add_text(self._power, "Success: Half damage.")

    def _read_lasting(self) -> bool:
        """A duration that comes first is for every clause of its sentence."""
        cursor, start = self._cursor, self._cursor.at
        if cursor.starts_sentence and (lasting := read_duration(cursor)) and cursor.take(_END):
            self._lasting = lasting
            if self._read_one():
                return True
        cursor.at = start
        return False

    def _read_late_duration(self) -> bool:
        """One that has a sentence to itself is for all that went before."""
        cursor, start = self._cursor, self._cursor.at
        if self._held and cursor.take(_LASTS) and (lasting := read_duration(cursor)) and cursor.take(_END):
            for part in self._scope.get("then", ()):
                part |= lasting if part.keys() == {"apply"} and part["apply"] != "prone" else {}
            return True
        cursor.at = start
        return False

    def _read_linked(self) -> bool:
        """What lasts as long as the last condition does."""
        cursor, start = self._cursor, self._cursor.at
        found = cursor.sees(_ALSO_WHILE) or cursor.sees(_WHILE)
        state = found and (found["state"] or _STATE_OF[found["noun"].lower()]).lower()
        if not (found and self._held and self._held[-1]["apply"].split()[0] == state):
            return False
        cursor.pass_over(found)
        if found.re is _ALSO_WHILE:
            add_part(self._scope, apply=found["kind"].lower(), linked=True)
            return True
        self._lasting = {"linked": True}
        if self._read_one():
            return True
        cursor.at = start
        return False

    def _read_ending(self) -> bool:
        """A repeated save ends one condition. For two, it would be rolled twice."""
        cursor = self._cursor
        if self._save is not None and cursor.take(_ON_SUCCESS):
            self._halve()
            return True
        if self._save is None or len(self._held) != 1 or self._held[0]["apply"] == "prone":
            return False
        held = self._held[0]
        if cursor.take(_REPEATS):
            held["repeats"] = True
        elif held.get("repeats") and cursor.take(_A_MINUTE):
            held["rounds"] = 10 + ("worsens" in held)
        elif (found := cursor.sees(_SECOND_SAVE)) and held.get("until") == (found["soon"] and "target-ends"):
            cursor.at = found.end()
            held.pop("until", None)
            held["worsens"] = [found["worse"].lower()]
            if rounds := read_duration(cursor).get("rounds"):
                held["rounds"] = rounds + 1  # they start with the second failure
            cursor.take(_END)
        else:
            return False
        return True


def _gate(found: re.Match[str]) -> Table:
    """A sheet does not say who is an elf, so that much is shown."""
    spared = re.findall("[a-z]{3,}", f"{found['non'] or ''} {found['but'] or ''}".lower())
    gate = {
        "largest": (found["largest"] or "").lower(),
        "only": [found["only"].lower()] if found["only"] else [],
        "spares": [kind for kind in spared if kind in TYPES],
        "text": "" if all(kind in TYPES for kind in spared) else f"{found[0]}…",
    }
    return {key: value for key, value in gate.items() if value}
