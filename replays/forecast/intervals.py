"""How far a share that was counted may be from the true one."""

from math import sqrt

Z_95 = 1.959964


def wilson(count: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays sound at 0 and at all."""
    centre = count + Z_95**2 / 2
    spread = Z_95 * sqrt(count * (trials - count) / trials + Z_95**2 / 4)
    low, high = ((centre + side * spread) / (trials + Z_95**2) for side in (-1, 1))
    return (low if count else 0.0), (high if count < trials else 1.0)
