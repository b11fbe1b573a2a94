"""terazi's methods as scikit-learn estimators. The protocol is written once and inherited.

`X` is an array, or a pandas or Polars frame with strings, categories and blanks as they are.
"""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import polars as pl
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_consistent_length,
    check_is_fitted,
    validate_data,
)

from terazi.api.arguments import context_of, name_of
from terazi.api.model import Model
from terazi.compute.arrays import Array, Floats
from terazi.data.cells import Cells
from terazi.data.dataset import features_of
from terazi.data.formats.frames import read_frame
from terazi.data.new_rows import Matcher
from terazi.data.schema import spelled
from terazi.data.table import Table
from terazi.data.targets import class_type
from terazi.learners.baseline import Baseline
from terazi.learners.bayes.naive import NaiveBayes
from terazi.learners.bayes.networks import TAN, BayesNet
from terazi.learners.genetic.rules import GeneticRules
from terazi.learners.neighbors.cases import CaseBased
from terazi.learners.neighbors.knn import KNN
from terazi.learners.neural.logistic import Logistic
from terazi.learners.neural.network import NeuralNet
from terazi.learners.neural.perceptron import Perceptron
from terazi.learners.rules.learner import Rules
from terazi.learners.specs import learner_for
from terazi.learners.tree.forest import Forest
from terazi.learners.tree.learners import C45, CART, ID3
from terazi.metrics.costs import Costs
from terazi.metrics.labels import weights_of
from terazi.models.training import train_model
from terazi.options.reading import FileOptions


@dataclass(kw_only=True, eq=False, repr=False)
class _Estimator(BaseEstimator):  # type: ignore[misc]
    random_state: Any = 0

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def _cells(self, X: Any, *, reset: bool) -> Cells:
        """A frame's columns go by name, and an array's by position."""
        if hasattr(X, "columns") and all(isinstance(name, str) for name in X.columns):
            if reset:
                validate_data(self, X, skip_check_array=True)
            if hasattr(self, "feature_names_in_"):
                return read_frame(X, "X")
        array = validate_data(self, X, reset=reset, dtype=None, ensure_all_finite=False)
        names = getattr(self, "feature_names_in_", [f"x{i}" for i in range(array.shape[1])])
        return read_frame(dict(zip(names, array.T, strict=True)), "X")

    def _training_table(self, X: Any, y: Any, sample_weight: Any) -> tuple[Table, Array, Array]:
        """The features, the target, and the rows that have weight."""
        target = validate_data(self, y=y)
        cells = self._cells(X, reset=True)
        check_consistent_length(np.empty(cells.n_rows), target)
        weights = weights_of(sample_weight, len(target))
        name = str(getattr(y, "name", None) or "y")
        while name in cells.columns:
            name += "_"
        kept = weights > 0
        return features_of(replace(cells, weights=weights).keep(kept), name), target, kept

    def _train(self, table: Table, costs: Costs | None) -> Self:
        seed = self.random_state
        if not isinstance(seed, int | np.integer):
            seed = check_random_state(seed).randint(2**31)
        context = context_of(table, costs, None, None, None, int(seed))
        self.model_ = Model(train_model(table, name_of(self), learner_for(self), context))
        return self

    def _table(self, X: Any) -> Table:
        check_is_fitted(self)
        return Matcher(self.model_._trained.schema, FileOptions()).table(
            self._cells(X, reset=False)
        )


@dataclass(kw_only=True, eq=False, repr=False)
class _Classifier(ClassifierMixin, _Estimator):  # type: ignore[misc]
    costs: Costs | None = None

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn. `model_` is then a `terazi.Model`, which can explain and save itself."""
        table, target, kept = self._training_table(X, y, sample_weight)
        check_classification_targets(target)
        self.classes_, labels = np.unique(target, return_inverse=True)
        kind = class_type(pl.Series(self.classes_.tolist()))
        schema = replace(table.schema, classes=tuple(map(spelled, self.classes_)), class_type=kind)
        return self._train(
            replace(table, schema=schema, labels=labels[kept].astype(np.int32)), self.costs
        )

    def predict_proba(self, X: Any) -> Floats:
        """Each class's probability, in the order of `classes_`."""
        table = self._table(X)
        return self.model_._trained.probabilities(table)

    def predict(self, X: Any) -> Array:
        """The class of least expected cost; without `costs`, the likeliest."""
        probabilities = self.predict_proba(X)
        return np.asarray(self.classes_[self.model_._trained.policy.decide(probabilities)])


@dataclass(kw_only=True, eq=False, repr=False)
class BaselineClassifier(_Classifier, Baseline):
    """The training rows' class shares, whatever the columns say."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True
        return tags


@dataclass(kw_only=True, eq=False, repr=False)
class ID3Classifier(_Classifier, ID3):
    """Quinlan's ID3 tree."""


@dataclass(kw_only=True, eq=False, repr=False)
class C45Classifier(_Classifier, C45):
    """Quinlan's C4.5 tree, as Weka's J48."""


@dataclass(kw_only=True, eq=False, repr=False)
class CARTClassifier(_Classifier, CART):
    """Breiman's CART tree."""


@dataclass(kw_only=True, eq=False, repr=False)
class RulesClassifier(_Classifier, Rules):
    """A short list of rules simplified from a tree, or the rules in `file`."""


@dataclass(kw_only=True, eq=False, repr=False)
class NaiveBayesClassifier(_Classifier, NaiveBayes):
    """Naive Bayes over numeric, nominal and text columns."""


@dataclass(kw_only=True, eq=False, repr=False)
class TANClassifier(_Classifier, TAN):
    """Tree-augmented naive Bayes."""


@dataclass(kw_only=True, eq=False, repr=False)
class BayesNetClassifier(_Classifier, BayesNet):
    """A Bayesian network, of searched or given structure."""


@dataclass(kw_only=True, eq=False, repr=False)
class KNNClassifier(_Classifier, KNN):
    """The vote of the k nearest neighbours."""


@dataclass(kw_only=True, eq=False, repr=False)
class CaseBasedClassifier(_Classifier, CaseBased):
    """The vote of the most similar cases. `terazi.CaseBase` has the whole cycle."""


@dataclass(kw_only=True, eq=False, repr=False)
class PerceptronClassifier(_Classifier, Perceptron):
    """Rosenblatt's perceptron."""


@dataclass(kw_only=True, eq=False, repr=False)
class NeuralNetClassifier(_Classifier, NeuralNet):
    """A multilayer network trained by backpropagation."""


@dataclass(kw_only=True, eq=False, repr=False)
class GeneticRulesClassifier(_Classifier, GeneticRules):
    """A short list of rules, evolved by a genetic algorithm."""


@dataclass(kw_only=True, eq=False, repr=False)
class LogisticClassifier(_Classifier, Logistic):
    """Regularised logistic regression."""


@dataclass(kw_only=True, eq=False, repr=False)
class ForestClassifier(_Classifier, Forest):
    """A random forest."""


@dataclass(kw_only=True, eq=False, repr=False)
class KNNRegressor(RegressorMixin, _Estimator, KNN):  # type: ignore[misc]
    """The mean of the k nearest neighbours' numeric target."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn. `model_` is then a `terazi.Model`, which can explain and save itself."""
        table, target, kept = self._training_table(X, y, sample_weight)
        measured = target[kept].astype(np.float64)
        return self._train(replace(table, labels=table.labels * 0, measured=measured), None)

    def predict(self, X: Any) -> Floats:
        """Each row's estimate."""
        table = self._table(X)
        return self.model_._trained.probabilities(table)[:, 0]
