"""Every estimator, with settings that make it quick, and rows to fit it on."""

import pandas as pd

import terazi
from tests.helpers import mixed

NAMES = [name for name in terazi.__all__ if name.endswith(("Classifier", "Regressor"))]
CLASSIFIERS = [name for name in NAMES if name.endswith("Classifier")]
QUICK = {
    "AdditiveClassifier": {"pairs": 0},
    "BoostClassifier": {"trees": 5, "learning_rate": 0.5, "min_leaf": 2},
    "CARTClassifier": {"alpha": 0.01},
    "EnsembleClassifier": {"members": ["nb", "id3"]},
    "ForestClassifier": {"trees": 3},
    "GeneticRulesClassifier": {"population": 30, "generations": 10},
    "NeuralNetClassifier": {
        "hidden": 8,
        "epochs": 10,
        "learning_rate": 0.05,
        "early_stopping": False,
    },
    "PerceptronClassifier": {"epochs": 5},
}


def estimator(name):
    return getattr(terazi, name)(**QUICK.get(name, {}))


def polars_rows(rows=120, **details):
    frame = mixed(rows, **details)
    return frame.drop("kind"), frame["kind"]


def pandas_rows(rows=120, **details):
    """The class depends on `size` and `colour`, and every column has blanks."""
    frame = pd.DataFrame(mixed(rows, **details).to_dict(as_series=False))
    return frame.drop(columns="kind").astype({"colour": "category"}), frame["kind"]
