"""Any scikit-learn classifier or pipeline as a learner."""

import ast
import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import Any

import numpy as np
import polars as pl
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import get_tags

from terazi.compute.arrays import Floats, Ints, softmax
from terazi.data.table import Table
from terazi.learners.baseline import Baseline
from terazi.learners.contract import Context, Fitted, Learner
from terazi.learners.moments import known_moments
from terazi.messages.errors import InputError, first_line
from terazi.messages.names import locate
from terazi.messages.translation import gettext
from terazi.messages.wording import quote


@dataclass(frozen=True, eq=False)
class ForeignModel(Fitted):
    """`means` fill blanks, and are None if the estimator takes the columns as they are."""

    structure = "foreign"

    estimator: Any
    means: Floats | None

    def inputs(self, table: Table, rows: Ints) -> Any:
        if self.means is None:
            return _frame(table, rows)
        numbers = table.numbers[:, rows].T
        flags = [
            codes[rows, None] == np.arange(count)
            for codes, count in zip(table.codes, table.schema.level_counts, strict=True)
        ]
        return np.hstack([np.where(np.isnan(numbers), self.means, numbers), *flags])

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        inputs, estimator = self.inputs(table, rows), self.estimator
        with _blaming(estimator):
            probabilities = _probabilities(estimator, inputs)
        if not np.isfinite(probabilities).all():
            raise InputError(gettext("It gave probabilities that are not numbers."))
        result = np.zeros((len(rows), table.n_classes))
        result[:, [table.schema.class_index(label) for label in estimator.classes_]] = probabilities
        return result


class Foreign(Learner):
    complexity = 100

    def __init__(self, estimator: Any) -> None:
        if not isinstance(estimator, BaseEstimator) or not (
            is_classifier(estimator) or hasattr(estimator, "predict_proba")
        ):
            message = gettext(
                "{given} is not a model: give a name such as 'c45', or an instance of a"
                " scikit-learn classifier."
            )
            raise InputError(message.format(given=quote(repr(estimator))))
        self.estimator, self.takes_text = estimator, _reads_frames(estimator)

    @property
    def kind(self) -> str:
        return type(self.estimator).__name__

    def learn(self, table: Table, rows: Ints, context: Context) -> Fitted:
        if np.count_nonzero(table.class_weights(rows)) == 1:
            return Baseline().learn(table, rows, context)
        with _blaming(self.estimator):
            estimator = clone(self.estimator)
        unseeded = [
            name
            for name, value in estimator.get_params().items()
            if name.endswith("random_state") and value is None
        ]
        estimator.set_params(**dict.fromkeys(unseeded, context.seed % 2**31))
        means = None if self.takes_text else known_moments(table.numbers[:, rows])[0]
        model, weights = ForeignModel(estimator, means), table.weights[rows]
        step = f"{estimator.steps[-1][0]}__" if isinstance(estimator, Pipeline) else ""
        weighing = {f"{step}sample_weight": weights} if (weights != 1).any() else {}
        labels = table.schema.class_values()[table.labels[rows]]
        inputs = model.inputs(table, rows)
        with _blaming(estimator):
            estimator.fit(inputs, labels, **weighing)
        return model


@contextmanager
def _blaming(estimator: Any) -> Iterator[None]:
    """Code that is not ours can raise anything. That is its refusal, and no bug of terazi's."""
    name = type(estimator).__name__
    try:
        yield
    except (ValueError, TypeError) as error:  # how scikit-learn refuses settings and data
        message = gettext("{model} says: {error}")
        raise InputError(message.format(model=name, error=first_line(error))) from error
    except Exception as error:
        message = gettext("{model} raised {kind}: {error}").format(
            model=name, kind=type(error).__name__, error=first_line(error)
        )
        raise InputError(message) from error


def _probabilities(estimator: Any, inputs: Any) -> Any:
    if hasattr(estimator, "predict_proba"):
        return estimator.predict_proba(inputs)
    if hasattr(estimator, "decision_function"):
        scores = estimator.decision_function(inputs)
        return softmax(scores if scores.ndim == 2 else np.c_[np.zeros(len(scores)), scores])
    return np.asarray(estimator.predict(inputs))[:, None] == estimator.classes_


def foreign_learner(dotted: str, settings: dict[str, str]) -> Foreign:
    """From a name such as sklearn.svm.SVC, with settings written as in Python."""
    try:
        kind = resolve_name(dotted)
    except (ImportError, AttributeError, ValueError) as error:
        message = gettext("There is no class {name}: {error}.")
        raise InputError(message.format(name=quote(dotted), error=error)) from None
    if not (isinstance(kind, type) and issubclass(kind, BaseEstimator)):
        raise InputError(gettext("{name} is not a scikit-learn class.").format(name=quote(dotted)))
    names = list(inspect.signature(kind).parameters)
    problem = gettext("The model {model} has no setting {name}.")
    values = {
        names[locate(key, names, problem, model=dotted)]: _literal(text)
        for key, text in settings.items()
    }
    try:
        return Foreign(kind(**values))
    except TypeError as error:
        message = gettext("{name} needs more than a SPEC can give: {error}.")
        raise InputError(message.format(name=quote(dotted), error=error)) from None


def _literal(text: str) -> object:
    try:
        return ast.literal_eval(text.title() if text in ("true", "false", "none") else text)
    except (ValueError, SyntaxError):
        return text


def _reads_frames(estimator: Any) -> bool:
    """Whether it starts with a step that does its own encoding, and so needs the raw columns."""
    if isinstance(estimator, Pipeline):
        first = next(step for _, step in estimator.steps if step not in (None, "passthrough"))
        custom = not type(first).__module__.startswith("sklearn.") and hasattr(first, "transform")
        return custom or _reads_frames(first)
    if isinstance(estimator, ColumnTransformer | FunctionTransformer):
        return True
    if isinstance(getattr(estimator, "estimator", None), BaseEstimator):
        return _reads_frames(estimator.estimator)
    takes = get_tags(estimator).input_tags
    return bool(takes.string or (takes.categorical and not is_classifier(estimator)))


def _frame(table: Table, rows: Ints) -> Any:
    columns = {name: values[rows] for name, values in table.raw_columns().items()}
    if find_spec("pandas") is None:
        return pl.DataFrame({name: values.tolist() for name, values in columns.items()})
    import pandas

    return pandas.DataFrame(columns)
