"""Every estimator, with settings that make it quick."""

import terazi

NAMES = [name for name in terazi.__all__ if name.endswith(("Classifier", "Regressor"))]
CLASSIFIERS = [name for name in NAMES if name.endswith("Classifier")]
QUICK = {
    "AdditiveClassifier": {"pairs": 0},
    "BoostClassifier": {"trees": 5, "learning_rate": 0.5, "min_leaf": 2},
    "EnsembleClassifier": {"members": ["nb", "c45"]},
    "ForestClassifier": {"trees": 3},
    "GeneticRulesClassifier": {"population": 30, "generations": 10},
    "NeuralNetClassifier": {
        "hidden": 8,
        "epochs": 10,
        "learning_rate": 0.05,
        "early_stopping": False,
    },
}


def estimator(name):
    return getattr(terazi, name)(**QUICK.get(name, {}))
