"""terazi: which classifier is best for a table, how sure that is, and what its mistakes cost."""

from terazi._version import __version__

# Importing typing would prolong the time in which Ctrl-C gives a traceback. Without the annotation,
# Jedi takes the block for dead code, and editors that use it complete nothing.
TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from terazi import bayesnet, metrics
    from terazi.api.casebase import Case, CaseBase
    from terazi.api.check import Check
    from terazi.api.comparison import Comparison
    from terazi.api.comparison_run import compare
    from terazi.api.description import Description, describe
    from terazi.api.model import Model, load
    from terazi.api.ranking import Ranking, rank
    from terazi.api.scores import Scores, score
    from terazi.api.training import train
    from terazi.estimators import (
        AdditiveClassifier,
        BaselineClassifier,
        BayesNetClassifier,
        BoostClassifier,
        C45Classifier,
        CARTClassifier,
        CaseBasedClassifier,
        EnsembleClassifier,
        ForestClassifier,
        GeneticRulesClassifier,
        ID3Classifier,
        KNNClassifier,
        KNNRegressor,
        LogisticClassifier,
        NaiveBayesClassifier,
        NeuralNetClassifier,
        PerceptronClassifier,
        RulesClassifier,
        TANClassifier,
    )
    from terazi.messages.errors import InputError, Notice
    from terazi.messages.language_choice import set_language

__all__ = [
    "AdditiveClassifier",
    "BaselineClassifier",
    "BayesNetClassifier",
    "BoostClassifier",
    "C45Classifier",
    "CARTClassifier",
    "Case",
    "CaseBase",
    "CaseBasedClassifier",
    "Check",
    "Comparison",
    "Description",
    "EnsembleClassifier",
    "ForestClassifier",
    "GeneticRulesClassifier",
    "ID3Classifier",
    "InputError",
    "KNNClassifier",
    "KNNRegressor",
    "LogisticClassifier",
    "Model",
    "NaiveBayesClassifier",
    "NeuralNetClassifier",
    "Notice",
    "PerceptronClassifier",
    "Ranking",
    "RulesClassifier",
    "Scores",
    "TANClassifier",
    "__version__",
    "bayesnet",
    "compare",
    "describe",
    "load",
    "metrics",
    "rank",
    "score",
    "set_language",
    "train",
]

# Loaded on first use, so that `terazi --help` imports neither Numba nor Polars.
_HOMES = {
    "estimators": tuple(name for name in __all__ if name.endswith(("Classifier", "Regressor"))),
    "messages.errors": ("InputError", "Notice"),
    "messages.language_choice": ("set_language",),
    "api.casebase": ("Case", "CaseBase"),
    "api.check": ("Check",),
    "api.comparison": ("Comparison",),
    "api.comparison_run": ("compare",),
    "api.description": ("Description", "describe"),
    "api.model": ("Model", "load"),
    "api.training": ("train",),
    "api.ranking": ("Ranking", "rank"),
    "api.scores": ("Scores", "score"),
}


def __getattr__(name: str) -> object:
    from importlib import import_module

    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"terazi.{home}"), name)
    if name in ("bayesnet", "metrics"):
        return import_module(f"terazi.{name}")
    raise AttributeError(f"module 'terazi' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)
