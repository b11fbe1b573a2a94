"""A ranking over several tables, in words and a grid."""

from terazi.evaluation.confidence_set import SIGNIFICANCE
from terazi.evaluation.mean_ranks import MeanRanks
from terazi.learners.catalog import BASELINE
from terazi.messages.document import Block, Grid, figure
from terazi.messages.translation import gettext, ngettext, pgettext
from terazi.messages.wording import listing, sentences
from terazi.report.labels import p_value
from terazi.report.verdict import as_verdict


def ranks_blocks(ranks: MeanRanks) -> list[Block]:
    headline, grounds = ranks_verdict(ranks)
    return [*ranks_figures(ranks), as_verdict(headline), grounds]


def ranks_figures(ranks: MeanRanks) -> list[Block]:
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
    return [grid, _friedman(ranks)]


def _friedman(ranks: MeanRanks) -> str:
    return gettext(
        "Friedman's test: chi-square {chi_square}, p {p}."
        " Mean ranks must be {difference} apart to differ."
    ).format(
        chi_square=figure(ranks.test.chi_square, 2),
        p=p_value(ranks.test.p),
        difference=figure(ranks.test.critical_difference, 2),
    )


def ranks_verdict(ranks: MeanRanks) -> list[str]:
    """A headline, and its grounds."""
    best, equal = ranks.verdict.best, ranks.verdict.equal
    if equal:
        message = gettext("{models} tie exactly, at a mean rank of {rank}.")
    elif ranks.verdict.tied:
        message = gettext("{models} has the best mean rank, {rank}.")
    else:
        message = gettext(
            "{models} has the best mean rank, and every other model is shown to be worse."
        )
    lead = message.format(models=listing([best, *equal]), rank=figure(ranks.mean_ranks[best], 2))
    return [lead, sentences(_against_baseline(ranks), _against_the_rest(ranks))]


def _against_baseline(ranks: MeanRanks) -> str:
    leaders = [ranks.verdict.best, *ranks.verdict.equal]
    fewest, *others = sorted({ranks.tables_above_baseline(name) for name in leaders})
    if len(leaders) == 1:
        message = gettext(
            "It does better than always deciding the same on {wins} of the {tables} tables."
        )
    elif others:
        message = gettext(
            "Each does better than always deciding the same on at least {wins} of the {tables}"
            " tables."
        )
    else:
        message = gettext(
            "Each does better than always deciding the same on {wins} of the {tables} tables."
        )
    return message.format(wins=fewest, tables=len(ranks.scores))


def _against_the_rest(ranks: MeanRanks) -> str:
    verdict = ranks.verdict
    if not verdict.tied or len(verdict.equal) == len(ranks.ranked) - 1:
        return ""
    if len(ranks.scores) < ranks.fewest_tables:
        return gettext(
            "It takes at least {count} tables to show that one of these models is worse than"
            " another."
        ).format(count=ranks.fewest_tables)
    if ranks.test.p >= SIGNIFICANCE:
        return gettext("These tables do not show that the models differ.")
    if close := [name for name in verdict.tied if name not in verdict.equal]:
        return ngettext(
            "{models} is behind, but on these tables that may be chance.",
            "{models} are behind, but on these tables that may be chance.",
            len(close),
        ).format(models=listing(close))
    return gettext("Every other model is shown to be worse.")
