"""The total cost, cell by cell."""

import numpy as np

from terazi.compute.arrays import cross_counts, ratio
from terazi.evaluation.summaries import total_cost
from terazi.messages.abridging import Extent, cut_note
from terazi.messages.document import Block, Grid, Lines
from terazi.messages.equations import added, decimal, equation, operand
from terazi.messages.translation import gettext
from terazi.metrics.catalog import METRICS
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy
from terazi.working.scores.formulas import over
from terazi.writers.explanation import Explanation

MOST_CELLS = 16


def cost_working(
    outcomes: Outcomes, classes: tuple[str, ...], policy: DecisionPolicy, extent: Extent
) -> Explanation:
    """Of more than two classes, cells that add nothing are left out."""
    rows, incurred = outcomes.confusion, policy.incurred_costs(outcomes) * outcomes.weights
    paid = cross_counts(outcomes.actual, outcomes.decided, incurred, rows.shape)
    each = policy.costs if policy.is_one_matrix else ratio(paid, rows, 0)
    cells = sorted(
        map(tuple, np.argwhere((paid != 0) | (len(classes) == 2))),
        key=lambda cell: [(label != policy.positive, label) for label in cell],
    )
    shown = extent.first(cells, MOST_CELLS)
    entries = [
        {
            "actual": classes[cell[0]],
            "predicted": classes[cell[1]],
            "rows": rows[cell],
            "cost": each[cell],
            "total": paid[cell],
        }
        for cell in shown
    ]
    total = total_cost(outcomes, policy)
    terms = added([operand(paid[cell]) for cell in cells], len(shown))
    mean = METRICS["cost"].value(outcomes, policy)
    sums = [
        *equation(gettext("total cost"), *([terms] if len(cells) > 1 else []), decimal(total)),
        *equation(gettext("cost a row"), over(mean, rows.sum()), decimal(mean)),
    ]
    table = [
        [
            classes[cell[0]],
            classes[cell[1]],
            f"{decimal(rows[cell])} × {operand(each[cell])}",
            decimal(paid[cell]),
        ]
        for cell in shown
    ]
    header = [gettext("actual"), gettext("predicted"), gettext("rows × cost"), gettext("total")]
    blocks: list[Block] = [
        *([Grid(header, table, _caption(policy), labels=2)] if table else []),
        *cut_note(
            gettext("These are the first {shown:,} of {total:,} cells."), len(shown), len(cells)
        ),
        Lines(sums),
    ]
    if policy.is_zero_one:
        message = gettext("Every mistake costs 1, so the total cost is their number, {total}.")
        blocks = [message.format(total=decimal(total))]
    return Explanation(blocks, {"costs": entries, "total_cost": total})


def _caption(policy: DecisionPolicy) -> str:
    if policy.is_one_matrix:
        return gettext("The cost, cell by cell:")
    return gettext(
        "The cost, cell by cell. Rows differ in cost, so each cell shows its rows' mean:"
    )
