"""LightGBM, XGBoost, CatBoost and scikit-learn's histogram boosting, each at its best.

All take blanks and categories as they are. Each runs on one thread unless told otherwise, since a
comparison's rounds already fill the cores. None is imported before a user brings one.
"""

import re
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from importlib import import_module
from itertools import pairwise
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from terazi.compute.arrays import MISSING, Array, Ints
from terazi.data.schema import Column
from terazi.data.table import Table
from terazi.data.words import Bag
from terazi.learners.foreign.inputs import Coded
from terazi.learners.foreign.libraries import Library, Setup, unless_set
from terazi.messages.names import locate
from terazi.messages.translation import gettext

CATBOOST_LEAST_OCCURRENCES = 5


class LightGBM(Library):
    def numbers_classes(self, estimator: Any) -> bool:
        return not isinstance(estimator.class_weight, Mapping)

    def run_settings(self, estimator: Any, seed: int) -> dict[str, Any]:
        given = estimator.get_params()
        return (
            unless_set(given, seed, "random_state", "seed", "random_seed")
            | unless_set(given, 1, "n_jobs", "num_threads", "num_thread", "nthread", "nthreads")
            | unless_set(given, -1, "verbose", "verbosity")
        )

    def unknown_settings(self, estimator: Any) -> dict[str, list[str]]:
        """LightGBM tells of them only in its log, and its list of names is private."""
        aliases = getattr(import_module("lightgbm.basic"), "_ConfigAliases", None)
        if aliases is None or not hasattr(aliases, "_get_all_param_aliases"):
            return {}
        known = [name for names in aliases._get_all_param_aliases().values() for name in names]
        known += estimator._get_param_names()
        return {name: known for name in estimator.get_params() if name not in known}

    def setup(self, estimator: Any, table: Table, rows: Ints) -> Setup:
        columns = _features(table)
        given = estimator.get_params().get("categorical_feature")
        categories = _places(columns, "nominal") if given is None else _located(given, columns)
        inputs = Coded(columns, _safe_names(columns, forbidden=r"\W"))
        keywords = {"categorical_feature": categories}  # it heeds them only in `fit`
        return Setup(inputs, {} if given is None else keywords, keywords)


class XGBoost(Library):
    def numbers_classes(self, estimator: Any) -> bool:
        return True

    def run_settings(self, estimator: Any, seed: int) -> dict[str, Any]:
        given = estimator.get_params()
        seeding = unless_set(given, seed, "random_state", "seed")
        return seeding | unless_set(given, 1, "n_jobs", "nthread")

    def unknown_settings(self, estimator: Any) -> dict[str, list[str]]:
        """XGBoost names them in a warning when it configures a booster, so one is configured."""
        passed_through = getattr(estimator, "kwargs", None)
        if not passed_through:
            return {}
        xgboost = import_module("xgboost")
        # These two decide which other settings exist.
        settings = {name: getattr(estimator, name) for name in ("booster", "tree_method")}
        settings |= passed_through | {"validate_parameters": True, "verbosity": 1}
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            rows = xgboost.DMatrix(np.zeros((1, 1)), nthread=1)
            xgboost.Booster(settings, [rows]).save_config()
        said = " ".join(str(each.message) for each in caught)
        known = [name for name in estimator.get_params() if name not in passed_through]
        return {name: known for name in passed_through if f'"{name}"' in said}

    def setup(self, estimator: Any, table: Table, rows: Ints) -> Setup:
        if estimator.booster == "gblinear" or estimator.tree_method == "exact":
            return super().setup(estimator, table, rows)  # neither can split on categories
        columns = _features(table)
        types = ["c" if column.kind == "nominal" else "q" for column in columns]
        settings = unless_set(estimator.get_params(), types, "feature_types")
        inputs = Coded(columns, _safe_names(columns, forbidden=r"[\[\]<]"))
        return Setup(inputs, settings | {"enable_categorical": True})


class CatBoost(Library):
    """Its classes follow only part of scikit-learn's protocol, and list only the settings given."""

    def fresh_copy(self, estimator: Any) -> Any:
        return type(estimator)(**estimator.get_params())

    def takes_text(self, estimator: Any) -> bool:
        given = estimator.get_params().get("text_features")
        return given is None or len(given) > 0

    def numbers_classes(self, estimator: Any) -> bool:
        given = estimator.get_params()
        return "class_names" not in given and not isinstance(given.get("class_weights"), Mapping)

    def run_settings(self, estimator: Any, seed: int) -> dict[str, Any]:
        given = estimator.get_params()
        return (
            unless_set(given, seed, "random_seed", "random_state")
            | unless_set(given, 1, "thread_count")
            | unless_set(given, "Silent", "logging_level", "verbose", "silent", "verbose_eval")
            | unless_set(given, False, "allow_writing_files", "train_dir", "save_snapshot")
        )

    def setup(self, estimator: Any, table: Table, rows: Ints) -> Setup:
        given = estimator.get_params()
        columns = list(table.schema.used) if self.takes_text(estimator) else _features(table)
        categories, texts = (
            _located(given[setting], columns) if setting in given else _places(columns, kind)
            for setting, kind in (("cat_features", "nominal"), ("text_features", "text"))
        )
        if "text_features" not in given:
            parts = table.by_name()
            texts = [
                place
                for place in texts
                if place not in categories and _repeats_a_bigram(parts[columns[place].name], rows)
            ]
        # It takes no column of strings that is neither.
        categories += [p for p in _places(columns, "text") if p not in (*texts, *categories)]
        inputs = Coded(columns, [column.name for column in columns], frozenset(categories))
        return Setup(inputs, {"cat_features": categories, "text_features": texts})

    def predict_keywords(self, estimator: Any) -> dict[str, Any]:
        return {"thread_count": estimator.get_params()["thread_count"]}


class HistogramBoosting(Library):
    def setup(self, estimator: Any, table: Table, rows: Ints) -> Setup:
        columns, parts = _features(table), table.by_name()
        categories = _places(columns, "nominal")
        # It refuses a category with more levels than it has bins.
        kept_levels = {
            place: _commonest(parts[columns[place].name][rows], estimator.max_bins)
            for place in categories
        }
        given = estimator.categorical_features
        if not (isinstance(given, str) and given == "from_dtype"):
            categories = [] if given is None else _located(given, columns)
        inputs = Coded(
            columns,
            [column.name for column in columns],
            kept_levels={place: kept for place, kept in kept_levels.items() if place in categories},
        )
        return Setup(inputs, {"categorical_features": categories or None})

    def thread_limit(self) -> AbstractContextManager[object]:
        limit: AbstractContextManager[object] = threadpool_limits(1, user_api="openmp")
        return limit


BY_CLASS: dict[tuple[str, str], type[Library]] = {
    ("lightgbm", "LGBMClassifier"): LightGBM,
    ("xgboost", "XGBClassifier"): XGBoost,
    ("catboost", "CatBoostClassifier"): CatBoost,
    ("sklearn", "HistGradientBoostingClassifier"): HistogramBoosting,
}


def library_of(kind: type) -> Library:
    """By the package and name of the class, or of one that it inherits."""
    names = ((base.__module__.partition(".")[0], base.__name__) for base in kind.__mro__)
    return next((BY_CLASS[name] for name in names if name in BY_CLASS), Library)()


def _features(table: Table) -> list[Column]:
    """In the file's order, which is the one that a user's settings by position refer to."""
    return [column for column in table.schema.used if column.kind != "text"]


def _places(columns: list[Column], kind: str) -> list[int]:
    return [place for place, column in enumerate(columns) if column.kind == kind]


def _located(given: Sequence[Any] | str | int, columns: list[Column]) -> list[int]:
    """The places of the columns that a user's setting gives by name, by place, or as a mask."""
    listed = [given] if isinstance(given, str | int) else list(given)
    if np.asarray(listed).dtype == bool:
        return [place for place, wanted in enumerate(listed) if wanted]
    names = [column.name for column in columns]
    problem = gettext("A setting names the column {name}, which the model does not get.")
    return [locate(each, names, problem) if isinstance(each, str) else int(each) for each in listed]


def _safe_names(columns: list[Column], forbidden: str) -> list[str]:
    """The columns' own names where the library allows them, so that settings can refer to them."""
    names = [re.sub(forbidden, "_", column.name) for column in columns]
    return names if len(set(names)) == len(names) else [f"x{i}" for i in range(len(names))]


def _repeats_a_bigram(text: Bag, rows: Ints) -> bool:
    """CatBoost fails on a text from which it can make no dictionary of word pairs."""
    counts: Counter[tuple[str, str]] = Counter()
    for cell in text.cells.gather(rows).drop_nulls():
        for bigram in set(pairwise(filter(None, cell.split(" ")))):
            counts[bigram] += 1
            if counts[bigram] >= CATBOOST_LEAST_OCCURRENCES:
                return True
    return False


def _commonest(codes: Ints, most: int) -> Array:
    return np.argsort(-np.bincount(codes[codes != MISSING]), kind="stable")[:most]
