"""From a written sheet to a combatant that can join."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from ...events import Entrant, Sheet, Status, Weapon
from ...events.text import plain, spellings_of
from .. import limits
from ..errors import did_you_mean, refusal
from ..language.reader import Reader
from ..language.scope import RosterEntry
from ..language.statuses import read_status
from ..rules.fields import ABILITIES
from ..rules.gear import UNARMED
from ..rules.records import to_data
from ..rules.ruleset import Ruleset
from .attachments import Attachments
from .convert import converter_for
from .forms import SheetForm, TokenForm
from .phrases import read_phrase
from .pictures import TOKEN_PIXELS
from .validation import Faults, invalid


def read_sheet(raw: object, rules: Ruleset, weapons: Mapping[str, Weapon]) -> RosterEntry:
    """A sheet as a scenario has it. Raises ValidationError with all that is wrong."""
    faults = Faults()
    entry = draft_sheet(raw, rules, weapons, faults)
    faults.raise_any()
    return entry


def draft_sheet(
    raw: object,
    rules: Ruleset,
    weapons: Mapping[str, Weapon],
    faults: Faults,
    attachments: Attachments | None = None,
) -> RosterEntry:
    """As much of a sheet as can be read, so that the scenario can go on checking it."""
    form, token, own = converter_for(rules).forms(raw, faults, SheetForm, TokenForm, rules.sheet_fields)
    conditions = []
    for place, text in enumerate(form.conditions, 1):
        with faults.at("conditions", f"[{place}]"):
            conditions.append(read_condition(text, rules))
    sheet = Sheet(
        max_hp=form.max_hp or form.hp,
        defence=form.defence,
        attack=form.attack,
        size=form.size,
        abilities=dict.fromkeys(ABILITIES, 10) | form.abilities,
        modifiers=form.modifiers,
        skills=form.skills,
        traits=to_data(own)
        | {"resistant": form.resistant, "vulnerable": form.vulnerable, "immune": form.immune},
    )
    entrant = Entrant(
        name=form.name,
        side=form.side,
        group=form.name,
        sheet=sheet,
        hp=form.max_hp if form.hp is None else form.hp,
        at=form.at,
        conditions=tuple(conditions),
        secret=form.secret,
        powers=tuple(dict.fromkeys(form.powers)),
        counters={**form.counters},
    )
    if attachments:
        with faults.at("image"):
            entrant = replace(entrant, image=attachments.picture(token.image, TOKEN_PIXELS))
    with faults.at("hp"):
        require_sound_health(entrant.hp, sheet.max_hp)
    with faults.at():
        entrant = armed(entrant, form.weapons, form.holding, form.ammo, rules, weapons)
    return RosterEntry(entrant, form.count)


def require_sound_health(hp: int | None, full: int | None) -> None:
    if hp is None or full is None:
        return
    if full < 1:
        raise invalid("no-health", hp=hp)
    if hp > full:
        raise invalid("health", hp=hp, full=full)


def armed(
    entrant: Entrant,
    carried: Sequence[str],
    holding: Sequence[str] | None,
    ammo: Mapping[str, int],
    rules: Ruleset,
    known: Mapping[str, Weapon],
) -> Entrant:
    """With these weapons: the first in hand and all loaded, unless `holding` and `ammo` say otherwise."""
    faults = Faults()
    if len(carried) > limits.WEAPONS_CARRIED:
        raise refusal("too-many-weapons", limit=limits.WEAPONS_CARRIED)
    ids = {}
    for field, names in (("weapons", carried), ("holding", holding or ()), ("ammo", ammo)):
        for name in dict.fromkeys(names):
            with faults.at(field):
                ids[name] = UNARMED if name == UNARMED else _weapon_id(name, rules, known)
    faults.raise_any()

    own = [ids[name] for name in carried if name != UNARMED]
    held = own[:1] if holding is None else [ids[name] for name in holding if name != UNARMED]
    own += (Counter(held) - Counter(own)).elements()  # what is held is carried
    with faults.at("holding"):
        require_hands_for(held, known)
    full = {name: rounds * own.count(name) for name in own if (rounds := known[name].ammo)}
    for name, rounds in ammo.items():
        with faults.at("ammo", name):
            if ids[name] not in full:
                raise invalid("no-ammo")
            if rounds > full[ids[name]]:
                raise invalid("ammo", most=full[ids[name]])
    faults.raise_any()
    loaded = full | {ids[name]: rounds for name, rounds in ammo.items()}
    return replace(entrant, weapons=tuple(own), holding=tuple(held), ammo=loaded)


def require_hands_for(held: Iterable[str], known: Mapping[str, Weapon]) -> None:
    if sum(known[name].hands for name in held) > 2:
        raise refusal("more-than-two-hands")


def _weapon_id(name: str, rules: Ruleset, known: Mapping[str, Weapon]) -> str:
    if found := name if name in known else next((its for its in known if plain(its) == plain(name)), None):
        return found
    guess = did_you_mean(name, spellings_of(rules.text, "weapon", known))
    raise refusal("unknown-weapon", word=name, guess=guess)


def read_condition(text: str, rules: Ruleset) -> Status:
    """As `apply` takes it, but without a duration."""

    def read(reader: Reader) -> Status | None:
        status = read_status(reader)
        return status and replace(status, secret=reader.keyword("secret") is not None)

    return read_phrase(text, rules, read, "apply", "NAME STATUS")
