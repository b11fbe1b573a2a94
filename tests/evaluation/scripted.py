"""Comparisons of models whose every prediction is written in the table."""

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

import terazi


class Scripted(ClassifierMixin, BaseEstimator):
    """Learns nothing, and reads the probability of "yes" from one column."""

    def __init__(self, column=0):
        self.column = column

    def fit(self, features, labels):
        self.classes_ = np.unique(labels)
        return self

    def predict_proba(self, features):
        yes = np.asarray(features)[:, self.column]
        return np.column_stack([1 - yes, yes])

    def predict(self, features):
        return self.classes_[self.predict_proba(features).argmax(axis=1)]


def table_with(positive, probabilities):
    """`probabilities` has a column for each model, by its name."""
    return {**probabilities, "truth": np.where(positive, "yes", "no")}


def table_of_accuracies(n_rows, **accuracies):
    """The classes alternate, and each model is right on the first rows."""
    rows = np.arange(n_rows)
    positive = rows % 2 == 1
    return table_with(
        positive,
        {
            name: np.where((rows < round(accuracy * n_rows)) == positive, 0.9, 0.1)
            for name, accuracy in accuracies.items()
        },
    )


def compare_scripted(table, **options):
    names = [name for name in table if name != "truth"]  # a classifier gets them in this order
    models = {name: Scripted(column) for column, name in enumerate(names)}
    return terazi.compare(table, models=models, positive="yes", jobs=1, **options).to_dict()
