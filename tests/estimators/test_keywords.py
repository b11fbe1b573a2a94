import doctest
import inspect
import re

import pytest
from sklearn.base import clone

import terazi
from tests.estimators.helpers import NAMES


def described_settings(kind):
    section = inspect.getdoc(kind).partition("Parameters\n")[2].partition("\n\nAttributes")[0]
    entries = re.findall(r"^(\w+) : (.*)\n((?:    .*\n?)*)", section, re.MULTILINE)
    return {name: (heading, " ".join(text.split())) for name, heading, text in entries}


@pytest.mark.parametrize("name", NAMES)
def test_every_setting_is_a_keyword_with_a_type_a_default_and_a_description(name):
    kind = getattr(terazi, name)
    keywords, described = inspect.signature(kind).parameters, described_settings(kind)
    assert list(described) == list(keywords)
    assert {key: each.default for key, each in keywords.items()} == kind().get_params()
    for key, (heading, text) in described.items():
        assert text.endswith("."), f"Write a docstring under the field {key}."
        assert heading.endswith(f", default={keywords[key].default!r}")
        assert not re.search("Annotated|Meta|_empty", repr(keywords[key].annotation))


def test_a_setting_that_only_changes_its_default_keeps_its_description():
    id3, cart = map(described_settings, (terazi.ID3Classifier, terazi.CARTClassifier))
    assert next(iter(cart)) == "criterion"
    assert cart["criterion"] == (
        "{'gain', 'gain_ratio', 'gini'}, default='gini'",
        id3["criterion"][1],
    )
    assert cart["max_depth"][0] == "int or None, default=None"


@pytest.mark.parametrize("name", NAMES)
def test_the_example_prints_what_it_shows(name):
    test = doctest.DocTestParser().get_doctest(getattr(terazi, name).__doc__, {}, name, None, 0)
    assert doctest.DocTestRunner().run(test) == (0, 4)


def test_a_misspelt_keyword_gets_a_suggestion():
    with pytest.raises(terazi.InputError, match=r"no setting 'min_leef'. Did you mean 'min_leaf'"):
        terazi.C45Classifier(min_leef=5)
    with pytest.raises(TypeError, match="The choices are 'trees', 'columns'"):
        terazi.ForestClassifier(n_estimators=5)


def test_a_subclass_has_its_own_keywords():
    class Stump(terazi.C45Classifier):
        def __init__(self, depth=1):
            super().__init__(max_depth=depth)
            self.depth = depth

    assert clone(Stump(2)).get_params() == {"depth": 2}
