"""Calling a user's function, or a scikit-learn scorer, on outcomes."""

import hashlib
import inspect
import math
import threading
import warnings
from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np

from terazi.compute.arrays import Array
from terazi.messages.errors import InputError, first_line
from terazi.messages.translation import gettext
from terazi.metrics.outcomes import Outcomes
from terazi.options.python_call import function_name

MOST_COPIES = 10**7
_CALLING = threading.RLock()
"""A user's function need not be safe on threads, and the filter of warnings is not."""


class OwnFunction:
    """`classes` are the values that it is given in place of the outcomes' codes."""

    def __init__(self, function: Callable[..., Any], classes: Array) -> None:
        self._function, self.name = function, function_name(function)
        # scikit-learn sorts an array of Python's strings ten times slower.
        self._classes = classes.astype(str) if classes.dtype == object else classes
        parameters = _parameters(function)
        required = [
            each
            for each in parameters.values()
            if each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD
        ]
        self._is_scorer = len(required) == 3  # (estimator, X, y)
        self._weight_keyword = next(
            (name for name in ("sample_weight", "weights") if name in parameters), None
        )
        self._needs_margins = self.needs_probabilities = False
        self._known: dict[bytes, float] = {}

    def __getstate__(self) -> dict[str, Any]:
        """Results pickle, and `pickle` alone refuses a lambda or a nested function."""
        import cloudpickle

        return vars(self) | {"_function": cloudpickle.dumps(self._function)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        import cloudpickle

        vars(self).update(state, _function=cloudpickle.loads(state["_function"]))

    def learn_needs(self, example: Outcomes, weighted_example: Outcomes) -> None:
        """A scorer does not publish what it asks for, nor whether it takes weights: try it."""
        if not self._is_scorer:
            return
        self._needs_margins = math.isnan(self.or_nan(example))
        self._weight_keyword = "sample_weight"
        if math.isnan(self.or_nan(weighted_example)):
            self._weight_keyword = None
        self._known.clear()

    def or_nan(self, outcomes: Outcomes) -> float:
        """For parts of the rows, on which a sound metric may well be undefined."""
        try:
            return self(outcomes)
        except InputError:
            return math.nan

    def __call__(self, outcomes: Outcomes) -> float:
        """A finite number, or else `InputError`. The same outcomes are never scored twice."""
        parts = [outcomes.actual, outcomes.decided, outcomes.weights]
        digest = hashlib.sha256()
        for part in [*parts, outcomes.probabilities] if self.needs_probabilities else parts:
            digest.update(np.ascontiguousarray(part).data)
        if (key := digest.digest()) not in self._known:
            self._known[key] = self._checked(outcomes)
        return self._known[key]

    def _checked(self, outcomes: Outcomes) -> float:
        outcomes, keywords = self._with_weights(outcomes)
        try:
            with _CALLING, warnings.catch_warnings(), np.errstate(all="ignore"):
                # It would warn at every one of many calls that the baseline has no precision.
                warnings.filterwarnings("ignore", module=r"sklearn\.metrics")
                value = self._called(outcomes, keywords)
        except Exception as error:
            message = gettext("The metric {name} raised {kind}: {error}")
            details = {"kind": type(error).__name__, "error": first_line(error)}
            raise InputError(message.format(name=self.name, **details)) from error
        if isinstance(value, np.ndarray) and not value.ndim:
            value = value.item()
        if not isinstance(value, Real) or not math.isfinite(value):
            message = gettext("The metric {name} must give one finite number, but gave {value}.")
            given = str(value) if isinstance(value, Real) else type(value).__name__
            raise InputError(message.format(name=self.name, value=given))
        return float(value)

    def _with_weights(self, outcomes: Outcomes) -> tuple[Outcomes, dict[str, Any]]:
        """For a function that takes no weights, whole ones are written out as rows."""
        weights = outcomes.weights
        if np.allclose(weights, 1, rtol=0, atol=1e-12):
            return outcomes, {}
        if self._weight_keyword:
            return outcomes, {self._weight_keyword: weights.copy()}
        if (weights % 1).any() or weights.sum() > MOST_COPIES:
            message = gettext(
                "The rows have weights, so the metric {name} must take the keyword sample_weight."
            )
            raise InputError(message.format(name=self.name))
        return outcomes.part(np.repeat(np.arange(len(weights)), weights.astype(int))), {}

    def _called(self, outcomes: Outcomes, keywords: dict[str, Any]) -> Any:
        actual, predicted = self._classes[outcomes.actual], self._classes[outcomes.decided]
        if not self._is_scorer:
            return self._function(actual, predicted, **keywords)
        from terazi.metrics.recorded_classifier import RecordedClassifier, RecordedMargins, Rows

        kind = RecordedMargins if self._needs_margins else RecordedClassifier
        classifier = kind(self._classes, predicted, outcomes.probabilities)
        value = self._function(classifier, Rows(len(actual)), actual, **keywords)
        self.needs_probabilities |= classifier.gave_probabilities
        return value


def _parameters(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    try:
        return dict(inspect.signature(function).parameters)
    except ValueError:  # a compiled function may have no signature
        return {}
