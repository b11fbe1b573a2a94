"""The learners by name. Each is imported only when it is asked for."""

from pkgutil import resolve_name

from terazi.learners.contract import Method
from terazi.messages.names import locate
from terazi.messages.translation import gettext

_LEARNERS = {
    "baseline": "baseline:Baseline",
    "id3": "tree.learners:ID3",
    "c45": "tree.learners:C45",
    "cart": "tree.learners:CART",
    "rules": "rules.learner:Rules",
    "nb": "bayes.naive:NaiveBayes",
    "tan": "bayes.networks:TAN",
    "bayesnet": "bayes.networks:BayesNet",
    "knn": "neighbors.knn:KNN",
    "cbr": "neighbors.cases:CaseBased",
    "perceptron": "neural.perceptron:Perceptron",
    "mlp": "neural.network:NeuralNet",
    "genetic": "genetic.rules:GeneticRules",
    "logistic": "neural.logistic:Logistic",
    "ensemble": "ensemble.learner:Ensemble",
    "boost": "boosting.learner:Boost",
    "forest": "tree.forest:Forest",
    "additive": "additive.learner:Additive",
}
BASELINE = "baseline"
ENSEMBLE = "ensemble"
NAMES = tuple(_LEARNERS)
LINE_UP = (
    "baseline",
    "c45",
    "rules",
    "nb",
    "tan",
    "knn",
    "logistic",
    "mlp",
    "forest",
    "additive",
    "boost",
    "ensemble",
)
QUERYABLE = frozenset(NAMES) - {BASELINE, "tan", "bayesnet", "knn", "cbr", "ensemble"}
"""What an ensemble may draw on: models that keep no rows, and that a query can always compute."""
READABLE = frozenset({"id3", "c45", "cart", "rules", "genetic", "nb", "logistic", "additive"})
"""Models that a person can read whole."""
FITTED_TO_COSTS = frozenset({"id3", "c45", "cart", "rules", "genetic", "knn", "cbr"})
"""Models whose pruning or search follows the costs. The others only decide by them."""
MAINSTAYS = frozenset({"logistic", "boost"})
"""One of these two is near the best on almost any table, so they go first and are kept longest."""
LAZY = frozenset({"knn", "cbr"})
"""Models that do their work when they predict."""
STEADY = frozenset({BASELINE, "nb", "logistic", "knn", "cbr"})
"""Models that one training row more or less cannot reshape."""


def learner_class(name: str) -> type[Method]:
    known = NAMES[locate(name.replace(".", ""), NAMES, gettext("There is no model {name}."))]
    found: type[Method] = resolve_name(f"terazi.learners.{_LEARNERS[known]}")
    return found
