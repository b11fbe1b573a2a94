"""scikit-learn's protocol, written once for every estimator to inherit."""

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

from terazi.api.line_up import name_of
from terazi.api.model import Model
from terazi.api.policy import context_of
from terazi.compute.arrays import Array, Floats
from terazi.data.cells import Cells
from terazi.data.dataset import read_features
from terazi.data.formats.frames import read_frame
from terazi.data.notices import warn
from terazi.data.schema import spelled
from terazi.data.table import Table
from terazi.data.targets import class_type
from terazi.learners.specs import learner_for
from terazi.messages.errors import InputError, whole
from terazi.messages.translation import gettext
from terazi.metrics.costs import amount_columns
from terazi.metrics.labels import weights_of
from terazi.models.predictor import Prediction, Predictor
from terazi.models.training import train_model
from terazi.options.decisions import CostOptions, Costs, PolicyOptions


@dataclass(kw_only=True, eq=False, repr=False)
class TableEstimator(BaseEstimator):  # type: ignore[misc]
    random_state: int | np.random.RandomState | None = 0
    """The seed of every random choice. None gives another model at each fit."""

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
        if isinstance(X, pl.DataFrame) or (hasattr(X, "iloc") and hasattr(X, "columns")):
            # As one array, its columns would lose their types.
            validate_data(self, X, reset=reset, skip_check_array=True)
            columns = list(X) if isinstance(X, pl.DataFrame) else [each for _, each in X.items()]
        else:
            columns = list(
                validate_data(self, X, reset=reset, dtype=None, ensure_all_finite=False).T
            )
        names = getattr(self, "feature_names_in_", [f"x{i}" for i in range(len(columns))])
        return read_frame(dict(zip(names, columns, strict=True)), "X")

    def _training_table(
        self, X: Any, y: Any, sample_weight: Any, costs: Costs | None = None
    ) -> tuple[Table, Array, Array]:
        """The features, the target, and the rows that have weight."""
        if hasattr(y, "isna") and np.any(y.isna()):  # scikit-learn trips over pandas' NA
            raise InputError(gettext("y has blanks or NaN. Drop those rows, or fill them in."))
        target = validate_data(self, y=y)
        cells = self._cells(X, reset=True)
        check_consistent_length(np.empty(cells.n_rows), target)
        weights = weights_of(sample_weight, len(target))
        name = str(getattr(y, "name", None) or "y")
        while name in cells.columns:
            name += "_"
        kept = weights > 0
        table = read_features(
            replace(cells, weights=weights).keep(kept), name, amount_columns(costs)
        )
        warn(table.notices)
        return table, target, kept

    def _train(self, table: Table, costs: Costs | None) -> Self:
        seed = self.random_state
        if not isinstance(seed, int | np.integer):
            seed = check_random_state(seed).randint(2**31)
        context = context_of(table, PolicyOptions(costs=costs), whole("random_state", seed, 0))
        self.model_ = Model(train_model(table, name_of(self), learner_for(self), context))
        return self

    def _predict(self, X: Any) -> Prediction:
        check_is_fitted(self)
        prediction = Predictor(self.model_._trained).predict(self._cells(X, reset=False))
        warn(prediction.notices)
        return prediction


def _classes_and_labels(target: Array) -> tuple[Array, Array]:
    if target.dtype != object or set(map(type, target)) != {str}:
        check_classification_targets(target)
        return np.unique(target, return_inverse=True)
    # NumPy and scikit-learn would each sort all rows' strings, one comparison at a time.
    places = {name: place for place, name in enumerate(sorted(set(target)))}
    labels = np.fromiter(map(places.get, target), dtype=np.intp)
    check_classification_targets(labels)
    return np.array(list(places), dtype=object), labels


@dataclass(kw_only=True, eq=False, repr=False)
class TableClassifier(ClassifierMixin, TableEstimator):  # type: ignore[misc]
    costs: Costs | None = None
    """The cost of each mistake by (actual, predicted), as `{("bad", "good"): 5}`. Other mistakes
    cost 1. `predict` then gives the class of least expected cost."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn. `model_` is then a `terazi.Model`, which can explain and save itself."""
        costs = CostOptions(costs=self.costs).costs
        table, target, kept = self._training_table(X, y, sample_weight, costs)
        self.classes_, labels = _classes_and_labels(target)
        kind = class_type(pl.Series(self.classes_.tolist()))
        schema = replace(table.schema, classes=tuple(map(spelled, self.classes_)), class_type=kind)
        return self._train(
            replace(table, schema=schema, labels=labels[kept].astype(np.int32)), costs
        )

    def predict_proba(self, X: Any) -> Floats:
        """Each class's probability, in the order of `classes_`."""
        return self._predict(X).probabilities

    def predict(self, X: Any) -> Array:
        """The class of least expected cost; without `costs`, the likeliest."""
        decisions = self._predict(X).decisions
        return np.asarray(self.classes_[decisions])


@dataclass(kw_only=True, eq=False, repr=False)
class TableRegressor(RegressorMixin, TableEstimator):  # type: ignore[misc]
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn. `model_` is then a `terazi.Model`, which can explain and save itself."""
        table, target, kept = self._training_table(X, y, sample_weight)
        measured = target[kept].astype(np.float64)
        return self._train(replace(table, labels=table.labels * 0, measured=measured), None)

    def predict(self, X: Any) -> Floats:
        """Each row's estimate."""
        return self._predict(X).probabilities[:, 0]
