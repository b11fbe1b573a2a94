import pickle

import numpy as np
import pytest
from sklearn.metrics import fbeta_score

import terazi
from terazi.metrics.catalog import metric_named
from tests.helpers import mixed

WEIGHTED = "weighted_accuracy:tp=2,fn=3,fp=5,tn=7"


@pytest.mark.parametrize("beta", [0.5, 1, 2])
@pytest.mark.parametrize("classes", [2, 3])
def test_f_score_is_scikit_learn_s(beta, classes):
    actual, predicted = np.random.default_rng(0).integers(classes, size=(2, 80))
    rows, positive = {"y": actual, "prediction": predicted}, 1 if classes == 2 else None
    result = terazi.score(rows, "y", positive=positive, metric=f"f_score:beta={beta}")
    average = "binary" if classes == 2 else "macro"
    expected = fbeta_score(actual, predicted, beta=beta, average=average)
    assert result.verdict.score == pytest.approx(expected)


def test_weighted_accuracy_is_the_course_s_and_by_default_plain_accuracy():
    def scored(metric):
        return terazi.score(matrix="150 40; 60 250", metric=metric).verdict.score

    right, wrong = 2 * 150 + 7 * 250, 3 * 40 + 5 * 60
    assert scored(WEIGHTED) == pytest.approx(right / (right + wrong))
    assert scored("weighted_accuracy") == 0.8


@pytest.mark.parametrize("metric", ["f_score:beta=2", WEIGHTED])
def test_its_interval_is_close_to_the_bootstrap_s(metric):
    actual, predicted = (np.repeat(list(each), [150, 40, 60, 250]) for each in ("aabb", "abab"))
    resampled = terazi.metrics.bootstrap_interval(actual, predicted, metric)
    verdict = terazi.score(matrix="150 40; 60 250", metric=metric).verdict
    assert verdict.interval == pytest.approx(resampled, abs=0.01)


def test_each_metric_has_one_spelling():
    assert metric_named("F_Score: beta = 2.0") == metric_named("f_score:beta=2")
    assert metric_named("weighted_accuracy:tn=1,fn=3,tp=2").name == "weighted_accuracy:tp=2,fn=3"


@pytest.mark.parametrize(
    ("spec", "said"),
    [
        ("f_score:beta=0,5", "with a point"),
        ("f_score:beta=-1", "from 0 to"),
        ("f_score:beta=nan", "from 0 to"),
        ("f_score:beta=1,beta=2", "twice"),
        ("weighted_accuracy:w1=2", "'tp', 'fn', 'fp' and 'tn'"),
        ("weighted_accuracy:fn=0,fp=0", "above 0"),
        ("f1:beta=2", "has no settings"),
    ],
)
def test_wrong_settings_are_refused(spec, said):
    with pytest.raises(terazi.InputError, match=said):
        metric_named(spec)


@pytest.mark.filterwarnings("ignore::terazi.Notice")
@pytest.mark.parametrize(
    ("metric", "title"), [("f_score:beta=2", "F2"), (WEIGHTED, "weighted acc")]
)
def test_it_ranks_tunes_and_is_kept_as_a_saved_model_s_promise(metric, title, tmp_path):
    options = {"models": ["nb:smoothing=1/50"], "resampling": "cv:3", "metric": metric}
    result = pickle.loads(pickle.dumps(terazi.compare(mixed(), **options)))
    best = result.to_dict()["models"][0]
    by_hand = terazi.score(matrix=best["confusion"], positive="no", metric=metric).verdict.score
    assert best["score"] == best["metrics"][metric] == pytest.approx(by_hand)
    assert len(best["tuning"]) == 2
    result.model.save(tmp_path / "model.terazi")
    model = terazi.load(tmp_path / "model.terazi")
    assert f"expect its {title}" in " ".join(repr(model).split())
    assert model.check(mixed(seed=1)).to_dict()["metric"] == metric
    assert (
        terazi.rank(
            [mixed(), mixed(seed=1)], **options | {"models": ["nb", "nb:smoothing=9"]}
        ).to_dict()["metric"]
        == metric
    )
