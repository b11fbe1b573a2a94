import math

import pytest
from scipy.stats import binomtest

from terazi.evaluation.uncertainty import StandardError


@pytest.mark.parametrize("right", [95, 70])
def test_a_corrected_score_rests_on_the_same_rows_as_the_measured_one(right):
    error = StandardError(math.sqrt(0.95 * 0.05 / 100), math.inf, 100)
    wilson = binomtest(right, 100).proportion_ci(method="wilson")
    assert error.interval(0.95, (0, 1), right / 100) == pytest.approx(tuple(wilson))
