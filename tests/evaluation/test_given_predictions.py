import numpy as np
import pytest
from scipy import stats

import terazi
from tests import oracles

Z = stats.norm.ppf(0.975)
POSITIVE = np.arange(60) % 3 == 0
NOISE = np.random.default_rng(0).random((3, 60))
SCORES = dict(
    zip(["s1", "s2", "s3"], (POSITIVE * [[0.7], [0.3], [0]] + NOISE).round(1), strict=True)
)
RIGHT = {"p1": np.arange(60) < 54, "p2": np.arange(60) < 48, "p3": np.arange(60) < 40}


def scored(columns=None, **options):
    decided = {name: np.where(right == POSITIVE, "yes", "no") for name, right in RIGHT.items()}
    table = {"truth": np.where(POSITIVE, "yes", "no"), **decided, **SCORES, **(columns or {})}
    options = {"predicted": list(RIGHT), "scores": list(SCORES), "positive": "yes"} | options
    return terazi.score(table, "truth", **options).to_dict()


def test_accuracies_have_wilson_s_intervals_and_areas_delong_s():
    result = scored()
    for entry, right in zip(result["predictions"], RIGHT.values(), strict=True):
        assert entry["accuracy_interval"] == pytest.approx(oracles.wilson(right.mean(), 60, Z))
    for entry, scores in zip(result["scores"], SCORES.values(), strict=True):
        wins = oracles.pair_wins(POSITIVE, scores)
        interval = stats.norm.interval(0.95, wins.mean(), oracles.delong_error(wins))
        assert entry["auc"] == pytest.approx(wins.mean())
        assert entry["auc_interval"] == pytest.approx(np.clip(interval, 0, 1))


def test_classes_and_scores_are_two_families_of_exact_tests():
    tests = scored()["tests"]
    assert [test["method"] for test in tests] == ["mcnemar"] * 3 + ["delong"] * 3
    assert [test["p"] for test in tests[:3]] == pytest.approx([2 / 2**6, 2 / 2**14, 2 / 2**8])
    for family in (tests[:3], tests[3:]):
        adjusted = oracles.holm([test["p"] for test in family])
        assert [test["p_adjusted"] for test in family] == pytest.approx(adjusted)
    belief = stats.norm(6 / 60, np.sqrt(6) / 60)
    assert tests[0]["p_negligible"] == pytest.approx(belief.cdf(0.01) - belief.cdf(-0.01))


@pytest.mark.parametrize("direction", [1, -1])
def test_with_weights_an_area_s_interval_is_normal_and_stays_between_0_and_1(direction):
    weights = 1.0 + np.arange(60) % 4
    scores = direction * np.where(np.arange(60) == 3, 0, SCORES["s1"])
    (entry,) = scored({"w": weights, "s": scores}, scores="s", weight="w")["scores"]

    pairs = np.outer(weights[POSITIVE], weights[~POSITIVE])
    wins = oracles.pair_wins(POSITIVE, scores)
    area = np.average(wins, weights=pairs)
    deviations = (wins - area) * pairs / pairs.sum()
    error = np.sqrt((deviations.sum(axis=0) ** 2).sum() + (deviations.sum(axis=1) ** 2).sum())
    interval = np.array(stats.norm.interval(0.95, area, error))
    assert ((interval < 0) | (interval > 1)).any()
    assert entry["auc_interval"] == pytest.approx(interval.clip(0, 1))


def test_the_total_cost_adds_up_each_row_s_cost():
    (entry,) = scored(predicted="p3", costs={("yes", "no"): 5})["predictions"]
    assert entry["metrics"]["total_cost"] == np.where(POSITIVE, 5, 1)[~RIGHT["p3"]].sum()
