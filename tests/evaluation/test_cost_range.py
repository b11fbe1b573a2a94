from itertools import takewhile

import numpy as np
import pytest

from tests.evaluation.scripted import compare_scripted, table_with

RANDOM = np.random.default_rng(0)
RISK = RANDOM.beta(1, 2, 600).round(3)
POSITIVE = RANDOM.random(600) < RISK
# The first model knows only which decision is the cheaper at a cost ratio of 4.1.
MODELS = {"coarse": np.where(RISK > 1 / 5.1, 0.6, 0.02), "fine": RISK}
TABLE = table_with(POSITIVE, MODELS)


def range_of(costs, table=TABLE, **options):
    verdict = compare_scripted(table, test=table, costs=costs, **options)["verdict"]
    return verdict["recommended"], verdict["cost_range"]


def mean_cost(probabilities, ratio):
    says_yes = probabilities * ratio > 1 - probabilities
    return np.mean(ratio * (POSITIVE & ~says_yes) + (~POSITIVE & says_yes))


@pytest.mark.parametrize("share", [0.01, 0.03])
@pytest.mark.parametrize(
    ("costs", "mistake"),
    [
        ({("yes", "no"): 4.1}, 2.55),
        ({("yes", "no"): 41, ("no", "yes"): 10}, 25.5),
        ({("yes", "no"): 2.1, ("yes", "yes"): -2}, 2.55),
    ],
)
def test_the_range_ends_where_deciding_again_puts_the_model_over_the_margin(costs, mistake, share):
    recommended, found = range_of(costs, margin=share * mistake)
    models = MODELS | {"baseline": np.full(600, POSITIVE.mean())}

    def holds(ratio):
        least = min(mean_cost(each, ratio) for each in models.values())
        return mean_cost(models[recommended], ratio) - least <= share * (ratio + 1) / 2

    steps = 2 ** (np.arange(21) / 4)
    low, high = (list(takewhile(holds, ratios))[-1] for ratios in (4.1 / steps, 4.1 * steps))
    assert (recommended, found["actual"], found["predicted"]) == ("coarse", "yes", "no")
    assert low < 4.1 < high < 4.1 * 32
    assert (found["low"], found["ratio"], found["high"]) == pytest.approx((low, 4.1, high))


def test_the_search_ends_32_fold_away():
    _, found = range_of(
        {("no", "yes"): 3}, table_with(POSITIVE, {"flawless": POSITIVE * 1.0}), margin=0
    )
    assert (found["actual"], found["predicted"]) == ("no", "yes")
    assert (found["low"], found["high"]) == pytest.approx((3 / 32, 3 * 32))


@pytest.mark.parametrize(
    ("cost", "options"), [(4, {"metric": "accuracy"}), (4, {"threshold": 0.3}), (0, {})]
)
def test_there_is_no_range_unless_costs_rank_and_decide_and_every_mistake_costs(cost, options):
    assert range_of({("yes", "no"): cost}, **options)[1] is None


def test_deciding_again_gives_a_tie_to_the_commoner_class():
    positive = np.arange(100) < 70
    # Flawless for as long as an even chance counts as a "yes": down to equal costs.
    _, found = range_of({("yes", "no"): 2}, table_with(positive, {"shy": positive / 2}), margin=0)
    assert found["low"] == pytest.approx(1)
