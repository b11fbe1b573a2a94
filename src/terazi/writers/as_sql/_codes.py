"""Values turned into codes, by which several tables can then be looked up."""

from collections.abc import Sequence

import numpy as np

from terazi.compute.arrays import MISSING, Array, Floats
from terazi.writers.as_sql._maths import MOST_TESTS_IN_TURN, by_interval
from terazi.writers.as_sql._syntax import Value, case, number, whole


def band_code(value: Value, cuts: Floats) -> Value:
    """How many of the `cuts` a number is above; MISSING for a blank."""
    return by_interval(value, cuts, [whole(band) for band in range(len(cuts) + 1)], whole(MISSING))


def place_among(value: Value, keys: Sequence[int] | Array) -> Value:
    """The place of a number or a code among the rising `keys`; MISSING if it is none of them."""
    size = MOST_TESTS_IN_TURN
    branches = [
        (whole(key) if isinstance(key, int) else number(key), whole(place))
        for place, key in enumerate(np.asarray(keys).tolist())
    ]
    groups = [
        case(branches[start : start + size], whole(MISSING), of=value)
        for start in range(0, len(branches), size)
    ]
    if len(groups) < 2:
        return groups[0] if groups else whole(MISSING)
    return by_interval(value, keys[size - 1 : -1 : size], groups, whole(MISSING))
