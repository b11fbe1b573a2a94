"""A ranking over several tables, in words and a grid."""

from terazi.evaluation.mean_ranks import MeanRanks
from terazi.evaluation.verdict import SIGNIFICANCE
from terazi.learners.catalog import BASELINE
from terazi.messages.document import Block, Grid, figure
from terazi.messages.wording import listing
from terazi.report.given_predictions import p_value


def ranks_blocks(ranks: MeanRanks) -> list[Block]:
    names = list(dict.fromkeys([*ranks.mean_ranks, BASELINE]))
    rows = [
        [table, *(figure(scores[name]) for name in names)] for table, scores in ranks.scores.items()
    ]
    means = [figure(ranks.mean_ranks[name], 2) if name in ranks.ranked else "" for name in names]
    caption = f"Held-out {ranks.metric.title} on {len(ranks.scores)} tables:"
    return [Grid(["table", *names], [*rows, ["mean rank", *means]], caption), *ranks_verdict(ranks)]


def ranks_verdict(ranks: MeanRanks) -> list[str]:
    test = ranks.test
    said = f"Friedman's test: chi-square {figure(test.chi_square, 2)}, p {p_value(test.p)}."
    said += f" Mean ranks must be {figure(test.critical_difference, 2)} apart to differ."
    verdict = f"Verdict: {ranks.best} has the best mean rank"
    if test.p >= SIGNIFICANCE:
        verdict += ", but these tables do not show that the models differ."
    elif ranks.tied:
        verdict += f". {listing(ranks.tied)} cannot be told from it."
    else:
        verdict += ", and every other model is shown to be worse."
    return [said, verdict]
