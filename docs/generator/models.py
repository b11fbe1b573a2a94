"""The page of models and their settings, from the estimators' docstrings."""

from dataclasses import fields

import terazi
from docs.generator.docstrings import Docstring
from docs.generator.markdown import link_to, prose, table
from terazi.learners.catalog import LINE_UP, NAMES, READABLE
from terazi.learners.contract import Method

INTRODUCTION = """\
# Models and their settings

Each model has a short name for commands, and a class for
[scikit-learn](../how-to/use-with-scikit-learn.md). Both take the same settings, so `knn:k=5` is
`terazi.KNNClassifier(k=5)`. [Naming a model](naming-models.md) has the rules for the short form.

`compare` runs the *default* models unless you name others. A *readable* model is one that a person
can read whole."""


def blocks():
    estimators = _estimators()
    yield INTRODUCTION
    overview = (
        [link_to(name), Docstring(kind).summary, _yes(name in LINE_UP), _yes(name in READABLE)]
        for name, (kind, *_) in estimators.items()
    )
    yield table(["name", "what it is", "default", "readable"], overview)
    baseline = Docstring(terazi.BaselineClassifier)  # it has only what every classifier has
    shared = baseline.entries("Parameters")
    for name, kinds in estimators.items():
        yield from _section(name, kinds, shared)
    in_specs = {field.name for field in fields(Method)}
    yield "## Settings of every model"
    yield _settings(each for each in shared if each.name in in_specs)
    yield "## Only in Python"
    yield "The classes take these too. On the command line they are `--seed` and `--cost`."
    yield _settings(each for each in shared if each.name not in in_specs)
    yield "After `fit`, a classifier has these attributes:"
    attributes = baseline.entries("Attributes")
    rows = ([f"`{each.name}`", each.type, each.meaning] for each in attributes)
    yield table(["attribute", "type", "meaning"], rows)


def _estimators():
    """Each name's classifier, and then any regressor."""
    kinds = [
        getattr(terazi, each)
        for ending in ("Classifier", "Regressor")
        for each in terazi.__all__
        if each.endswith(ending)
    ]
    return {name: [kind for kind in kinds if kind.name == name] for name in sorted(NAMES)}


def _yes(holds):
    return "yes" if holds else ""


def _section(name, kinds, shared):
    yield f"## `{name}`"
    for kind in kinds:
        yield f"`terazi.{kind.__name__}`: " + " ".join(Docstring(kind).paragraphs())
    own = [each for each in Docstring(kinds[0]).entries("Parameters") if each not in shared]
    yield _settings(own) or "It has only [the settings of every model](#settings-of-every-model)."


def _settings(entries):
    rows = (
        [f"`{each.name}`", _values(each), f"`{each.default}`", each.meaning] for each in entries
    )
    return table(["setting", "values", "default", "meaning"], rows)


def _values(entry):
    return prose(entry.type).replace("{", "").replace("}", "").replace("'", "`")
