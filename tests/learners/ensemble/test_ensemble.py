import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

import terazi
from terazi.learners.ensemble.selection import choose_weights, price_of
from tests.helpers import mixed

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")


def likelihoods(seed, noises, rows=3000):
    """Members that see the true log odds through so much noise of their own."""
    random = np.random.default_rng(seed)
    odds = random.normal(scale=2, size=rows)
    signs = np.where(random.random(rows) < 1 / (1 + np.exp(-odds)), 1, -1)
    seen = odds + np.array(noises)[:, None] * random.normal(size=(len(noises), rows))
    return 1 / (1 + np.exp(-signs * seen))


@pytest.mark.parametrize("seed", range(4))
def test_the_weights_are_as_good_as_the_best_on_a_fine_grid(seed):
    members = likelihoods(seed, [0.8, 1.2, 3])
    row_weights = np.random.default_rng(seed).integers(1, 4, members.shape[1]) * 1.0

    def loss(weights):
        return np.average(-np.log(weights @ members), weights=row_weights)

    grid = [np.array([a, b, 50 - a - b]) / 50 for a in range(51) for b in range(51 - a)]
    weights = choose_weights(members, row_weights, np.zeros(3))
    assert weights.sum() == pytest.approx(1)
    assert loss(weights) < 1.001 * min(map(loss, grid))


def test_a_member_must_earn_its_size():
    members, ones = likelihoods(0, [0.4, 0.5]), np.ones(3000)
    small, huge = price_of(1000), price_of(2_000_000)
    assert choose_weights(members, ones, np.array([small, small])).all()
    assert choose_weights(members, ones, np.array([huge, small])).tolist() == [0, 1]
    far_better = likelihoods(0, [0.2, 3])
    assert choose_weights(far_better, ones, np.array([huge, small]))[0] > 0.8


def test_its_probabilities_are_the_weighted_mean_of_its_members():
    frame = mixed(200, classes=3)
    model = terazi.train(frame, model="ensemble:members=nb+c45+knn:k=9")
    weights = json.loads(model.explain(format="json"))["members"]
    mean = sum(w * terazi.train(frame, model=m).predict_proba(frame) for m, w in weights.items())
    assert len(weights) > 1
    assert_allclose(model.predict_proba(frame), mean)


def test_a_wrong_member_is_refused_before_any_work():
    with pytest.raises(terazi.InputError, match="Did you mean 'boost'"):
        terazi.compare(mixed(), models=["nb", "ensemble:members=bost+nb"])
