from datetime import date, timedelta

import numpy as np
import pytest

import terazi
from terazi.evaluation.outliers import outlier_notices
from tests.helpers import table_of


def with_class(**columns):
    rows = len(next(iter(columns.values())))
    return columns | {"outcome": ["good", "bad"] * (rows // 2)}


def pressures(*wrong, rows=400):
    values = np.random.default_rng(0).normal(50, 10, rows).round(1)
    values[7 : 7 + len(wrong)] = wrong
    return values


def messages(**columns):
    return [notice.message for notice in outlier_notices(table_of(with_class(**columns)))]


def test_compare_train_and_describe_name_the_column_and_the_value():
    data = with_class(pressure=pressures(1e9))
    with pytest.warns(terazi.Notice) as caught:
        terazi.train(data, model="nb")
    for notices in (
        [each.message for each in caught],
        terazi.describe(data).warnings,
        terazi.compare(data, models="nb", resampling="cv:2").warnings,
    ):
        (message,) = [notice.message for notice in notices if notice.code == "outlier"]
        assert "'pressure' has 1 value, 1000000000," in message


@pytest.mark.parametrize("rows", [40, 400, 30_000])
@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        ([2890], "1 value, 2890,"),
        ([-999] * 6 + [np.nan], "6 values, such as -999,"),
        ([5000, 1e9], "2 values, such as 1000000000,"),
        ([-1e6, 1e5], "2 values, such as -1000000,"),
    ],
)
def test_far_values_do_not_hide_each_other(wrong, said, rows):
    (message,) = messages(pressure=pressures(*wrong, rows=rows))
    assert said in message


@pytest.mark.parametrize(
    ("scale", "far", "said"),
    [
        (1, 1e5 / 3, "33333.3333, far from the others, which lie from 0.14 to 14.29."),
        (1, -999.999, "-999.999, far from the others, which lie from 0.14 to 14.29."),
        (1e-4, 1, "1, far from the others, which lie from 0.000014 to 0.001429."),
    ],
)
def test_long_fractions_are_rounded(scale, far, said):
    (message,) = messages(ratio=[far, *(np.arange(1, 101) / 7 * scale), 1 * scale])
    assert said in message


def test_a_stray_date_is_spelled_as_a_date():
    days = [date(1970, 1, 1), *(date(2024, 1, 1) + timedelta(day) for day in range(99))]
    (message,) = messages(day=days)
    assert "1970-01-01, far from the others, which lie from 2024-01-01 to 2024-04-08" in message


def test_clean_columns_get_no_warning_however_skewed():
    random = np.random.default_rng(0)
    assert not messages(
        normal=pressures(),
        income=random.lognormal(10, 1.5, 400),
        mostly_zero=random.exponential(100, 400) * (random.random(400) < 0.1),
        rare_flag=1 * (np.arange(400) == 5),
        constant=np.ones(400),
        two_clusters=random.normal(size=400) + 1000 * (np.arange(400) < 100),
    )


def test_many_columns_share_one_warning_after_the_worst_three():
    said = messages(**{f"x{power}": pressures(10.0**power) for power in range(4, 9)})
    assert [message[:4] for message in said[:3]] == ["'x8'", "'x7'", "'x6'"]
    assert said[3:] == ["There are also values far from the rest in 'x5' and 'x4'."]


def test_of_the_real_tables_only_one_with_stray_dates_is_warned_of(shared):
    paths = sorted((shared / "data" / "frontier").glob("*.csv.gz"))
    warned = [path.name for path in paths if any(outlier_notices(table_of(path)))]
    assert warned == ["taxi_cancel.csv.gz"]
