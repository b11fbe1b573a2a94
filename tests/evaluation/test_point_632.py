import pytest

from terazi.evaluation.point_632 import point_632_plus
from terazi.metrics.catalog import METRICS
from tests.evaluation.builders import TWO_CLASSES, first, outcomes_of, right_on


def blended(metric, training_errors, held_out_errors):
    training, held_out = (right_on(~first(n, 100)) for n in (training_errors, held_out_errors))
    return point_632_plus(training, held_out, METRICS[metric], TWO_CLASSES)


def test_632_plus_weighs_the_held_out_error_by_the_relative_overfitting():
    weight = 0.632 / (1 - 0.368 * (0.3 - 0.1) / (0.5 - 0.1))
    expected = (1 - weight) * 0.1 + weight * 0.3
    assert blended("error_rate", 10, 30) == pytest.approx(expected)
    assert blended("accuracy", 10, 30) == pytest.approx(1 - expected)


def test_632_plus_gives_a_model_that_only_memorises_the_error_of_chance():
    assert blended("error_rate", 0, 50) == pytest.approx(0.5)


def test_632_plus_counts_overfitting_only_up_to_chance():
    assert blended("error_rate", 0, 70) == pytest.approx(0.632 * 0.7 + 0.368 * 0.5)


@pytest.mark.parametrize(("training", "held_out"), [(30, 20), (50, 60), (60, 70)])
def test_632_plus_is_plain_632_without_overfitting(training, held_out):
    expected = (0.368 * training + 0.632 * held_out) / 100
    assert blended("error_rate", training, held_out) == pytest.approx(expected)


def test_632_plus_takes_chance_from_the_training_rows():
    actual = first(20, 100)
    training, held_out = outcomes_of(actual, actual), right_on(~first(16, 100))
    weight = 0.632 / (1 - 0.368 * 0.16 / (2 * 0.2 * 0.8))
    blend = point_632_plus(training, held_out, METRICS["error_rate"], TWO_CLASSES)
    assert blend == pytest.approx(weight * 0.16)
