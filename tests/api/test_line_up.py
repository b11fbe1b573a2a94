"""The order in which models are typed changes nothing."""

from itertools import permutations

import numpy as np
import pytest

import terazi
from tests.helpers import mixed

FRAME = mixed(90)
TWINS = ["nb", "nb:smoothing=1"]


def compared(models, **options):
    return terazi.compare(FRAME, models=models, jobs=1, **{"resampling": "cv:3"} | options)


def test_the_twins_tie_exactly():
    first, second, _ = compared(TWINS).to_dict()["models"]
    assert first["metrics"] == second["metrics"]


@pytest.mark.parametrize(
    ("models", "options"),
    [
        (["nb", "c45", "logistic", "ensemble"], {}),
        ([*TWINS, "ensemble"], {}),
        ([*TWINS, "ensemble"], {"resampling": "holdout:0.33"}),
        (["c45:min_leaf=3", "c45:min_leaf=4", "cart"], {"costs": "a as b=4"}),
        (["nb", "knn:k=500", "rules:file=absent.txt", "baseline"], {"resampling": "cv:2"}),
    ],
)
def test_a_comparison_prints_the_same_in_any_order(cli, write, models, options):
    data = write("table.csv", FRAME.write_csv())
    flags = ["--resampling", options.get("resampling", "cv:3"), "--jobs", 1, "--json"]
    flags += ["--cost", options["costs"]] if "costs" in options else []
    orders = [models, models[::-1], models[1:] + models[:1]]
    printed = {
        cli("compare", data, *flags, *(f"--model={each}" for each in order)) for order in orders
    }
    assert len(printed) == 1


def test_the_report_is_the_same_in_any_order(tmp_path):
    for place, order in enumerate([[*TWINS, "c45"], ["c45", *TWINS[::-1]]]):
        compared(order).save_report(tmp_path / f"{place}.html")
    assert (tmp_path / "0.html").read_text() == (tmp_path / "1.html").read_text()


def test_named_estimators_draw_the_same_seeds_in_any_order():
    def result(names):
        shared = np.random.RandomState(1)
        models = {name: terazi.ForestClassifier(trees=3, random_state=shared) for name in names}
        return compared(models).to_dict()

    assert result("ab") == result("ba")


@pytest.mark.parametrize("place", [0, 1])
def test_an_estimator_and_a_spec_of_one_name_both_run(place):
    models = ["nb"]
    models.insert(place, terazi.NaiveBayesClassifier())
    names = {each["name"] for each in compared(models).to_dict()["models"]}
    assert names == {"baseline", "nb", f"nb ({place + 1})"}


def test_an_ensemble_weighs_its_members_alike_in_any_order():
    def weights(members):
        model = terazi.train(FRAME, model="ensemble:members=" + "+".join(members))
        return [*model._trained.fitted.member_weights().items()]

    assert weights(TWINS) == weights(TWINS[::-1])


def test_a_ranking_is_the_same_in_any_order():
    tables = [mixed(60, seed) for seed in range(2)]
    results = [
        terazi.rank(tables, models=order, resampling="cv:2", jobs=1)
        for order in permutations([*TWINS, "c45"])
    ]
    assert len({repr(each.to_dict()) for each in results}) == 1
    assert len({str(each) for each in results}) == 1
