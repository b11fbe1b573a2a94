"""The kernel that keeps a column of many levels from winning a split by chance.

With a few rows to a level, noise sorts the classes well, and the gain ratio makes up for too
little of that. So such a column is credited only with what it predicts of rows not yet seen.
"""

import math

from terazi.compute.kernels import inner
from terazi.learners.tree.workspace import Work

MOST_LEVELS_UNCHARGED = 16


@inner
def predictive_gain(count: int, width: int, known: float, work: Work) -> float:
    """The bits saved by predicting each row's class from the earlier rows of its level.

    That is the Dirichlet marginal likelihood of the levels in `work.histogram`, against the node's
    own class shares. Each level starts from those shares, at the weight of one row a class.
    """
    saved = 0.0
    for index in range(count):
        base = work.levels[index] * width
        weight = 0.0
        for label in range(width):
            rows = work.histogram[base + label]
            share = work.known[label] / known
            if rows > 0 and share > 0:
                saved += math.lgamma(width * share + rows) - math.lgamma(width * share)
                saved -= rows * math.log(share)
                weight += rows
        saved -= math.lgamma(width + weight) - math.lgamma(float(width))
    return saved / math.log(2)
