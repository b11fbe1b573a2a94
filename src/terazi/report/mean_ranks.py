"""A ranking over several tables, in words and a grid."""

from terazi.evaluation.mean_ranks import MeanRanks
from terazi.evaluation.verdict import SIGNIFICANCE
from terazi.learners.catalog import BASELINE
from terazi.messages.document import Block, Grid, figure
from terazi.messages.translation import gettext, ngettext, pgettext
from terazi.messages.wording import listing
from terazi.report.labels import p_value
from terazi.report.verdict import as_verdict


def ranks_blocks(ranks: MeanRanks) -> list[Block]:
    names = list(dict.fromkeys([*ranks.mean_ranks, BASELINE]))
    rows = [
        [table, *(figure(scores[name]) for name in names)] for table, scores in ranks.scores.items()
    ]
    means = [figure(ranks.mean_ranks[name], 2) if name in ranks.ranked else "" for name in names]
    caption = ngettext(
        "Held-out {metric} on {count} table:", "Held-out {metric} on {count} tables:", len(rows)
    ).format(metric=ranks.metric.title, count=len(rows))
    grid = Grid(
        [pgettext("data set", "table"), *names], [*rows, [gettext("mean rank"), *means]], caption
    )
    return [grid, _friedman(ranks), as_verdict(_findings(ranks))]


def _friedman(ranks: MeanRanks) -> str:
    return gettext(
        "Friedman's test: chi-square {chi_square}, p {p}."
        " Mean ranks must be {difference} apart to differ."
    ).format(
        chi_square=figure(ranks.test.chi_square, 2),
        p=p_value(ranks.test.p),
        difference=figure(ranks.test.critical_difference, 2),
    )


def _findings(ranks: MeanRanks) -> str:
    if ranks.test.p >= SIGNIFICANCE:
        message = gettext(
            "{model} has the best mean rank, but these tables do not show that the models differ."
        )
    elif ranks.tied:
        message = ngettext(
            "{model} has the best mean rank. {tied} cannot be told from it.",
            "{model} has the best mean rank. {tied} cannot be told from it.",
            len(ranks.tied),
        )
    else:
        message = gettext(
            "{model} has the best mean rank, and every other model is shown to be worse."
        )
    return message.format(model=ranks.best, tied=listing(ranks.tied))
