import pytest
from sklearn.svm import SVC

import terazi
from terazi.api.comparison_run import ComparisonRun
from terazi.options.jobs import CompareOptions
from tests.helpers import mixed

FRAME = mixed(300)
OPTIONS = {"models": ["c45:max_depth=1", "forest:trees=20"], "resampling": "cv:3"}


@pytest.fixture(scope="module")
def result():
    return terazi.compare(FRAME, **OPTIONS)


def test_a_model_is_picked_by_its_name_or_its_part_in_the_verdict(result):
    assert result.pick("recommended") is result.pick("best") is result.model
    assert result.model.name == "forest:trees=20"
    assert result.pick("readable") is result.pick("C45:max_depth=1")
    alone = terazi.train(FRAME, model="c45:max_depth=1")
    assert (result.pick("readable").predict_proba(FRAME) == alone.predict_proba(FRAME)).all()


def test_the_picked_model_is_saved_and_explained_with_its_own_promise(cli, write, result):
    data = write("things.csv", FRAME.write_csv())
    model, report = data.with_name("m.terazi"), data.with_name("r.html")
    models = [word for name in OPTIONS["models"] for word in ("--model", name)]
    outputs = ["--pick", "readable", "--save", model, "--report", report]
    found = cli.json("compare", data, *models, "--resampling", "cv:3", *outputs)
    assert found == result.to_dict()
    own = next(each for each in found["models"] if each["name"] == "c45:max_depth=1")
    promise = {"metric": "accuracy", "score": own["score"], "interval": own["interval"]}
    assert cli.json("explain", model)["promise"] == promise
    page = report.read_text(encoding="utf-8")
    for part in ("Use forest:trees=20", "How c45:max_depth=1 decides", "--pick readable"):
        assert part in page


def test_importances_are_the_picked_model_s():
    result = terazi.compare(FRAME, pick="readable", importance=True, **OPTIONS)
    needed = [each["column"] for each in result.to_dict()["importance"] if each["loss"]]
    assert needed == ["size"]


def test_a_wrong_name_is_refused_before_any_model_is_fitted(result):
    with pytest.raises(terazi.InputError, match="no model 'nb' to pick"):
        ComparisonRun(CompareOptions(FRAME, pick="nb", **OPTIONS))
    with pytest.raises(terazi.InputError, match="Did you mean 'readable'"):
        result.pick("readible")


def test_a_model_s_own_name_comes_before_a_role():
    result = terazi.compare(FRAME, models={"best": "c45:max_depth=1", "nb": "nb"}, pick="best")
    assert (result.to_dict()["verdict"]["best"], result.model.name) == ("nb", "best")


def test_a_picked_model_that_fails_is_not_replaced_and_hides_no_result():
    models = {"nb": "nb", "broken": SVC(C=-1)}
    result = terazi.compare(FRAME, models=models, pick="broken", resampling="cv:3", importance=True)
    assert "Use nb" in str(result)
    with pytest.raises(terazi.InputError, match="'broken' cannot be picked"):
        _ = result.model
