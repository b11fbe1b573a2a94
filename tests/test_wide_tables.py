"""Columns that are worked on together give the answers that each gives alone."""

from dataclasses import astuple

import numpy as np
import polars as pl
import pytest

import terazi
from terazi.data.columns import short_columns, spellings
from terazi.data.columns import text as column_text
from terazi.data.reading.dataset import read_dataset
from terazi.data.resampling.splits import k_folds
from terazi.evaluation import data_checks
from terazi.learners.boosting.screening import screened
from terazi.learners.moments import known_moments
from terazi.learners.neural.quantiles import SortedColumn, quantiles_and_spreads
from terazi.learners.relevance import relevance, relevances
from terazi.learners.specs import learner_for
from terazi.messages.errors import InputError
from terazi.options.reading import TableOptions
from tests.helpers import context_for, fit, table_of

POOLS = [
    ["0", "1"],
    ["1.5", "-2.25", "1e-3", "0.125", " 7 ", "NA", None],
    ["1.234", "5.678", "9.000", "12"],
    ["007", "012", "100"],
    ["AA", "aa", "AG", " GG", "NA", "?"],
    ["0/0", "0/1", "1/1"],
    ["1", "2", "3", ">3"],
    ["5%", "10%", "-999"],
    ["08:30", "14:00"],
    ["2024-01-31", "2023-12-01"],
    ["one two three four", "five six seven"],
    ["é", "e\u0301", "x"],
    ["", None],
]


def wide(n_rows, n_columns, seed=0, shift=2.0):
    """Noise, but for the last three columns."""
    random = np.random.default_rng(seed)
    labels = np.arange(n_rows) % 2
    numbers = random.normal(size=(n_columns, n_rows))
    numbers[-3:] += shift * labels
    columns = {f"g{place:04}": values.round(2) for place, values in enumerate(numbers)}
    return columns | {"y": np.array(["a", "b"])[labels]}


def awkward(seed):
    random = np.random.default_rng(seed)
    labels = random.integers(0, 3, 60)
    columns = {"empty": np.full(60, np.nan), "constant": np.ones(60)}
    for place in range(110):
        values = random.normal(size=60).round(place % 3) + labels * (place % 7) ** 2
        columns[f"g{place}"] = np.where(random.random(60) < place % 5 / 5, np.nan, values)
    columns["scattered"] = (labels + 3 * random.integers(0, 3, 60)) * 1.5
    columns["named"] = np.array(["p", "q", "r"])[labels]
    return table_of(columns | {"y": np.array(["a", "b", "c"])[labels]})


def read(columns, **options):
    try:
        dataset = read_dataset(columns, TableOptions.from_keywords(options))
    except InputError as error:
        return str(error)
    table = dataset.table
    numbers = np.nan_to_num(table.numbers, nan=-1e9).tolist()
    return table.schema, numbers, table.codes.tolist(), table.notices, dataset.missing


@pytest.mark.parametrize(
    "options",
    [{}, {"missing": ["-999", "1"]}, {"not_missing": ["NA"]}, {"decimal": ","}, {"nominal": "c1"}],
)
@pytest.mark.parametrize("extra", [["1,5", "2,25"], ["inf", "1", "2"], ["1e400", "2"], ["1", "x"]])
def test_columns_read_together_are_read_as_alone(monkeypatch, options, extra):
    random = np.random.default_rng(0)
    columns = {
        f"c{place}": [pool[each] for each in random.integers(0, len(pool), 40)]
        for place, pool in enumerate([*POOLS, extra])
    }
    columns |= {"row": list(map(str, range(40))), "y": ["a", "b"] * 20}
    alone = read(columns, **options)
    monkeypatch.setattr(short_columns, "LEAST_COLUMNS", 1)
    monkeypatch.setattr(short_columns, "BATCH_CELLS", 200)
    assert read(columns, **options) == alone


def calls_of(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)

    def counted(*arguments, **keywords):
        calls.append(name)
        return original(*arguments, **keywords)

    monkeypatch.setattr(owner, name, counted)
    return calls


def test_plain_columns_are_not_tidied_one_by_one(monkeypatch, tmp_path):
    levels = {f"n{place}": ["AA", "AG", "GG"] * 10 for place in range(200)}
    pl.DataFrame(levels | wide(30, 200)).write_csv(tmp_path / "wide.csv")
    calls = calls_of(monkeypatch, column_text, "tidy")
    table = table_of(tmp_path / "wide.csv")
    assert (len(table.numbers), len(table.codes)) == (200, 200)
    assert len(calls) < 10


def test_columns_in_doubt_share_one_look_at_the_others(monkeypatch):
    calls = calls_of(monkeypatch, spellings, "_marks_shown")
    table = table_of({f"g{place}": ["1.234", "5.678"] for place in range(60)} | {"y": ["a", "b"]})
    assert table.numbers[:, 0].tolist() == [1.234] * 60
    assert len(calls) == 1


@pytest.mark.parametrize("seed", range(3))
def test_relevance_together_is_as_alone(seed):
    table = awkward(seed)
    for feature, found in enumerate(relevances(table)):
        alone = relevance(table, feature, table.all_rows, table.weights)
        assert astuple(found) == pytest.approx(astuple(alone), abs=1e-9)


@pytest.mark.parametrize("seed", range(3))
def test_no_giveaway_is_cleared(monkeypatch, seed):
    table = awkward(seed)
    monkeypatch.setattr(data_checks, "quoted", " ".join)
    together = list(data_checks._giveaways(table))
    monkeypatch.setattr(data_checks, "LEAST_COLUMNS_TOGETHER", 10**6)
    assert together == list(data_checks._giveaways(table))
    assert {"scattered", "named", "g5"} <= set(together[0].message.split())


def test_moments_and_quantiles_together_are_as_alone():
    table = awkward(0)
    means, deviations = known_moments(table.numbers, table.weights)
    quantiles, spreads = quantiles_and_spreads(table.numbers, table.weights, [0.05, 0.95])
    for place, values in enumerate(table.numbers):
        column = SortedColumn.of(values, table.weights)
        known = column.values if len(column.values) else np.zeros(1)
        assert (means[place], deviations[place]) == pytest.approx((known.mean(), known.std()))
        assert quantiles[:, place].tolist() == column.quantiles([0.05, 0.95]).tolist()
        assert spreads[place] == column.spread()


def test_describe_shows_the_most_telling_columns_and_its_json_all():
    description = terazi.describe(wide(30, 400))
    assert "g0399" in str(description)
    assert "350 more columns are not shown" in str(description)
    assert len(description.to_dict()["ranking"]) == 400


def test_only_the_most_telling_columns_are_shuffled():
    columns = wide(40, 1100)
    importance = terazi.train(columns, model="c45").importance(columns)
    assert len(importance) == 30
    assert next(iter(importance)) in {"g1097", "g1098", "g1099"}


def test_sampled_reasons_are_refused_and_a_row_is_still_explained():
    columns = wide(20, 1100)
    model = terazi.train(columns, model="knn")
    with pytest.raises(InputError, match="more than 1,024 columns"):
        model.contributions(columns)
    assert model.explain(columns, row=1).startswith("Row 1")


def test_a_model_and_its_check_stay_short():
    model = terazi.train(wide(40, 400), model="nb")
    moved = {name: cells if name == "y" else cells + 9 for name, cells in wide(40, 400).items()}
    assert len(model.explain().splitlines()) < 120
    assert len(str(model.check(moved)).splitlines()) < 120


def test_screening_keeps_numbers_levels_and_blanks_that_tell():
    columns = wide(60, 1100)
    is_a = columns["y"] == "a"
    telling = {"level": np.where(is_a, "p", "q"), "holes": np.where(is_a, np.nan, 1.5)}
    table = table_of(telling | columns)
    (kept,) = screened(table, table.all_rows, [np.zeros(60, dtype=bool)])
    assert len(kept) == 200
    assert {"level", "holes", "g1097"} <= {table.schema.features[each].name for each in kept}


def test_screened_boosting_predicts_new_rows():
    table = table_of(wide(120, 1100))
    model = fit("boost:trees=40,bags=2", table, range(80))
    decided = model.probabilities(table, table.all_rows[80:]).argmax(axis=1)
    assert (decided == table.labels[80:]).mean() > 0.85


def test_screening_does_not_flatter_held_out_rows():
    table = table_of(wide(100, 4000, shift=0))
    splits = k_folds(table, table.all_rows, 5, 1, 0)
    _, held_out = learner_for("boost").learn_and_validate(table, splits, context_for(table))
    assert (held_out.argmax(axis=1) == table.labels[splits.test_rows]).mean() < 0.65
