"""A comparison's verdict as advice, in at most five short sentences and no statistical terms.

They say: use this; expect this; it gains this over doing nothing; this one is readable; watch out
for this. A gap is the difference of the figures as they are shown, so that readers' sums agree.

If rows can go to a person, another sentence says how many do.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.cost_range import CostRange
from terazi.evaluation.rare_class import RareClass
from terazi.evaluation.referrals import referrals
from terazi.learners.catalog import BASELINE
from terazi.messages.errors import Notice
from terazi.messages.translation import gettext
from terazi.messages.wording import alternatives, listing, sentences
from terazi.metrics.at_top import PRECISION_AT_TOP, AtTop
from terazi.report.labels import gap_label, percent, score_label, shown
from terazi.report.model_names import with_meaning
from terazi.report.shortlist import against_random, expected_hits
from terazi.report.ties import interchangeable_models
from terazi.report.verdict_caution import chief_caution, rare_class_caution


def as_verdict(findings: str) -> str:
    """Whole sentences, under the heading that sets them off in a terminal."""
    return gettext("Verdict: {findings}").format(findings=findings)


def advice(
    evaluation: Evaluation,
    cost_range: CostRange | None,
    rare: RareClass | None,
    notices: Sequence[Notice],
) -> list[str]:
    if evaluation.verdict.caveat:
        said = [_highest_score(evaluation), evaluation.verdict.caveat]
    elif evaluation.verdict.recommended == BASELINE:
        said = [*_nothing_to_learn(evaluation), rare_class_caution(evaluation, rare)]
    else:
        said = [
            _recommendation(evaluation),
            *_benefit(evaluation),
            _referrals(evaluation),
            _readable(evaluation),
            chief_caution(evaluation, cost_range, rare, notices),
        ]
    return list(filter(None, said))


def _highest_score(evaluation: Evaluation) -> str:
    name, metric = evaluation.verdict.recommended, evaluation.scorer.metric
    return gettext("{model} has the best {metric} here, {score}, but that proves little.").format(
        model=_named(evaluation, name),
        metric=metric.title,
        score=score_label(evaluation.score_of(name).value, metric),
    )


def _nothing_to_learn(evaluation: Evaluation) -> list[str]:
    if len(evaluation.scores) == 1:
        alone = gettext("Only the baseline was tested, so there is no model to recommend.")
        return [alone, _expectation(evaluation)]
    finding = gettext(
        "Use no model: these rows show nothing to learn about {target} from the other columns."
    )
    instead = gettext("No model is shown to beat doing nothing ({rule}), so keep to that.")
    return [
        finding.format(target=evaluation.job.table.schema.target),
        instead.format(rule=_baseline_rule(evaluation)),
        _expectation(evaluation),
        gettext("To do better, gather more rows or more telling columns."),
    ]


def _named(evaluation: Evaluation, name: str) -> str:
    return with_meaning(name, evaluation.job.learners[name])


def _recommendation(evaluation: Evaluation) -> str:
    model = _named(evaluation, evaluation.verdict.recommended)
    if others := interchangeable_models(evaluation):
        message = gettext("Use {models}: they did exactly as well as each other.")
        return message.format(models=alternatives([model, *others], 3))
    return gettext("Use {model}.").format(model=model)


def _benefit(evaluation: Evaluation) -> list[str]:
    """What to expect, and what it gains. With a budget, that is also said in rows of the list."""
    verdict = evaluation.verdict
    if (shortlist := evaluation.shortlist(verdict.recommended)) is None:
        return [_expectation(evaluation), _gain(evaluation)]
    positive = evaluation.job.table.schema.classes[evaluation.focus]
    if evaluation.scorer.metric.name != PRECISION_AT_TOP:
        of_list = sentences(expected_hits(shortlist, positive), against_random(shortlist))
        return [_expectation(evaluation), _gain(evaluation), of_list]
    expected = replace(
        shortlist, precision=verdict.expected_score, interval=verdict.expected_interval
    )
    return [
        expected_hits(expected, positive),
        against_random(expected, proven=verdict.beats_baseline),
    ]


def _expectation(evaluation: Evaluation) -> str:
    metric, verdict = evaluation.scorer.metric, evaluation.verdict
    if math.isnan(sum(verdict.expected_interval)):
        message = gettext("On new rows expect its {metric} to be {score}.")
    elif metric.name == "accuracy":
        message = gettext("Expect it to be right on {score} of new rows ({likely}).")
    elif metric.in_cost_units:
        message = gettext("Expect it to cost {score} for each new row ({likely}).")
    else:
        message = gettext("On new rows expect its {metric} to be {score} ({likely}).")
    return message.format(
        metric=metric.title,
        score=score_label(verdict.expected_score, metric),
        likely=_likely(evaluation),
    )


def _likely(evaluation: Evaluation) -> str:
    metric, verdict = evaluation.scorer.metric, evaluation.verdict
    low, high = (score_label(end, metric) for end in verdict.expected_interval)
    tested = evaluation.score_of(verdict.recommended).value
    if shown(tested) == shown(verdict.expected_score):
        message = gettext("likely {low} to {high}")
    else:
        message = gettext("likely {low} to {high}; {tested} in tests was partly luck")
    return message.format(low=low, high=high, tested=score_label(tested, metric))


def _baseline_rule(evaluation: Evaluation) -> str:
    if isinstance(evaluation.scorer.metric, AtTop):
        if columns := evaluation.job.table.schema.amounts:
            return gettext("going by {columns} alone").format(columns=listing(columns))
        return gettext("filling the list at random")
    answers = np.flatnonzero(evaluation.confusion(BASELINE).sum(axis=0))
    metric, policy = evaluation.scorer.metric, evaluation.scorer.policy
    sent = referrals(evaluation.results[BASELINE].held_out, policy)
    referred = sent.referred if sent and metric.in_cost_units else 0
    if referred == 1:
        return gettext("sending every row to a person")
    varies = len(answers) > 1 or referred > 0
    if varies and policy.decides_by_amounts and not metric.needs_probabilities:
        amounts = listing(evaluation.job.table.schema.amounts)
        return gettext("going by {columns} alone").format(columns=amounts)
    if varies or metric.needs_probabilities:
        return gettext("ignoring the columns")
    label = evaluation.job.table.schema.classes[answers[0]]
    if policy.target and policy.target.metric == "recall":
        return gettext("always answering {label}, to reach the recall").format(label=label)
    return gettext("always answering {label}").format(label=label)


def _gain(evaluation: Evaluation) -> str:
    metric, verdict = evaluation.scorer.metric, evaluation.verdict
    baseline = evaluation.score_of(BASELINE).value
    gap = metric.sign * (shown(verdict.expected_score) - shown(baseline))
    if math.isnan(gap):
        message = gettext("Doing nothing ({rule}) has no {metric} to compare that with.")
    elif gap > 0 and verdict.beats_baseline:
        message = gettext("That is {gap} better than the {baseline} of doing nothing ({rule}).")
    elif gap > 0:
        message = gettext(
            "That is {gap} better than the {baseline} of doing nothing ({rule}), which may be luck."
        )
    else:
        message = gettext(
            "That is no better than the {baseline} of doing nothing ({rule}), but it can sort rows"
            " by how likely each class is."
        )
    return message.format(
        gap=gap_label(gap, metric),
        baseline=score_label(baseline, metric),
        rule=_baseline_rule(evaluation),
        metric=metric.title,
    )


def _referrals(evaluation: Evaluation) -> str:
    outcomes = evaluation.results[evaluation.verdict.recommended].held_out
    if (sent := referrals(outcomes, evaluation.scorer.policy)) is None:
        return ""
    if sent.referred == 1:
        return gettext(
            "It refers every row to a person, who costs less than its risk of a mistake."
        )
    if sent.referred == 0:
        message = gettext(
            "It refers no row to a person, who costs more than its risk of a mistake, and is right"
            " on {accuracy} of rows."
        )
    else:
        message = gettext(
            "It refers {share} of rows to a person, and is right on {accuracy} of the rest."
        )
    return message.format(share=percent(sent.referred), accuracy=percent(sent.accuracy_of_rest))


def _readable(evaluation: Evaluation) -> str:
    metric, verdict = evaluation.scorer.metric, evaluation.verdict
    if verdict.readable is None:
        return gettext("None of the models that were tested is simple enough to read.")
    if (name := verdict.readable.name) == verdict.recommended:
        return gettext("It is simple enough for a person to read.")
    chosen, readable = (evaluation.score_of(each).value for each in (verdict.recommended, name))
    gap = metric.sign * (shown(chosen) - shown(readable))
    if gap <= 0:
        message = gettext("For a readable model, --pick {model}, which did no worse in the tests.")
    elif metric.in_cost_units:
        message = gettext(
            "For a readable model, --pick {model}, which cost {gap} more a row in the tests."
        )
    else:
        message = gettext(
            "For a readable model, --pick {model}, which did {gap} worse in the tests."
        )
    return message.format(model=_named(evaluation, name), gap=gap_label(gap, metric))
