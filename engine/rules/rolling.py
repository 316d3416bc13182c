"""Rolling: a d20 check with all that bears on it, and any other dice."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from msgspec.structs import replace

from ...events import Asked, Edge, Modifier, Rolled
from ...events.vocabulary.lines import Given
from ..dice.keyed import TIE_BREAK
from ..dice.notation import Notation, parse
from ..dice.supply import BONUS, RollRequest
from .checks import ADVANTAGE, Check, DiceBonus, Factor, Result
from .moments import AfterRoll, Attempt, BeforeRoll, Defence
from .play import Play
from .scene import Scene

RECORD = "roll"
"""The purpose of dice that are rolled only for the record."""

_VALUE = attrgetter("value")


def roll_check(play: Play, check: Check) -> Result:
    """A whole d20 check: what forbids it, what bears on it, the roll, and what the roll uses up."""
    permit(play, check)
    prepared, own = with_factors(play, check), play.own_factors.pop(check.roller, ())
    if own != prepared.own:
        prepared = replace(prepared, own=own)
    return play.announce(AfterRoll(roll_d20(play, prepared))).result


def permit(scene: Scene, check: Check) -> None:
    """Refuses a check that some rule forbids."""
    scene.announce(Attempt(check))


def defence_against(scene: Scene, check: Check, target: str) -> tuple[Modifier, ...]:
    """The sheet's defence, and what rules add to it against this check."""
    parts = [Modifier("defence", scene.sheet(target).defence)]
    return tuple(scene.announce(Defence(target, check, parts)).parts)


def roll_d20(play: Play, check: Check) -> Result:
    """Rolls a check as it stands. Advantage and disadvantage, in any numbers, cancel."""
    keep = _kept_by((*check.factors, *check.own)) if check.factors or check.own else None
    return _roll(play, check, parse(f"2d20{keep}1" if keep else "1d20"))


def _kept_by(factors: Iterable[Factor]) -> str | None:
    kinds = {factor.kind for factor in factors if isinstance(factor, Edge)}
    return None if len(kinds) != 1 else "kh" if ADVANTAGE in kinds else "kl"


def roll_for_record(play: Play, roller: str | None, notation: Notation, secret: bool) -> None:
    """Dice on which no rule bears, but for the line's own advantage."""
    own, dice = play.own_factors.pop(roller, ()), notation.dice
    if edges := [factor for factor in own if isinstance(factor, Edge)]:
        keep = _kept_by(edges)
        if (twice := dice.with_second_d20(keep or "kh")) is None:
            play.refuse("no-d20", edge=play.rules.text.term(edges[0].kind, "word"), dice=notation.text)
        dice = twice if keep else dice
    _roll(play, Check(roller, RECORD, base=(Modifier("constant", notation.constant),), own=own), dice, secret)


def roll_dice(play: Play, dice: str, check: Check) -> int:
    """Any dice. The plain numbers in them are logged as a modifier; with no die, nothing is logged."""
    notation = parse(dice)
    if notation.constant:
        check = replace(check, base=(Modifier("constant", notation.constant), *check.base))
    if not notation.sizes:
        factors = _rolled_out(play, check.roller, check.factors)
        return _sum(_modifiers((*check.base, *factors)))
    return _roll(play, check, notation.dice).total


def roll_on_table(play: Play, sides: int, check: Check) -> int:
    """One die that picks a row, for which only its own faces will do."""
    if not 1 <= (face := roll_dice(play, f"1d{sides}", check)) <= sides:
        play.refuse("no-such-face", face=face, sides=sides)
    return face


def with_factors(play: Play, check: Check) -> Check:
    """With what rules say bears on it."""
    return check.plus(*play.announce(BeforeRoll(check)).factors)


def _rolled_out(play: Play, roller: str | None, factors: Iterable[Factor]) -> list[Factor]:
    """Each bonus that is dice becomes the modifier that it rolls, under its own source."""
    return [
        replace(
            factor.modifier, value=factor.modifier.value * roll_dice(play, factor.dice, Check(roller, BONUS))
        )
        if isinstance(factor, DiceBonus)
        else factor
        for factor in factors
    ]


def _modifiers(factors: Iterable[Factor]) -> tuple[Modifier, ...]:
    return tuple([factor for factor in factors if isinstance(factor, Modifier) and factor.value])


def _sum(modifiers: Iterable[Modifier]) -> int:
    return sum(map(_VALUE, modifiers))


def _roll(play: Play, check: Check, notation: Notation, secret: bool = False) -> Result:
    situation = [*check.factors, *check.own]
    edges = tuple([factor for factor in situation if isinstance(factor, Edge)])

    def ask(dice: str) -> Sequence[Given]:
        asked = Asked(
            "dice", check.roller, (), check.target, check.purpose, dice, _modifiers(situation), edges
        )
        return play.ask(replace(asked, secret=secret)).dice

    real = play.rolls_real_dice(check.roller)
    totals = real and play.state.setting.options.get("called_totals") is True
    request = RollRequest(
        check.roller, check.purpose, notation, ask if real else None, totals, play.names_of(check.roller)
    )
    drawn = play.supply.take(request, play.state.dice)

    if situation and drawn.called is None:  # a called total has them in it
        situation = _rolled_out(play, check.roller, situation)
    every = _modifiers((*check.base, *situation))
    if drawn.called is None:
        natural: int | None = notation.total(drawn.faces)
        rolled, modifiers = natural or 0, every
    else:
        natural = drawn.faces[0] if drawn.faces else None
        rolled, modifiers = drawn.called, _modifiers(check.own)
    parts = check.against if isinstance(check.against, tuple) else ()
    against = _sum(parts) if isinstance(check.against, tuple) else check.against
    total = rolled + _sum(modifiers)
    play.emit(
        Rolled(
            roller=check.roller,
            purpose=check.purpose,
            dice=notation.text,
            faces=drawn.faces,
            modifiers=modifiers,
            total=total,
            against=against,
            origin="called" if drawn.called is not None else "typed" if drawn.typed else "engine",
            target=check.target,
            weapon=check.weapon.name if check.weapon else None,
            against_parts=parts,
            edges=edges,
            typed=drawn.typed,
            key=drawn.key,
        )
    )
    return Result(check, total, natural, _sum(every), against)


def rank(play: Play, results: Sequence[Result]) -> list[Result]:
    """Highest total first; then the higher modifier; and those still tied roll again among themselves."""
    ranked: list[Result] = []
    for standing in sorted({(result.total, result.bonus) for result in results}, reverse=True):
        tied = [result for result in results if (result.total, result.bonus) == standing]
        ranked += break_tie(play, tied) if len(tied) > 1 else tied
    return ranked


def break_tie(play: Play, tied: Sequence[Result]) -> list[Result]:
    """The same results, in the order that rolling them again gives."""
    again = [roll_d20(play, replace(result.check, purpose=TIE_BREAK)) for result in tied]
    by_roller = {result.check.roller: result for result in tied}
    return [by_roller[result.check.roller] for result in rank(play, again)]
