"""What every estimator promises, as scikit-learn itself checks it."""

import pickle
import re
from unittest import SkipTest

import pytest
from sklearn.utils.estimator_checks import estimator_checks_generator

from tests.estimators.helpers import CLASSIFIERS, NAMES, estimator, pandas_rows, polars_rows

DRAWS_ROWS = "Its random draws over rows differ between a weighted row and copies of it."
COUNTS_ROWS = "k counts rows, whose weights only scale their votes."
WEIGHTS_ARE_NOT_COPIES = {
    **dict.fromkeys(["CARTClassifier", "ForestClassifier", "GeneticRulesClassifier"], DRAWS_ROWS),
    **dict.fromkeys(["NeuralNetClassifier", "PerceptronClassifier"], DRAWS_ROWS),
    **dict.fromkeys(["KNNClassifier", "KNNRegressor", "CaseBasedClassifier"], COUNTS_ROWS),
    **dict.fromkeys(["AdditiveClassifier", "BoostClassifier", "EnsembleClassifier"], DRAWS_ROWS),
}
CHECKED_IN_FULL = {"NaiveBayesClassifier", "KNNRegressor"}
OF_INHERITED_CODE = re.compile(
    "sparse|dtype|not_an_array|f_contiguous|supervised_y|classifiers_classes|n_features_in"
    "|sample_weights_(list|pandas|shape)|predict1d|takes_y|returns_self|is_fitted|pipeline"
)
"""Checks of how `X` and `y` are taken, which is over before any learner sees the rows."""


def applies(check, name):
    title, variant = check.func.__name__, check.keywords
    if "sample_weight_equivalence" in title and name in WEIGHTS_ARE_NOT_COPIES:
        return False
    if name in CHECKED_IN_FULL:
        return True
    if title in ("check_classifiers_train", "check_estimators_pickle"):
        return variant == {"readonly_memmap": True}  # which does all that the others do
    return not OF_INHERITED_CODE.search(title)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", NAMES)
def test_scikit_learn_s_own_checks(name):
    passed = set()
    for instance, check in estimator_checks_generator(estimator(name)):
        if applies(check, name):
            try:
                check(instance)
            except SkipTest:
                continue
            passed.add(check.func.__name__)
    assert len(passed) > 25
    assert {"check_classifiers_train", "check_regressors_train"} & passed


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_raw_frames_of_either_kind_give_the_same_answers_and_pickle(name):
    (X, y), (pandas_X, pandas_y) = polars_rows(), pandas_rows()
    first = estimator(name).fit(X, y)
    second = pickle.loads(pickle.dumps(estimator(name).fit(pandas_X, pandas_y)))
    predicted = first.predict(X.with_columns(y)).tolist()
    assert predicted == second.predict(pandas_X).tolist() == first.model_.predict(X).tolist()
    assert (second.n_features_in_, second.feature_names_in_.tolist()) == (5, X.columns)
