"""Forward sampling, and likelihood weighting."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from terazi.bayesnet.graph import Parents
from terazi.compute.arrays import MISSING, Floats, Ints, totals


@dataclass(frozen=True)
class Estimate:
    """Posteriors from sampling, with their standard errors, as {variable: {state: figure}}.

    With fewer than some hundreds of `effective_samples`, the errors themselves are unreliable.
    """

    posteriors: dict[str, dict[str, float]]
    errors: dict[str, dict[str, float]]
    p_evidence: float
    effective_samples: float


def draw(
    parents: Parents,
    tables: Sequence[Floats],
    order: Sequence[int],
    evidence: Ints,
    size: int,
    seed: int,
) -> tuple[Ints, Floats]:
    """States [variable, sample] with the evidence held fixed, and each sample's log weight."""
    random = np.random.default_rng(seed)
    states, log_weights = np.empty((len(tables), size), dtype=np.int32), np.zeros(size)
    for variable in order:
        probabilities = tables[variable][*(states[each] for each in parents[variable])]
        if evidence[variable] == MISSING:
            edges = probabilities.cumsum(axis=-1)
            states[variable] = (edges <= random.random((size, 1)) * edges[..., -1:]).sum(axis=1)
        else:
            states[variable] = evidence[variable]
            with np.errstate(divide="ignore"):
                log_weights += np.log(probabilities[..., evidence[variable]])
    return states, log_weights


def weighted_shares(states: Ints, weights: Floats, size: int) -> tuple[Floats, Floats]:
    """Each state's share of `weights`, which sum to 1, and its standard error."""
    shares, squares = totals(states, weights, size), totals(states, weights**2, size)
    return shares, np.sqrt(squares * (1 - shares) ** 2 + (squares.sum() - squares) * shares**2)
