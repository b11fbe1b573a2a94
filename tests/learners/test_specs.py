import pytest

from terazi import InputError
from terazi.learners.specs import learner_for


def test_settings_take_their_own_types():
    learner = learner_for(" KNN: k=7 , vote=Inverse_Square")
    assert (learner.name, learner.k, learner.vote) == ("knn", 7, "inverse_square")
    tree = learner_for("c45:pruning=none,max_depth=none,confidence=.1")
    assert (tree.pruning, tree.max_depth, tree.confidence) == ("none", None, 0.1)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("kn", "no model 'kn'. Did you mean 'knn'"),
        ("knn:votes=majority", "no setting 'votes'. Did you mean 'vote'"),
        ("knn:k=2.5", "must be a whole number"),
        ("knn:k=0", "must be a whole number from 1"),
        ("knn:vote=loudest", "one of majority, inverse and inverse_square"),
        ("nb:smoothing=nan", "a number of 0 or more"),
        ("mlp:hidden=8by4", "hidden of mlp must be .* widths such as 64x32, .* not '8by4'"),
        ("cbr:condense=often", "must be true or false, not 'often'"),
        ("cbr:column_weights=some", "must be learned, equal, or a dict"),
        ("cbr:similarities=some", "must be a dict"),
        ("knn:5", "NAME=VALUE"),
    ],
)
def test_a_wrong_spec_is_named(spec, message):
    with pytest.raises(InputError, match=message):
        learner_for(spec)


def test_a_setting_may_be_written_with_a_hyphen():
    assert learner_for("c45:max-depth=3").max_depth == 3
