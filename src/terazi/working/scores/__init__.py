"""The working of `score --steps`."""

import numpy as np

from terazi.evaluation.given_predictions import ScoredPredictions
from terazi.evaluation.scorer import Score
from terazi.messages.abridging import Extent, cut_note
from terazi.messages.document import Block
from terazi.messages.translation import gettext
from terazi.metrics.metric import Metric
from terazi.metrics.policy import DecisionPolicy
from terazi.working.scores.costs import cost_working
from terazi.working.scores.matrix import MatrixWorking
from terazi.working.scores.roc import roc_working
from terazi.working.wide_grids import within_page
from terazi.writers.explanation import Explanation

BLANK_LINE = ""
MOST_COLUMNS = 2


def scoring_working(scoring: ScoredPredictions, extent: Extent) -> Explanation:
    """Of each column, best first: its decisions' scores, and its scores' ROC curve."""
    classes, policy = scoring.given.classes, scoring.policy
    decisions = [
        Explanation([BLANK_LINE, gettext("The working for {name}.").format(name=score.name)])
        + decisions_working(score, classes, policy, scoring.metric, extent)
        for score in extent.first(scoring.decisions, MOST_COLUMNS)
    ]
    label = policy.positive or 0
    scored = scoring.one_vs_rest(label)
    curves = [
        roc_working(area.name, scored[area.name], classes[label], area.value, extent)
        for area in extent.first(scoring.areas, MOST_COLUMNS)
    ]
    blocks: list[Block] = []
    for parts, total in (decisions, len(scoring.decisions)), (curves, len(scoring.areas)):
        blocks += [block for part in parts for block in part.blocks]
        cut = gettext("These are the best {shown:,} of {total:,} columns.")
        blocks += cut_note(cut, len(parts), total)
    facts = {
        "predictions": [each.facts for each in decisions],
        "scores": [each.facts for each in curves],
    }
    return within_page(Explanation(blocks, facts))


def decisions_working(
    score: Score, classes: tuple[str, ...], policy: DecisionPolicy, ranking: Metric, extent: Extent
) -> Explanation:
    counts = score.outcomes.confusion
    weighted = gettext("Each row counts by its weight, so the counts have fractions.")
    return (
        Explanation(
            [] if np.allclose(counts, counts.round(), rtol=0) else [weighted], {"name": score.name}
        )
        + MatrixWorking(score.outcomes, classes, policy, ranking, extent).explanation()
        + cost_working(score.outcomes, classes, policy, extent)
    )
