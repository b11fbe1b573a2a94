"""The weights that a network starts from."""

import math
from itertools import pairwise

import numpy as np

from terazi.compute.arrays import Ints, Singles
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext

MOST_PARAMETERS = 5 * 10**7


def initial_layers(
    flags: Ints,
    n_numbers: int,
    n_flags: int,
    widths: list[int],
    gain: float,
    random: np.random.Generator,
) -> list[Singles]:
    """Glorot's weights times `gain`. A flag that is not in `flags` stays at 0, with no effect."""
    sizes, layers = [n_numbers + n_flags, *widths], []
    if sum(a * b for a, b in pairwise(sizes)) > MOST_PARAMETERS:
        message = gettext("The network would have more weights than the limit of {limit:,}.")
        raise InputError(message.format(limit=MOST_PARAMETERS))
    for before, width in pairwise(sizes):
        reach = math.sqrt(6 / (before + width)) * gain
        layers.append(random.uniform(-reach, reach, (before + 1, width)).astype(np.float32))
    layers[0][n_numbers + 1 :] *= np.bincount(flags.ravel(), minlength=n_flags)[:, None] > 0
    return layers
