"""Fitting a foreign estimator, and asking it for probabilities."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, is_classifier
from sklearn.pipeline import Pipeline

from terazi.compute.arrays import Array, Floats, Ints, softmax
from terazi.data.table import Table
from terazi.learners.baseline import Baseline
from terazi.learners.contract import Context, Fitted, Learner
from terazi.learners.foreign.boosters import CatBoost, library_of
from terazi.learners.foreign.inputs import Inputs
from terazi.learners.foreign.libraries import Library
from terazi.messages.errors import InputError, first_line
from terazi.messages.names import suggestion
from terazi.messages.translation import gettext
from terazi.messages.wording import quote, sentences


@dataclass(frozen=True, eq=False)
class ForeignModel(Fitted):
    """`classes` are the table's, in the order of the estimator's probabilities."""

    structure = "foreign"

    estimator: Any
    inputs: Inputs
    classes: Array

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        inputs = self.inputs.of(table, rows)
        with blaming(self.estimator), _thread_limits(self.estimator):
            probabilities = _probabilities(self.estimator, inputs)
        if not np.isfinite(probabilities).all():
            raise InputError(gettext("It gave probabilities that are not numbers."))
        result = np.zeros((len(rows), table.n_classes))
        result[:, self.classes] = probabilities
        if probabilities.dtype == np.float32:  # these add up to 1 only roughly
            result /= result.sum(axis=1, keepdims=True)
        return result


class Foreign(Learner):
    complexity = 100

    def __init__(self, estimator: Any) -> None:
        library = library_of(type(estimator))
        if not (isinstance(library, CatBoost) or _is_classifier(estimator)):
            message = gettext(
                "{given} is not a model: give a name such as 'c45', or an instance of a"
                " scikit-learn classifier."
            )
            raise InputError(message.format(given=quote(repr(estimator))))
        self.estimator, self.takes_text = estimator, library.takes_text(estimator)
        with blaming(estimator):
            unknown = library.unknown_settings(estimator)
        for name, known in unknown.items():  # the library would say so, had it not been silenced
            warnings.warn(no_such_setting(self.kind, name, known), stacklevel=2)

    @property
    def kind(self) -> str:
        return type(self.estimator).__name__

    def learn(self, table: Table, rows: Ints, context: Context) -> Fitted:
        if np.count_nonzero(table.class_weights(rows)) == 1:
            return Baseline().learn(table, rows, context)
        library = library_of(type(self.estimator))
        with blaming(self.estimator):
            estimator = library.fresh_copy(self.estimator)
            for part, its_library in _parts(estimator):
                part.set_params(**its_library.run_settings(part, context.seed % 2**31))
            setup = library.setup(estimator, table, rows)
            estimator.set_params(**setup.settings)

        present, labels = np.unique(table.labels[rows], return_inverse=True)
        numbered = any(each.numbers_classes(part) for part, each in _parts(estimator))
        if not numbered:
            labels = table.schema.class_values()[table.labels[rows]]
        inputs = setup.inputs.of(table, rows)
        keywords = setup.fit_keywords | _weight_keywords(estimator, table.weights[rows])
        with blaming(estimator), _thread_limits(estimator):
            estimator.fit(inputs, labels, **keywords)

        if numbered:
            classes = present[np.asarray(estimator.classes_, dtype=int)]
        else:
            classes = np.array([table.schema.class_index(each) for each in estimator.classes_])
        return ForeignModel(estimator, setup.inputs, classes)


def no_such_setting(model: str, name: str, known: list[str]) -> str:
    message = gettext("The model {model} has no setting {name}.")
    return sentences(message.format(model=model, name=quote(name)), suggestion(name, known))


@contextmanager
def blaming(estimator: Any) -> Iterator[None]:
    """Code that is not ours can raise anything. That is its refusal, and no bug of terazi's."""
    name = type(estimator).__name__
    try:
        yield
    except InputError:
        raise
    except (ValueError, TypeError) as error:  # how scikit-learn refuses settings and data
        message = gettext("{model} says: {error}")
        raise InputError(message.format(model=name, error=first_line(error))) from error
    except Exception as error:
        message = gettext("{model} raised {kind}: {error}").format(
            model=name, kind=type(error).__name__, error=first_line(error)
        )
        raise InputError(message) from error


def _is_classifier(estimator: Any) -> bool:
    return isinstance(estimator, BaseEstimator) and (
        is_classifier(estimator) or hasattr(estimator, "predict_proba")
    )


def _parts(estimator: Any) -> list[tuple[Any, Library]]:
    """The estimator and those inside it, such as a pipeline's steps, each with its library."""
    return [
        (part, library_of(type(part)))
        for part in (estimator, *estimator.get_params().values())
        if hasattr(part, "get_params") and not isinstance(part, type)
    ]


@contextmanager
def _thread_limits(estimator: Any) -> Iterator[None]:
    with ExitStack() as limits:
        for _, library in _parts(estimator):
            limits.enter_context(library.thread_limit())
        yield


def _weight_keywords(estimator: Any, weights: Floats) -> dict[str, Floats]:
    step = f"{estimator.steps[-1][0]}__" if isinstance(estimator, Pipeline) else ""
    return {f"{step}sample_weight": weights} if (weights != 1).any() else {}


def _probabilities(estimator: Any, inputs: Any) -> Array:
    if hasattr(estimator, "predict_proba"):
        keywords = library_of(type(estimator)).predict_keywords(estimator)
        return np.asarray(estimator.predict_proba(inputs, **keywords))
    if hasattr(estimator, "decision_function"):
        scores = estimator.decision_function(inputs)
        return softmax(scores if scores.ndim == 2 else np.c_[np.zeros(len(scores)), scores])
    return np.asarray(np.asarray(estimator.predict(inputs))[:, None] == estimator.classes_)
