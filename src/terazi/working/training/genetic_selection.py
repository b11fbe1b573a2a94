"""The evolution of a choice of columns."""

from terazi.compute.arrays import Array
from terazi.learners.preparation.feature_selection import GeneticSelectionTrace
from terazi.messages.abridging import Extent
from terazi.messages.equations import decimal
from terazi.messages.translation import gettext
from terazi.messages.wording import listing
from terazi.working.training._generations import Search
from terazi.writers.explanation import Explanation

MOST_COLUMNS = 40


def working(trace: GeneticSelectionTrace, extent: Extent) -> Explanation:
    method = gettext(
        "A genome has a 1 for each column that it keeps, in the order {columns}. The fitness is the"
        " {metric} in cross-validation on the training rows, negated if lower is better, less"
        " {price} for each column. A genome with no column has the fitness −∞, and is left out of"
        " the mean."
    ).format(
        columns=listing(trace.columns, extent.count(len(trace.columns), MOST_COLUMNS)),
        metric=trace.metric,
        price=decimal(trace.price),
    )
    search = Search(trace.lineage, trace.fittest, trace.price, _bits, extent)
    return Explanation([method], {"columns": trace.columns}) + search.working()


def _bits(genome: Array) -> str:
    return "".join(str(int(bit)) for bit in genome)
