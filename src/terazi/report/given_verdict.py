"""The verdict on predictions made elsewhere, in words."""

import math

from terazi.evaluation.given_lists import GivenLists
from terazi.evaluation.given_predictions import ScoredPredictions
from terazi.evaluation.given_verdict import ScoreVerdict
from terazi.messages.document import figure
from terazi.messages.translation import N_, gettext, ngettext
from terazi.messages.wording import listing, quote, sentences
from terazi.metrics.catalog import METRICS
from terazi.metrics.metric import Metric
from terazi.report.labels import interval_label, shown
from terazi.report.shortlist import against_random, expected_hits

_ALWAYS_BY_COST = {
    "better": N_("Always deciding {label} would cost {baseline} a row, so the saving is {gain}."),
    "unproven": N_(
        "Always deciding {label} would cost {baseline} a row, and the saving of {gain} may be"
        " chance."
    ),
    "equal": N_("Always deciding {label} would cost just the same."),
    "worse": N_("Always deciding {label} would be cheaper on these rows, at {baseline} a row."),
}
_ALWAYS_BY_ACCURACY = {
    "better": N_("Always deciding {label} would score {baseline}, so the gain is {gain}."),
    "unproven": N_(
        "Always deciding {label} would score {baseline}, and the gain of {gain} may be chance."
    ),
    "equal": N_("Always deciding {label} would be just as accurate."),
    "worse": N_("Always deciding {label} would be more accurate on these rows, at {baseline}."),
}
_ALWAYS_BY_SCORE = _ALWAYS_BY_ACCURACY | {
    "equal": N_("Always deciding {label} would score just the same."),
    "worse": N_("Always deciding {label} would score better on these rows, at {baseline}."),
}


def verdict_paragraphs(scoring: ScoredPredictions) -> list[str]:
    """A headline and its grounds: for the decisions, and for any scores that decide nothing."""
    if lists := scoring.lists:
        return _of_lists(lists, scoring.given.classes[scoring.policy.positive or 0])
    paragraphs = []
    if (verdict := scoring.decisions_verdict) and math.isnan(verdict.score):
        undefined = gettext("The {metric} is undefined here. Add --steps to see why.")
        paragraphs.append(undefined.format(metric=scoring.metric.title))
    elif verdict:
        rivals = _against_the_rest(verdict, len(scoring.decisions))
        grounds = sentences(
            _against_always(verdict, scoring.metric), rivals, _dearer(scoring, verdict)
        )
        paragraphs += [_headline(verdict, len(scoring.decisions), scoring.metric), grounds]
    uncosted = [name for name in scoring.given.scores if name not in scoring.costed_probabilities]
    if uncosted and (verdict := scoring.auc_verdict):
        rivals = _against_the_rest(verdict, len(scoring.areas))
        grounds = sentences(_against_chance(verdict), rivals, _no_cost(scoring))
        paragraphs += [_headline(verdict, len(scoring.areas), METRICS["auc"]), grounds]
    return paragraphs or [gettext("Scores cannot be judged on rows that are all of one class.")]


def _of_lists(lists: GivenLists, positive: str) -> list[str]:
    verdict, metric, count = lists.verdict, lists.scorer.metric, len(lists.scores)
    shortlist = lists.shortlist(verdict.best)
    grounds = sentences(
        expected_hits(shortlist, positive),
        against_random(shortlist, proven=verdict.beats_baseline or metric.in_cost_units),
        _against_the_rest(verdict, count),
    )
    return [_headline(verdict, count, metric), grounds]


def _headline(verdict: ScoreVerdict, n_columns: int, metric: Metric) -> str:
    by_cost = metric.in_cost_units
    if n_columns == 1 and by_cost:
        message = gettext("{columns} costs {score} a row ({interval}).")
    elif n_columns == 1:
        message = gettext("The {metric} of {columns} is {score} ({interval}).")
    elif verdict.equal and by_cost:
        message = gettext("{columns} tie exactly, at a cost of {score} a row.")
    elif verdict.equal:
        message = gettext("{columns} tie exactly on {metric}, at {score}.")
    elif by_cost:
        message = gettext("{columns} has the lowest cost, {score} a row ({interval}).")
    else:
        message = gettext("{columns} has the best {metric}, {score} ({interval}).")
    return message.format(
        columns=listing([verdict.best, *verdict.equal]),
        metric=metric.title,
        score=figure(verdict.score),
        interval=interval_label(verdict.interval),
    )


def _against_the_rest(verdict: ScoreVerdict, n_columns: int) -> str:
    close = [name for name in verdict.tied if name not in verdict.equal]
    behind = ngettext(
        "{columns} is behind, but on these rows that may be chance.",
        "{columns} are behind, but on these rows that may be chance.",
        len(close),
    ).format(columns=listing(close))
    worse = gettext("Every other column is shown to be worse.")
    return sentences(behind if close else "", worse if len(verdict.tied) < n_columns - 1 else "")


def _against_always(verdict: ScoreVerdict, metric: Metric) -> str:
    if verdict.beats_baseline:
        outcome = "better"
    elif verdict.gain > 0:
        outcome = "unproven"
    else:
        outcome = "worse" if verdict.gain < 0 else "equal"
    by_outcome = {"cost": _ALWAYS_BY_COST, "accuracy": _ALWAYS_BY_ACCURACY}.get(
        metric.name, _ALWAYS_BY_SCORE
    )
    return gettext(by_outcome[outcome]).format(
        label=quote(str(verdict.baseline_class)),
        baseline=figure(verdict.baseline_score),
        gain=_shown_gain(verdict),
    )


def _against_chance(verdict: ScoreVerdict) -> str:
    if verdict.beats_baseline:
        message = gettext(
            "A random order of the rows would score {baseline}, so the gain is {gain}."
        )
    elif verdict.gain > 0:
        message = gettext(
            "A random order of the rows would score {baseline}, and the gain of {gain} may be"
            " chance."
        )
    elif verdict.interval[1] < verdict.baseline_score:
        message = gettext(
            "A random order of the rows would do better, at {baseline}. If a high score stands for"
            " another class, name that class with --positive."
        )
    else:
        message = gettext("Nothing is gained: a random order of the rows would score {baseline}.")
    return message.format(baseline=figure(verdict.baseline_score), gain=_shown_gain(verdict))


def _shown_gain(verdict: ScoreVerdict) -> str:
    """From the rounded figures beside it, so that a reader's subtraction agrees."""
    return figure(abs(shown(verdict.score) - shown(verdict.baseline_score)))


def _dearer(scoring: ScoredPredictions, verdict: ScoreVerdict) -> str:
    """Why the cheapest column is not the one that the table shows to be right most often."""
    if not scoring.metric.in_cost_units:
        return ""
    accuracy = METRICS["accuracy"]
    by_name = {
        each.name: accuracy.value(each.outcomes, scoring.policy) for each in scoring.decisions
    }
    most = max(by_name.values())
    if any(by_name[name] > most - 1e-9 for name in (verdict.best, *verdict.equal)):
        return ""
    names = [name for name, value in by_name.items() if value > most - 1e-9]
    return ngettext(
        "{columns} is right more often, but its decisions cost more.",
        "{columns} are right more often, but their decisions cost more.",
        len(names),
    ).format(columns=listing(names))


def _no_cost(scoring: ScoredPredictions) -> str:
    decides = {each.name for each in scoring.decisions}
    names = [name for name in scoring.given.scores if name not in decides]
    if not names or not scoring.has_costs:
        return ""
    return gettext(
        "The costs were not applied to {columns}, since they need predicted classes, or"
        " probabilities of one of two classes."
    ).format(columns=listing(names))
