"""The built-in metrics that can rank models, by name."""

import math

import numpy as np

from terazi.compute.arrays import Floats, Ints
from terazi.messages.errors import InputError
from terazi.messages.names import locate
from terazi.messages.translation import N_, gettext
from terazi.messages.wording import listing
from terazi.metrics.adjustable import ADJUSTABLE, spec_of, with_settings
from terazi.metrics.auc import area_by_round
from terazi.metrics.average_precision import average_precision
from terazi.metrics.confusion import (
    balanced_accuracy,
    f_beta,
    g_mean,
    kappa,
    mcc,
    precision,
    recall,
    specificity,
)
from terazi.metrics.metric import Area, MeanLoss, Metric, OfConfusion, OfRanking, WithSettings
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy

LEAST_PROBABILITY = 1e-15
AT_TOP = ("precision_at_top", "cost_at_top")
"""The metrics that are not in `METRICS`, since they depend on a budget."""


def _right(outcomes: Outcomes, policy: DecisionPolicy, actual: Ints) -> Floats:
    return np.asarray(outcomes.decided == actual, dtype=np.float64)


def _wrong(outcomes: Outcomes, policy: DecisionPolicy, actual: Ints) -> Floats:
    return 1 - _right(outcomes, policy, actual)


def _cost(outcomes: Outcomes, policy: DecisionPolicy, actual: Ints) -> Floats:
    return policy.incurred_costs(outcomes, actual)


def _log_loss(outcomes: Outcomes, policy: DecisionPolicy, actual: Ints) -> Floats:
    of_actual = outcomes.probabilities[np.arange(len(actual)), actual]
    return np.asarray(-np.log(np.maximum(of_actual, LEAST_PROBABILITY)))


def _squared_error(outcomes: Outcomes, policy: DecisionPolicy, actual: Ints) -> Floats:
    """Summed over the classes, and halved for two classes, which count each error twice."""
    probabilities = outcomes.probabilities
    of_actual = probabilities[np.arange(len(actual)), actual]
    errors = np.einsum("rc,rc->r", probabilities, probabilities) - 2 * of_actual + 1
    return np.asarray(errors / 2 if outcomes.n_classes == 2 else errors)


def _zero_to_one(policy: DecisionPolicy) -> tuple[float, float]:
    return 0, 1


def _zero_or_more(policy: DecisionPolicy) -> tuple[float, float]:
    return 0, math.inf


def _cost_limits(policy: DecisionPolicy) -> tuple[float, float]:
    return policy.cost_limits


def _brier_limits(policy: DecisionPolicy) -> tuple[float, float]:
    return 0, 2 if len(policy.costs) > 2 else 1


METRICS: dict[str, Metric] = {
    metric.name: metric
    for metric in (
        MeanLoss("accuracy", N_("accuracy"), 1, _right, _zero_to_one),
        MeanLoss("error_rate", N_("error rate"), -1, _wrong, _zero_to_one),
        OfConfusion("balanced_accuracy", N_("balanced accuracy"), 1, balanced_accuracy),
        OfConfusion("precision", N_("precision"), 1, precision, per_class=True),
        OfConfusion("recall", N_("recall"), 1, recall, per_class=True),
        OfConfusion("specificity", N_("specificity"), 1, specificity, per_class=True),
        OfConfusion("f1", N_("F1"), 1, f_beta, per_class=True),
        OfConfusion("g_mean", N_("G-mean"), 1, g_mean),
        OfConfusion("kappa", N_("kappa"), 1, kappa, lowest=-1),
        OfConfusion("mcc", N_("MCC"), 1, mcc, lowest=-1),
        MeanLoss("cost", N_("cost"), -1, _cost, _cost_limits, in_cost_units=True),
        Area("auc", N_("AUC"), 1, area_by_round, needs_probabilities=True),
        OfRanking(
            "average_precision",
            N_("average precision"),
            1,
            average_precision,
            needs_probabilities=True,
        ),
        MeanLoss(
            "log_loss", N_("log loss"), -1, _log_loss, _zero_or_more, needs_probabilities=True
        ),
        MeanLoss(
            "brier", N_("Brier score"), -1, _squared_error, _brier_limits, needs_probabilities=True
        ),
    )
}


def metric_named(spec: str) -> Metric:
    """From a name with any settings, as in f_score:beta=2."""
    name, _, settings = str(spec).partition(":")
    if name in AT_TOP:
        raise InputError(gettext("--metric {name} needs compare with --top.").format(name=name))
    names = [*METRICS, *ADJUSTABLE]
    name = names[locate(name, names, gettext("There is no metric {name}."))]
    if name in ADJUSTABLE:
        formula = with_settings(ADJUSTABLE[name], settings)
        return WithSettings(spec_of(formula), name, 1, formula, per_class=True)
    if settings.strip():
        message = gettext("The metric {name} has no settings. Those that do are {others}.")
        examples = [each.example for each in ADJUSTABLE.values()]
        raise InputError(message.format(name=name, others=listing(examples)))
    return METRICS[name]
