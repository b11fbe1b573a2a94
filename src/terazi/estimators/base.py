"""scikit-learn's protocol, written once for every estimator to inherit."""

import math
import traceback
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import polars as pl
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import check_random_state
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
from terazi.data.formats.frames import read_frame
from terazi.data.reading.dataset import read_features
from terazi.data.reading.targets import class_type
from terazi.data.schema import spelled
from terazi.data.table import Table
from terazi.estimators.classes import classes_and_labels, costs_by_name, target_array
from terazi.estimators.importances import importance_shares
from terazi.learners.specs import learner_for
from terazi.messages.errors import InputError, whole
from terazi.messages.names import unused_name
from terazi.messages.notices import warn
from terazi.messages.translation import gettext
from terazi.metrics.costs import amount_columns
from terazi.metrics.labels import weights_of
from terazi.models.predictor import Prediction, Predictor
from terazi.models.training import train_model
from terazi.options.decisions import CostOptions, Costs, PolicyOptions

MOST_SPARSE_CELLS = 200_000_000


@dataclass(kw_only=True, eq=False, repr=False)
class TableEstimator(BaseEstimator):  # type: ignore[misc]
    random_state: int | np.random.RandomState | None = 0
    """The seed of every random choice. None gives another model at each fit."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.sparse = True
        return tags

    @cached_property
    def feature_importances_(self) -> Floats:
        """Each column's share of how far the columns move a prediction, in the order of `X`."""
        check_is_fitted(self)
        return importance_shares(self.model_._trained, self._columns)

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
            array = validate_data(
                self, X, reset=reset, accept_sparse="csc", dtype=None, ensure_all_finite=False
            )
            columns = list((_dense(array) if issparse(array) else array).T)
        names = getattr(self, "feature_names_in_", [f"x{i}" for i in range(len(columns))])
        return read_frame(dict(zip(names, columns, strict=True)), "X")

    def _training_table(
        self, X: Any, y: Any, sample_weight: Any, costs: Costs | None = None
    ) -> tuple[Table, Array, Array]:
        """The features, the target, and the rows that have weight."""
        target = validate_data(self, y=None if y is None else target_array(y))
        cells = self._cells(X, reset=True)
        self._columns = list(cells.columns)
        check_consistent_length(np.empty(cells.n_rows), target)
        weights = weights_of(sample_weight, len(target))
        name = unused_name(str(getattr(y, "name", None) or "y"), lambda each: each in cells.columns)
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
        self.__dict__.pop("feature_importances_", None)  # those of an earlier fit
        return self

    def _predict(self, X: Any) -> Prediction:
        check_is_fitted(self)
        prediction = Predictor(self.model_._trained).predict(self._cells(X, reset=False))
        warn(
            notice
            for notice in prediction.notices
            if not (notice.code == "unlike-training" and _is_being_inspected())
        )
        return prediction


def _dense(matrix: Any) -> Array:
    if math.prod(matrix.shape) > MOST_SPARSE_CELLS:
        message = gettext(
            "A sparse X is written out in full, and this one has more cells than the limit of"
            " {limit:,}. Give the levels and text as they are, with no encoder."
        )
        raise InputError(message.format(limit=MOST_SPARSE_CELLS))
    return np.asarray(matrix.toarray())


def _is_being_inspected() -> bool:
    """Partial dependence and decision boundaries make up rows unlike any real ones, on purpose."""
    callers = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(None))
    return any(name.startswith("sklearn.inspection.") for name in callers)


@dataclass(kw_only=True, eq=False, repr=False)
class TableClassifier(ClassifierMixin, TableEstimator):  # type: ignore[misc]
    costs: Costs | None = None
    """The cost of each mistake by (actual, predicted), as `{("bad", "good"): 5}`. Other mistakes
    cost 1. `predict` then gives the class of least expected cost."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from the rows of `X`.

        Parameters
        ----------
        X : DataFrame, array or sparse matrix
            A pandas or Polars frame may have text, categories, dates and blanks as they are.
        y : Series, array or list
            Each row's class. `classes_` and `predict` keep its type.
        sample_weight : array, optional
            How much each row counts. A row of weight 0 is left out.
        """
        costs = CostOptions(costs=self.costs).costs
        table, target, kept = self._training_table(X, y, sample_weight, costs)
        self.classes_, labels = classes_and_labels(target)
        is_numeric = self.classes_.dtype.kind in "biuf"
        kind = class_type(pl.Series(self.classes_.tolist())) if is_numeric else "text"
        schema = replace(table.schema, classes=tuple(map(spelled, self.classes_)), class_type=kind)
        table = replace(table, schema=schema, labels=labels[kept].astype(np.int32))
        return self._train(table, costs_by_name(costs, self.classes_))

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
        """Learn from the rows of `X`.

        Parameters
        ----------
        X : DataFrame, array or sparse matrix
            A pandas or Polars frame may have text, categories, dates and blanks as they are.
        y : Series, array or list
            Each row's number.
        sample_weight : array, optional
            How much each row counts. A row of weight 0 is left out.
        """
        table, target, kept = self._training_table(X, y, sample_weight)
        measured = target[kept].astype(np.float64)
        return self._train(replace(table, labels=table.labels * 0, measured=measured), None)

    def predict(self, X: Any) -> Floats:
        """Each row's estimate."""
        return self._predict(X).probabilities[:, 0]
