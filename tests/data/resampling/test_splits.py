import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from terazi.data.resampling.splits import k_folds
from tests.helpers import mixed, table_of


@given(rows=st.integers(6, 90), folds=st.integers(2, 12), seed=st.integers(0, 99))
def test_each_repeat_tests_every_row_once_with_classes_as_even_as_can_be(rows, folds, seed):
    table = table_of(mixed(rows, seed, 3))
    splits = k_folds(table, table.all_rows, folds, 2, seed)
    assert len(splits) == 2 * min(folds, rows)
    assert sorted(splits.test_rows[:rows]) == sorted(splits.test_rows[rows:]) == list(range(rows))
    by_fold = np.array([table.class_weights(splits.test(i)) for i in range(len(splits))])
    assert np.ptp(by_fold, axis=0).max() <= 1
    assert sorted([*splits.train(0), *splits.test(0)]) == list(range(rows))


def test_copies_of_a_row_stay_on_one_side():
    table = table_of(mixed(50))
    rows = np.sort(np.random.default_rng(0).integers(0, 50, 50)).astype(np.int32)
    splits = k_folds(table, rows, 5, 1, 0)
    for index in range(5):
        assert not set(splits.train(index)) & set(splits.test(index))
        assert len(splits.train(index)) + len(splits.test(index)) == 50
