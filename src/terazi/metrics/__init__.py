"""Scores, curves and tests for predictions made by any classifier.

An undefined figure is NaN, never 0. `weights` are case weights. Of two classes the `positive` one
is by default the rarer; of more, a score is the mean over the classes for which it is defined,
unless `positive` or `average` says otherwise. Columns of probabilities follow `classes`, by
default in order of name; a single column is the positive class's.
"""

from terazi.metrics.curves import CalibrationCurve, ThresholdCurve
from terazi.metrics.of_decisions import (
    Confusion,
    accuracy,
    balanced_accuracy,
    bootstrap_interval,
    confusion_matrix,
    error_rate,
    f_score,
    g_mean,
    kappa,
    mcc,
    mean_cost,
    precision,
    recall,
    specificity,
    total_cost,
    weighted_accuracy,
)
from terazi.metrics.of_differences import (
    Difference,
    Friedman,
    corrected_t_test,
    delong_test,
    friedman_test,
    mcnemar_test,
    wilson_interval,
)
from terazi.metrics.of_scores import (
    brier,
    calibration_curve,
    log_loss,
    roc_auc,
    roc_auc_interval,
    threshold_curve,
)
from terazi.metrics.significance import holm

__all__ = [
    "CalibrationCurve",
    "Confusion",
    "Difference",
    "Friedman",
    "ThresholdCurve",
    "accuracy",
    "balanced_accuracy",
    "bootstrap_interval",
    "brier",
    "calibration_curve",
    "confusion_matrix",
    "corrected_t_test",
    "delong_test",
    "error_rate",
    "f_score",
    "friedman_test",
    "g_mean",
    "holm",
    "kappa",
    "log_loss",
    "mcc",
    "mcnemar_test",
    "mean_cost",
    "precision",
    "recall",
    "roc_auc",
    "roc_auc_interval",
    "specificity",
    "threshold_curve",
    "total_cost",
    "weighted_accuracy",
    "wilson_interval",
]
