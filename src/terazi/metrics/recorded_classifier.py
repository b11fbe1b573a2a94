"""Held-out predictions in the shape of a fitted classifier, for a scikit-learn scorer to ask."""

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

from terazi.compute.arrays import Array, Floats


class Rows:
    """Stands for X. It has no cells, so a scorer that wants them fails and reads no wrong ones."""

    def __init__(self, count: int) -> None:
        self._count = count

    def __len__(self) -> int:
        return self._count


class RecordedClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Its classes are sorted as scikit-learn sorts them."""

    def __init__(self, classes: Array, predicted: Array, probabilities: Floats) -> None:
        self._order = np.argsort(classes)
        self.classes_ = classes[self._order]
        self._predicted, self._probabilities = predicted, probabilities
        self.gave_probabilities = False

    def predict(self, X: Rows) -> Array:
        return self._predicted

    def predict_proba(self, X: Rows) -> Floats:
        self.gave_probabilities = True
        return self._probabilities[:, self._order]


class RecordedMargins(RecordedClassifier):
    """For a scorer that takes nothing but a decision function: the log odds stand for it."""

    def decision_function(self, X: Rows) -> Floats:
        logs = np.log(np.maximum(self.predict_proba(X), np.finfo(float).tiny))
        if len(self.classes_) == 2:
            return np.asarray(logs[:, 1] - logs[:, 0])
        return np.asarray(logs - logs.mean(axis=1, keepdims=True))
