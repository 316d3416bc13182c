"""The field of the fight: its settings, who is on it, where they stand and what they carry."""

from .base import Cell, Event, Value
from .parts import Entrant, LooseWeapon, Power, Sheet, Weapon


class OptionSet(Event, frozen=True, tag="option_set"):
    """A setting or house rule holds from here on.

    option: Its id, such as `players` or `table_dice`.
    value: Its whole new value.
    """

    option: str
    value: Value


class DistanceSet(Event, frozen=True, tag="distance_set"):
    """The opening distance between the sides is known.

    length: The distance, in centimetres.
    """

    length: int


class Joined(Event, frozen=True, tag="joined"):
    """A combatant came into the fight.

    entrant: The combatant.
    """

    entrant: Entrant


class Left(Event, frozen=True, tag="left"):
    """A combatant went out of the fight.

    target: The combatant.
    """

    target: str


class Renamed(Event, frozen=True, tag="renamed"):
    """A combatant is shown under another name. Events go on calling it what it joined as.

    target: The combatant.
    name: Its new name.
    """

    target: str
    name: str


class Disguised(Event, frozen=True, tag="disguised"):
    """The players are to know a secret combatant by another name alone, also in their events.

    target: The combatant.
    name: Their name for it.
    """

    target: str
    name: str


class Resized(Event, frozen=True, tag="resized"):
    """In the players' view: a combatant whose sheet they cannot see has another size.

    target: The combatant.
    size: Its size now.
    """

    target: str
    size: str


class PowerDefined(Event, frozen=True, tag="power_defined"):
    """A power has these figures from here on.

    power: The power.
    """

    power: Power


class PowerGained(Event, frozen=True, tag="power_gained"):
    """A combatant was given a power.

    target: The combatant.
    power: Its id.
    """

    target: str
    power: str


class PowerLost(Event, frozen=True, tag="power_lost"):
    """A power was taken off a combatant's sheet.

    target: The combatant.
    power: Its id.
    """

    target: str
    power: str


class Concealed(Event, frozen=True, tag="concealed"):
    """A combatant is kept from the players from here on.

    target: The combatant.
    """

    target: str


class Revealed(Event, frozen=True, tag="revealed"):
    """A secret combatant is known to the players from here on.

    target: The combatant.
    """

    target: str


class SideChanged(Event, frozen=True, tag="side_changed"):
    """A combatant is now on another side.

    target: The combatant.
    side: Its new side.
    """

    target: str
    side: str


class SheetChanged(Event, frozen=True, tag="sheet_changed"):
    """One figure on a sheet changed.

    target: Whose sheet.
    field: The figure's path, such as `abilities.con`.
    value: Its new value.
    sheet: The whole sheet afterwards.
    """

    target: str
    field: str
    value: Value
    sheet: Sheet


class Moved(Event, frozen=True, tag="moved"):
    """A combatant moved, or was moved.

    target: The combatant.
    manner: An id such as `walk`, `charge` or `pushed`. `placed` and `deployed` do not count as moving.
    to: Its cell afterwards; null without a map.
    length: How far it went, in centimetres.
    path: The cells that it entered, in order.
    """

    target: str
    manner: str
    to: Cell | None
    length: int = 0
    path: tuple[Cell, ...] = ()


class WeaponDefined(Event, frozen=True, tag="weapon_defined"):
    """A weapon's figures came into the fight.

    weapon: The weapon.
    """

    weapon: Weapon


class WeaponGained(Event, frozen=True, tag="weapon_gained"):
    """A combatant carries one more copy of a weapon.

    target: The combatant.
    weapon: The weapon's id.
    ground: What no longer lies on the ground, if it was picked up.
    """

    target: str
    weapon: str
    ground: LooseWeapon | None = None


class WeaponLost(Event, frozen=True, tag="weapon_lost"):
    """A combatant carries one copy less of a weapon.

    target: The combatant.
    weapon: The weapon's id.
    ground: What now lies on the ground, unless it was used up or taken.
    """

    target: str
    weapon: str
    ground: LooseWeapon | None = None


class HandsChanged(Event, frozen=True, tag="hands_changed"):
    """A combatant holds something else.

    target: The combatant.
    holding: What is now in its hands, main hand first.
    """

    target: str
    holding: tuple[str, ...]


class AmmoChanged(Event, frozen=True, tag="ammo_changed"):
    """A weapon was fired, loaded or handed over.

    target: Who carries it.
    weapon: The weapon's id.
    ammo: The rounds now loaded, over all its copies; null once it carries none.
    each: The rounds in each copy: those in hand first, main hand first. Empty if they are shared out
        evenly, with any left over in the first.
    """

    target: str
    weapon: str
    ammo: int | None
    each: tuple[int, ...] = ()


class WeaponWorn(Event, frozen=True, tag="weapon_worn"):
    """A weapon is of lower quality than its definition says.

    target: Who carries it.
    weapon: The weapon's id.
    wear: The points of quality that it has lost in all.
    """

    target: str
    weapon: str
    wear: int
