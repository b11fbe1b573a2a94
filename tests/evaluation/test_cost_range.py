import numpy as np
import pytest

import terazi
from terazi.evaluation.cost_range import STEPS, STRIDE_FOR_MANY, steps_that_hold
from tests.evaluation.scripted import compare_scripted, table_with
from tests.helpers import mixed

RANDOM = np.random.default_rng(0)
RISK = RANDOM.beta(1, 2, 3000).round(3)
POSITIVE = RANDOM.random(3000) < RISK
# Each is right about one end of the risks, and blurs the other.
MODELS = {
    "high": np.where(RISK < 0.3, 0.17, RISK),
    "low": np.where(RISK > 0.35, 0.56, RISK).clip(0.001),
}
TABLE = table_with(POSITIVE, MODELS)


def range_of(costs, table=TABLE, **options):
    verdict = compare_scripted(table, test=table, costs=costs, **options)["verdict"]
    return verdict["recommended"], verdict["cost_range"]


@pytest.mark.parametrize("ratio", [1.5, 3, 9])
def test_a_run_at_any_cost_inside_the_range_recommends_the_same(ratio):
    recommended, found = range_of({("yes", "no"): ratio})
    assert (found["actual"], found["predicted"], found["ratio"]) == ("yes", "no", ratio)
    assert found["low"] < found["high"]
    for inside in np.geomspace(found["low"], found["high"], 6):
        assert range_of({("yes", "no"): float(inside)})[0] == recommended


def test_the_range_ends_before_the_advice_changes():
    (one, lower), (other, higher) = (range_of({("yes", "no"): ratio}) for ratio in (1.5, 9))
    assert (one, other) == ("high", "low")
    assert lower["high"] < higher["low"]


@pytest.mark.parametrize(
    "costs", [{("yes", "no"): 90, ("no", "yes"): 10}, {("yes", "no"): 7, ("yes", "yes"): -2}]
)
def test_only_the_ratio_of_what_the_mistakes_add_matters(costs):
    assert range_of(costs) == range_of({("yes", "no"): 9})


def test_the_search_ends_32_fold_away():
    _, found = range_of({("no", "yes"): 3}, table_with(POSITIVE, {"flawless": POSITIVE * 1.0}))
    assert (found["actual"], found["predicted"]) == ("no", "yes")
    assert (found["low"], found["high"]) == pytest.approx((3 / 32, 3 * 32))


@pytest.mark.parametrize(
    ("cost", "options"), [(4, {"metric": "accuracy"}), (4, {"threshold": 0.3}), (0, {})]
)
def test_there_is_no_range_unless_costs_rank_and_decide_and_every_mistake_costs(cost, options):
    assert range_of({("yes", "no"): cost}, **options)[1] is None


@pytest.mark.parametrize("model", ["c45", "nb:smoothing=1/2"])
def test_nothing_is_claimed_for_a_model_that_other_costs_would_fit_differently(model):
    result = terazi.compare(mixed(), models=[model], costs={("a", "b"): 2}, resampling="cv:3")
    verdict = result.to_dict()["verdict"]
    assert verdict["recommended"] == model
    assert verdict["cost_range"]["low"] == verdict["cost_range"]["high"] == 2


def test_nothing_is_claimed_for_the_baseline():
    recommended, found = range_of({("yes", "no"): 2}, table_with(POSITIVE, {"blind": RISK * 0}))
    assert (recommended, found["low"], found["high"]) == ("baseline", 2, 2)


def test_the_ensemble_s_probabilities_do_not_move_with_the_costs():
    def log_loss(cost):
        models = ["c45", "rules", "nb", "logistic", "ensemble"]
        result = terazi.compare(mixed(), models=models, costs={("a", "b"): cost}, resampling="cv:3")
        found = next(each for each in result.to_dict()["models"] if each["name"] == "ensemble")
        return found["metrics"]["log_loss"]

    assert log_loss(1) == log_loss(6)


def test_strides_find_the_same_end_in_fewer_tries():
    for last in range(STEPS + 1):
        tried = []

        def holds(step, last=last, tried=tried):
            tried.append(step)
            return step <= last

        assert steps_that_hold(holds, STRIDE_FOR_MANY) == last
        assert len(tried) <= 8
        assert steps_that_hold(holds, 1) == last
