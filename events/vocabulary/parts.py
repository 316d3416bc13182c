"""The values that events are made of. Every length is in whole centimetres; a foot is 30."""

from __future__ import annotations

from typing import Literal

from .base import Cell, Part, Segment, Value


class Unit(Part, frozen=True):
    """The unit in which a game's players speak of lengths.

    symbol: How it is written, such as `m` or `ft`.
    centimetres: Its length.
    """

    symbol: str
    centimetres: int

    def of(self, centimetres: int) -> int | float:
        """A length in this unit, whole where it can be."""
        whole, rest = divmod(centimetres, self.centimetres)
        return round(centimetres / self.centimetres, 2) if rest else whole


class Gauge(Part, frozen=True):
    """A figure that a game shows for each combatant.

    name: The effect or budget that it reads, and its key in the state.
    reads: `effect` sums the values of effects of that kind; `length` is a budget in the game's unit.
    """

    name: str
    reads: Literal["effect", "length"]


class Board(Part, frozen=True):
    """The map. A cell is 150 cm across, and `[1, 1]` is the top left one.

    grid: The shape of the cells. Even rows of hexes sit half a cell to the right. A line is one endless row.
    rows: A character a cell: `.` open, `#` wall, `~` difficult, `%` so for mounts, `o` drop, `1`-`9` height.
    diagonals: Whether every second diagonal step counts double.
    fall: The dice of damage for falling into a drop.
    """

    grid: Literal["square", "hex", "line"]
    rows: tuple[str, ...]
    diagonals: Literal["alternating", "equal"]
    fall: str


class Door(Part, frozen=True):
    """A door between cells. A closed one is a wall.

    span: From jamb to jamb, as `[x1, y1, x2, y2]` in centimetres from the map's top left corner.
    open: Whether it is open.
    """

    span: Segment
    open: bool = False


class Layout(Part, frozen=True, cache_hash=True):
    """A whole map.

    board: Its cells.
    walls: The walls between them, each as a door's span.
    doors: Its doors.
    image: The SHA-256 of the picture that lies under all its cells.
    """

    board: Board
    walls: tuple[Segment, ...] = ()
    doors: tuple[Door, ...] = ()
    image: str | None = None


class Weapon(Part, frozen=True):
    """A weapon's figures.

    name: Its id.
    kind: One of its game's kinds, such as `melee`.
    damage: Its damage, in dice notation.
    hands: How many hands it takes.
    light: Whether it is a light weapon.
    range: Its range or range increment, if it has one.
    reach: How far it reaches in melee.
    damage_type: The type of its damage.
    bonus: What it adds to attack rolls.
    to_hit: A printed attack bonus that replaces the wielder's whole one.
    ammo: The rounds that it holds, if it counts them.
    traits: The fields that its game adds.
    """

    name: str
    kind: str
    damage: str
    hands: int = 1
    light: bool = False
    range: int | None = None
    reach: int = 150
    damage_type: str | None = None
    bonus: int = 0
    to_hit: int | None = None
    ammo: int | None = None
    traits: dict[str, Value] = {}


class LooseWeapon(Part, frozen=True):
    """A weapon on the ground.

    weapon: Its id.
    at: Its cell, on a map.
    ammo: The rounds left in it.
    wear: The points of quality that it has lost.
    """

    weapon: str
    at: Cell | None = None
    ammo: int | None = None
    wear: int = 0


class Sheet(Part, frozen=True):
    """A combatant's figures.

    max_hp: Its full health, or null if its player keeps count.
    defence: Its whole defence.
    attack: Its base attack bonus.
    size: From `tiny` to `gargantuan`.
    abilities: Its six scores.
    modifiers: Ability modifiers that do not follow from the scores.
    skills: Skill totals that do not follow from an ability.
    traits: The fields that its game adds.
    """

    max_hp: int | None
    defence: int
    attack: int
    size: str
    abilities: dict[str, int]
    modifiers: dict[str, int] = {}
    skills: dict[str, int] = {}
    traits: dict[str, Value] = {}


class Save(Part, frozen=True):
    """A roll to be made against something.

    stat: The ability, skill or save that is rolled.
    dc: The least total that succeeds.
    """

    stat: str
    dc: int


class Rider(Part, frozen=True):
    """One thing that a label does.

    on: `attack`, `defence`, `damage`, `saves` or `checks`, which it changes; or `turn`, for harm each turn.
    amount: A number or dice. A change has its sign.
    edge: What it gives, if it has no amount.
    """

    on: str
    amount: str | None = None
    edge: Literal["advantage", "disadvantage"] | None = None


class Status(Part, frozen=True):
    """A condition or label as the game master names it.

    kind: The condition's id, or the label's text.
    value: Its number, if it takes one.
    details: What else it takes, such as dice, an ability or the rolls that a label changes.
    label: True if `kind` is the table's own text and no rule's id.
    secret: True if it is kept from the players.
    riders: What a label does, unless that is a single plain modifier, which `value` and `details` hold.
    save_ends: The save that ends it, rolled as its bearer's turn ends.
    """

    kind: str
    value: int = 0
    details: tuple[str, ...] = ()
    label: bool = False
    secret: bool = False
    riders: tuple[Rider, ...] = ()
    save_ends: Save | None = None


class Entrant(Part, frozen=True):
    """A combatant as it arrives.

    name: Its name, which no one else at the table has. Other events refer to it by this.
    side: Its side.
    group: Its name without a number.
    number: Its number in that group, or 0.
    sheet: Its figures; null in the players' view of another side.
    hp: Its health, if known.
    at: Its cell, if it was given one.
    weapons: What it carries, with an entry for each copy.
    holding: What is in its hands, main hand first.
    ammo: Rounds loaded, by weapon.
    conditions: The conditions it arrives with. Each is then applied by an event of its own.
    secret: True while it is kept from the players.
    powers: The powers that it has.
    counters: Its counters, at their full values.
    size: Its size, where the players' view holds back the sheet.
    image: The SHA-256 of its token's picture.
    spent: How much of each counter it has spent already.
    """

    name: str
    side: str
    group: str
    number: int = 0
    sheet: Sheet | None = None
    hp: int | None = None
    at: Cell | None = None
    weapons: tuple[str, ...] = ()
    holding: tuple[str, ...] = ()
    ammo: dict[str, int] = {}
    conditions: tuple[Status, ...] = ()
    secret: bool = False
    powers: tuple[str, ...] = ()
    counters: dict[str, int] = {}
    size: str | None = None
    image: str | None = None
    spent: dict[str, int] = {}


class Modifier(Part, frozen=True):
    """One named part of a roll, a defence or an amount of damage.

    source: The id of the rule, field or condition that gives it, or the table's own words.
    value: What it adds.
    step: The declaration that caused it, if an earlier one did.
    detail: The id of what it acts on or comes through, where `source` alone would not say.
    label: True if `source` is the table's own words.
    secret: True if it comes from something kept from the players.
    """

    source: str
    value: int
    step: int | None = None
    detail: str | None = None
    label: bool = False
    secret: bool = False


class Edge(Part, frozen=True):
    """One source of advantage or disadvantage.

    source: The id of the rule or condition that gives it.
    kind: Which of the two it is.
    step: The declaration that caused it, if an earlier one did.
    secret: True if it comes from something kept from the players.
    """

    source: str
    kind: Literal["advantage", "disadvantage"]
    step: int | None = None
    secret: bool = False


class Expiry(Part, frozen=True):
    """When an effect is due to end. It is only data: an `effect_ended` event ends it.

    at: The kind of moment.
    of: Whose turn counts, unless rounds do.
    left: How many of that combatant's turns must still begin, or how many rounds must still end.
    """

    at: Literal["turn_start", "turn_end", "round_end"]
    of: str | None
    left: int


class Power(Part, frozen=True):
    """A talent, a spell or a monster's action.

    name: Its id.
    cost: One of its game's costs; null for an ordinary action.
    range: How far its target or its point may be; null for no limit.
    targets: How many it may name, unless it has an area.
    area: The shape of its area.
    size: That area's radius, length or side.
    to_hit: Its attack bonus, if it is an attack.
    save: What each target rolls against it, if anything.
    damage: Its damage, in dice notation.
    damage_type: The type of that damage.
    half: Whether a miss or a made save takes half.
    heal: Its healing, in dice notation.
    status: The condition or label that it applies.
    expiry: How long that lasts, as in an action.
    push: How far it pushes.
    uses: How often it can be used, which a counter of its name keeps.
    spends: What each use takes from other counters.
    recharge: The least d6 that brings it back as its owner's turn begins.
    then: Further parts, without names, each played on those on whom this one has taken hold.
    text: What it leaves to the game master.
    traits: The fields that its game adds, where they differ from the game's defaults.
    """

    name: str
    cost: str | None = None
    range: int | None = None
    targets: int = 1
    area: Literal["sphere", "cone", "line", "cube", "emanation", "square"] | None = None
    size: int = 0
    to_hit: int | None = None
    save: Save | None = None
    damage: str | None = None
    damage_type: str | None = None
    half: bool = False
    heal: str | None = None
    status: Status | None = None
    expiry: Expiry | None = None
    push: int = 0
    uses: int | None = None
    spends: dict[str, int] = {}
    recharge: int | None = None
    then: tuple[Power, ...] = ()
    text: str | None = None
    traits: dict[str, Value] = {}


class Action(Part, frozen=True):
    """A line in its resolved form, with whole names and ids. Each verb uses the fields it needs.

    verb: The verb's English id.
    actor: Who does it; null for the game master's own lines.
    targets: The combatants that it names, in order.
    words: The keywords chosen, such as `quick`.
    weapon: The weapon that it names.
    swap: What is in hand afterwards.
    cell: The cell that it names.
    length: The length that it names.
    range: The distance to the target where there is no map.
    number: The number that it names, such as a difficulty or a count.
    dice: The dice or amount that it names.
    subject: The ability, skill, side, field or option that it names.
    kind: The type of damage or of effect that it names.
    value: What a field or option is set to.
    text: The table's own words.
    status: The condition or label that it applies or clears.
    expiry: How long that lasts. `round_end` stands for the game's rounds, or with none left for this one.
    entrants: The combatants that it brings in.
    weapons: The definitions of weapons that it brings in.
    modifiers: Its own modifiers, for the actor's first d20 roll.
    edges: Its own advantage and disadvantage, for the same roll.
    inner: The line within it.
    secret: True if it is kept from the players.
    data: The arguments that its game adds.
    power: The power that it names.
    powers: The definitions of powers that it brings in.
    extra_damage: The dice that it adds to the actor's first damage.
    corner: The cell opposite `cell`, where it names a rectangle.
    layout: The map that it lays.
    towards: Whom it moves towards.
    away_from: Whom it moves away from.
    """

    verb: str
    actor: str | None = None
    targets: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    weapon: str | None = None
    swap: str | None = None
    cell: Cell | None = None
    length: int | None = None
    range: int | None = None
    number: int | None = None
    dice: str | None = None
    subject: str | None = None
    kind: str | None = None
    value: Value = None
    text: str | None = None
    status: Status | None = None
    expiry: Expiry | None = None
    entrants: tuple[Entrant, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    edges: tuple[Edge, ...] = ()
    inner: Action | None = None
    secret: bool = False
    data: dict[str, Value] | None = None
    power: str | None = None
    powers: tuple[Power, ...] = ()
    extra_damage: str | None = None
    corner: Cell | None = None
    layout: Layout | None = None
    towards: str | None = None
    away_from: str | None = None

    @property
    def target(self) -> str:
        """The first combatant named."""
        return self.targets[0]


class Effect(Part, frozen=True):
    """A condition, a label, or something that a rule remembers, such as an aim or a fuse.

    id: Its number, by which later events refer to it.
    kind: The condition's id, or the label's text.
    bearer: Who has it; empty for something that lies on the field.
    step: The declaration that caused it.
    source: Who caused it.
    target: Whom it is aimed at.
    value: Its number.
    details: Ids or dice that its rule needs.
    text: The table's own words about it.
    cell: Where it lies.
    action: The action that it keeps ready.
    expiry: When it is due to end; null if it lasts until something ends it.
    listed: False if it is a rule's memory and not one of the bearer's conditions.
    derived: True if it follows from the table, and ends when its cause does.
    label: True if `kind` is the table's own text.
    secret: True if it is kept from the players.
    parent: The id of the effect that sustains it, and with which it ends.
    data: Whatever else its rule remembers.
    riders: What a label does, as in its status.
    save_ends: The save that ends it, rolled as its bearer's turn ends.
    """

    id: int
    kind: str
    bearer: str
    step: int
    source: str | None = None
    target: str | None = None
    value: int = 0
    details: tuple[str, ...] = ()
    text: str | None = None
    cell: Cell | None = None
    action: Action | None = None
    expiry: Expiry | None = None
    listed: bool = True
    derived: bool = False
    label: bool = False
    secret: bool = False
    parent: int | None = None
    data: dict[str, Value] | None = None
    riders: tuple[Rider, ...] = ()
    save_ends: Save | None = None
