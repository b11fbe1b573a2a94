"""Numbers as bands between cut points. A band includes its upper end."""

from itertools import pairwise

import numpy as np

from terazi.compute.arrays import MISSING, Floats, Ints, midpoints, totals
from terazi.data.schema import Column
from terazi.messages.language import in_english
from terazi.messages.message import Numerals
from terazi.messages.translation import pgettext


def band_codes(values: Floats, cuts: Floats) -> Ints:
    return np.where(np.isnan(values), MISSING, cuts.searchsorted(values)).astype(np.int32)


def band_names(column: Column, cuts: Floats) -> tuple[str, ...]:
    if column.kind == "ordinal":
        return _runs_of_levels(column, cuts)
    ends = [column.spell(cut) for cut in cuts]
    if not ends:
        with in_english():  # like the others, it takes a language only when it is shown
            return (pgettext("the only band of a column", "any"),)
    between = (f"({low}, {high}]" for low, high in pairwise(ends))
    return tuple(map(Numerals, (f"<={ends[0]}", *between, f">{ends[-1]}")))


def _runs_of_levels(column: Column, cuts: Floats) -> tuple[str, ...]:
    """Each band by its one level, or by its first and last."""
    starts = np.arange(len(column.levels)).searchsorted(cuts, side="right").tolist()
    runs = (column.levels[start:end] for start, end in pairwise([0, *starts, None]))
    return tuple("\N{EN DASH}".join(run[:1] + run[1:][-1:]) for run in runs)


def between_levels(column: Column) -> Floats:
    """The cuts that give each level of an ordinal column its own band."""
    return np.arange(1, len(column.levels), dtype=np.float64) - 0.5


def equal_width(values: Floats, bins: int) -> Floats:
    known = values[~np.isnan(values)]
    if not len(known) or not np.ptp(known):
        return np.empty(0)
    cuts = np.linspace(known.min(), known.max(), bins + 1)[1:-1]
    doubt = np.ptp(known) / bins / 10
    return np.unique(midpoints(cuts - doubt, cuts + doubt))


def equal_frequency(values: Floats, weights: Floats, bins: int) -> Floats:
    """Equal values stay together, so there may be fewer bands than asked for."""
    known = ~np.isnan(values)
    distinct, place = np.unique(values[known], return_inverse=True)
    if len(distinct) < 2:
        return np.empty(0)
    running = np.cumsum(totals(place, weights[known]))
    # The gap whose running weight is nearest to each quantile.
    halfway = (running[:-2] + running[1:-1]) / 2
    gaps = np.unique(halfway.searchsorted(running[-1] * np.arange(1, bins) / bins))
    return midpoints(distinct[gaps], distinct[gaps + 1])
