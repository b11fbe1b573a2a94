"""How to get the best from a foreign estimator: the form of its inputs, and a run's settings.

`Library` serves anything that follows scikit-learn's protocol, and `boosters.py` adds what the
boosting libraries need.
"""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any

from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import get_tags

from terazi.compute.arrays import Ints
from terazi.data.table import Table
from terazi.learners.foreign.inputs import Inputs, OneHot, RawFrame
from terazi.learners.moments import known_moments


@dataclass(frozen=True, eq=False)
class Setup:
    """A form of inputs, with the settings and the keywords of `fit` that describe it."""

    inputs: Inputs
    settings: dict[str, Any] = field(default_factory=dict)
    fit_keywords: dict[str, Any] = field(default_factory=dict)


class Library:
    def fresh_copy(self, estimator: Any) -> Any:
        return clone(estimator)

    def takes_text(self, estimator: Any) -> bool:
        return _reads_frames(estimator)

    def numbers_classes(self, estimator: Any) -> bool:
        """Whether it gets the classes as 0, 1, 2 and so on, and not as the table has them."""
        return False

    def run_settings(self, estimator: Any, seed: int) -> dict[str, Any]:
        """The seed, threads and silence that a run asks for, where the user has not chosen."""
        settings = estimator.get_params(deep=False)
        return {"random_state": seed} if settings.get("random_state", 0) is None else {}

    def unknown_settings(self, estimator: Any) -> dict[str, list[str]]:
        """Each setting that it took but will ignore, with the names that may have been meant."""
        return {}

    def setup(self, estimator: Any, table: Table, rows: Ints) -> Setup:
        if _reads_frames(estimator):
            return Setup(RawFrame())
        if _takes_blanks(estimator):
            return Setup(OneHot(None))
        return Setup(OneHot(known_moments(table.numbers[:, rows])[0]))

    def predict_keywords(self, estimator: Any) -> dict[str, Any]:
        return {}

    def thread_limit(self) -> AbstractContextManager[object]:
        """For a library whose threads no setting can limit."""
        return nullcontext()


def unless_set(settings: Mapping[str, Any], value: object, *names: str) -> dict[str, Any]:
    """`value` under the first of a setting's `names`, unless the user has given any of them."""
    return {} if any(settings.get(name) is not None for name in names) else {names[0]: value}


def _steps(pipeline: Any) -> list[Any]:
    return [step for _, step in pipeline.steps if step not in (None, "passthrough")]


def _reads_frames(estimator: Any) -> bool:
    """Whether it starts with a step that does its own encoding, and so needs the raw columns."""
    if isinstance(estimator, Pipeline):
        first = _steps(estimator)[0]
        custom = not type(first).__module__.startswith("sklearn.") and hasattr(first, "transform")
        return custom or _reads_frames(first)
    if isinstance(estimator, ColumnTransformer | FunctionTransformer):
        return True
    if isinstance(getattr(estimator, "estimator", None), BaseEstimator):
        return _reads_frames(estimator.estimator)
    takes = get_tags(estimator).input_tags
    return bool(takes.string or (takes.categorical and not is_classifier(estimator)))


def _takes_blanks(estimator: Any) -> bool:
    """A pipeline's and a search's own tags do not say, so those of their parts are asked."""
    if isinstance(estimator, Pipeline):
        for step in _steps(estimator):
            if not _takes_blanks(step):
                return False
            if type(step).__module__.startswith("sklearn.impute."):
                break
        return True
    if type(estimator).__module__.startswith("sklearn.model_selection."):
        # A search may swap a step for one that refuses blanks.
        return not isinstance(estimator.estimator, Pipeline) and _takes_blanks(estimator.estimator)
    return hasattr(estimator, "__sklearn_tags__") and get_tags(estimator).input_tags.allow_nan
