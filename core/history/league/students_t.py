"""Student's t distribution, which widens an interval that rests on few games."""

from functools import lru_cache
from math import pi, sqrt, tan

import numpy as np

_STEPS = 8192  # enough for three decimal places


@lru_cache(maxsize=4096)
def critical_t(chance: float, degrees_of_freedom: int) -> float:
    """Return the number of standard errors that is exceeded, either way, with this chance."""
    # With t = sqrt(freedom) * tan(angle), the density is a power of the angle's cosine. The
    # angles have a finite range, so the tail can simply be summed, from its far end inwards.
    angles = np.linspace(pi / 2, 0, _STEPS + 1)
    midpoints = (angles[:-1] + angles[1:]) / 2
    densities = np.cos(midpoints) ** (degrees_of_freedom - 1)
    tails = np.concatenate([[0], np.cumsum(densities)])
    angle = np.interp(chance, tails / tails[-1], angles)
    return sqrt(degrees_of_freedom) * tan(angle)
