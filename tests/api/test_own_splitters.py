"""scikit-learn's splitters, with `cross_val_score` as the oracle."""

import pickle

import numpy as np
import pytest
from sklearn import model_selection as selection
from sklearn.tree import DecisionTreeClassifier

import terazi

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(60, 12))
Y = (X[:, 10] + X[:, 2] + RANDOM.normal(size=60) / 2 > 0).astype(int)
GROUPS = RANDOM.permutation(60) % 12
ROWS = np.arange(60)
TREE = DecisionTreeClassifier(max_features=3, random_state=1)  # it feels the columns' order


class ByParity:
    def split(self, X, y):
        yield from ((ROWS[each::2], ROWS[1 - each :: 2]) for each in (0, 1))


def compared(resampling, y=Y, models=None, **options):
    return terazi.compare(X, y, models=models or {"tree": TREE}, resampling=resampling, **options)


def rounds(result, name="tree"):
    return result.scores.filter(name=name)["rounds"].item().to_list()


@pytest.mark.parametrize(
    ("splitter", "groups"),
    [
        (selection.KFold(4), None),
        (selection.StratifiedKFold(3, shuffle=True, random_state=2), None),
        (selection.RepeatedStratifiedKFold(n_splits=2, n_repeats=2, random_state=0), None),
        (selection.GroupKFold(3), GROUPS),
        (selection.StratifiedGroupKFold(3), GROUPS),
        (selection.LeaveOneOut(), None),
        (selection.LeaveOneGroupOut(), GROUPS),
        (selection.ShuffleSplit(3, test_size=0.2, train_size=0.5, random_state=0), None),
        (selection.StratifiedShuffleSplit(1, test_size=0.3, random_state=0), None),
        (selection.TimeSeriesSplit(3, gap=2), None),
        (selection.PredefinedSplit(ROWS % 3 - 1), None),
        ([(ROWS[:40], ROWS[40:]), (list(range(20, 60)), list(range(20)))], None),
    ],
)
def test_each_round_scores_as_in_scikit_learn(splitter, groups):
    result = compared(splitter, group=groups)
    expected = selection.cross_val_score(TREE, X, Y, cv=splitter, groups=groups)
    assert rounds(result) == pytest.approx(expected)
    assert result.verdict.caveat is None
    assert (result.scores["low"] < result.scores["high"]).all()
    assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()


def test_a_class_of_ones_own_a_generator_and_masks_give_the_same_rounds():
    expected = selection.cross_val_score(TREE, X, Y, cv=list(ByParity().split(X, Y)))
    masks = [(each == ROWS % 2, each != ROWS % 2) for each in (0, 1)]
    for given in ByParity(), ByParity().split(X, Y), masks:
        result = compared(given)
        assert rounds(result) == pytest.approx(expected)
        assert "0x" not in result.to_dict()["resampling"] + result._command


def test_rounds_like_our_own_get_our_own_figures():
    ours = compared("loo", models=["nb", "c45"])
    for given in selection.LeaveOneOut(), selection.KFold(60, shuffle=True, random_state=0):
        theirs = compared(given, models=["nb", "c45"])
        for column in "score", "low", "high":
            assert theirs.scores[column].to_list() == pytest.approx(ours.scores[column].to_list())


def test_positions_are_of_the_rows_as_given_though_some_are_set_aside_or_written_out():
    y, counts = np.where(ROWS % 7, Y, np.nan), ROWS % 4
    splitter = selection.KFold(3)
    result = compared(splitter, y, weight=counts, weight_kind="counts")
    for number, (train, test) in enumerate(splitter.split(X), 1):
        train, test = (np.repeat(rows, (counts * ~np.isnan(y))[rows]) for rows in (train, test))
        assert result.predictions.filter(round=number)["row"].to_list() == (test + 1).tolist()
        expected = TREE.fit(X[train], y[train]).score(X[test], y[test])
        assert rounds(result)[number - 1] == pytest.approx(expected)
    assert compared(selection.StratifiedKFold(3), y).predictions.height == 51


def test_an_ensemble_learns_nothing_from_later_rounds():
    def second_round(y):
        models = ["nb", "logistic", "ensemble"]
        result = compared(selection.TimeSeriesSplit(3), y, models)
        return result.predictions.filter(round=2)["ensemble p(1)"].to_list()

    assert second_round(Y) == second_round(np.where(ROWS < 45, Y, 1 - Y))


@pytest.mark.parametrize(
    ("resampling", "options", "cause"),
    [
        ([(ROWS, ROWS[:30]), (ROWS[:30], ROWS[30:])], {}, "Round 1 tests rows that it also"),
        ([(ROWS[:30], [40, 40, 41, 42, 43])], {}, "more than once"),
        (list(selection.KFold(3).split(X)), {"group": GROUPS}, "rows of a group"),
        (selection.KFold(3), {"time": ROWS}, "later than"),
        (selection.KFold(3), {"y": ROWS // 20}, "100% of the tested rows"),
    ],
)
def test_unsuited_rounds_get_scores_and_no_claims(resampling, options, cause):
    result = compared(resampling, models=["nb", "c45"], by=ROWS % 2, steps=True, **options)
    entries, verdict = result.to_dict(), result.verdict
    (notice,) = (each for each in result.warnings if each.code == "no-intervals")
    assert cause in notice.message
    assert verdict.caveat == entries["verdict"]["caveat"] == notice.message
    assert notice.message in " ".join(result._text().split())
    assert result.scores["score"].null_count() == 0
    assert [each["interval"] for each in entries["models"] + entries["groups"]] == [[None] * 2] * 5
    assert (entries["tests"], verdict.tied, verdict.beats_baseline) == ([], (), False)
    assert entries["verdict"]["expected_score"] is None
    assert result.pick("nb").check(X).expected_interval is None


def test_the_report_of_unsuited_rounds_says_so():
    result = compared([(ROWS, ROWS)] * 2, models=["nb"], costs={(1, 0): 3})
    page = result._page()
    assert "tests rows that it also trains on" in page
    assert "Which models differ" not in page
    assert "resampling=splits" in page


@pytest.mark.parametrize(
    ("resampling", "problem"),
    [
        (selection.GroupKFold(3), "Give group="),
        (selection.KFold(100), "could not split"),
        (selection.KFold, "must be a scheme"),
        (0.3, "must be a scheme"),
        (iter(()), "no round"),
        ([(ROWS[:9], [60])], "from 0 to 59"),
        ([(ROWS[:9], [-1])], "from 0 to 59"),
        ([ROWS], "must be a pair"),
        ([([], ROWS)], "no row to train on"),
    ],
)
def test_what_gives_no_rounds_is_refused(resampling, problem):
    with pytest.raises(terazi.InputError, match=problem):
        compared(resampling)


def test_rank_takes_a_splitter_and_gives_a_frame():
    tables = {"one": np.c_[X, Y], "two": np.c_[X, Y][:40]}
    ranking = terazi.rank(tables, models={"tree": TREE, "nb": "nb"}, resampling=selection.KFold(2))
    score = ranking.scores.filter(name="tree", table="one")["score"].item()
    assert score == pytest.approx(
        selection.cross_val_score(TREE, X, Y, cv=selection.KFold(2)).mean()
    )
