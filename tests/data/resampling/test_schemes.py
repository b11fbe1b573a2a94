import numpy as np
import pytest

from terazi import InputError
from terazi.data.reading.dataset import read_dataset
from terazi.data.resampling.schemes import resample
from terazi.options.reading import TableOptions
from tests.helpers import mixed, table_of

SCHEMES = {"cv:5": 5, "cv:4x2": 8, "loo": 90, "holdout:0.5": 1, "subsample:7": 7, "bootstrap:9": 9}


def with_role(role, values):
    frame = mixed(90).with_columns(role=values)
    return read_dataset(frame, TableOptions(target="kind"), **{role: "role"}).table


@pytest.mark.parametrize(("spec", "rounds"), SCHEMES.items())
def test_a_round_tests_exactly_the_rows_that_it_did_not_train_on(spec, rounds):
    splits = resample(table_of(mixed(90)), spec, 0).splits
    assert len(splits) == rounds
    for index in range(rounds):
        assert set(splits.test(index)) == set(range(90)) - set(splits.train(index)) != set()


def test_sizes_are_the_textbook_s():
    table = table_of(mixed(900))
    assert table.class_weights(resample(table, "holdout:0.5", 0).splits.test(0)).tolist() == [
        225,
        225,
    ]
    assert len(resample(table, "subsample:3", 0).splits.test(0)) == 300
    bootstrap = resample(table, "bootstrap:50", 0).splits
    assert len(bootstrap.train(0)) == 900
    assert len(bootstrap.test_rows) / 50 / 900 == pytest.approx(0.368, abs=0.01)


@pytest.mark.parametrize("spec", SCHEMES)
def test_a_group_is_never_on_both_sides(spec):
    table = with_role("group", np.random.default_rng(0).integers(12, size=90))
    splits = resample(table, spec, 0).splits
    for index in range(len(splits)):
        assert len(splits.test(index))
        assert not set(table.groups[splits.train(index)]) & set(table.groups[splits.test(index)])


@pytest.mark.parametrize("spec", [None, "cv:3", "holdout:0.2"])
def test_time_order_trains_on_the_past_only(spec):
    table = with_role("time", np.random.default_rng(0).integers(20, size=90))
    splits = resample(table, spec, 0).splits
    for index in range(len(splits)):
        assert table.times[splits.train(index)].max() < table.times[splits.test(index)].min()
    with pytest.raises(InputError, match="train on the future"):
        resample(table, "bootstrap:10", 0)


@pytest.mark.parametrize("spec", ["cv:x", "holdout:1", "holdout:0.0", "kfold", "bootstrap:999999"])
def test_a_wrong_scheme_is_refused(spec):
    with pytest.raises(InputError, match="esampling"):
        resample(table_of(mixed()), spec, 0)
