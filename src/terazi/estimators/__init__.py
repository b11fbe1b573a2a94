"""terazi's methods as scikit-learn estimators. Each is a method with the protocol of `base`.

`X` is an array, or a pandas or Polars frame with strings, categories and blanks as they are.
"""

from dataclasses import dataclass
from typing import Any

from terazi.estimators.base import TableClassifier, TableRegressor
from terazi.learners.additive.learner import Additive
from terazi.learners.baseline import Baseline
from terazi.learners.bayes.naive import NaiveBayes
from terazi.learners.bayes.networks import TAN, BayesNet
from terazi.learners.boosting.learner import Boost
from terazi.learners.ensemble.learner import Ensemble
from terazi.learners.genetic.rules import GeneticRules
from terazi.learners.neighbors.cases import CaseBased
from terazi.learners.neighbors.knn import KNN
from terazi.learners.neural.logistic import Logistic
from terazi.learners.neural.network import NeuralNet
from terazi.learners.neural.perceptron import Perceptron
from terazi.learners.rules.learner import Rules
from terazi.learners.tree.forest import Forest
from terazi.learners.tree.learners import C45, CART, ID3


@dataclass(kw_only=True, eq=False, repr=False)
class BaselineClassifier(TableClassifier, Baseline):
    """The training rows' class shares, whatever the columns say."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True
        return tags


@dataclass(kw_only=True, eq=False, repr=False)
class ID3Classifier(TableClassifier, ID3):
    """Quinlan's ID3 tree."""


@dataclass(kw_only=True, eq=False, repr=False)
class C45Classifier(TableClassifier, C45):
    """Quinlan's C4.5 tree, as Weka's J48."""


@dataclass(kw_only=True, eq=False, repr=False)
class CARTClassifier(TableClassifier, CART):
    """Breiman's CART tree."""


@dataclass(kw_only=True, eq=False, repr=False)
class RulesClassifier(TableClassifier, Rules):
    """A short list of rules simplified from a tree, or the rules in `file`."""


@dataclass(kw_only=True, eq=False, repr=False)
class NaiveBayesClassifier(TableClassifier, NaiveBayes):
    """Naive Bayes over numeric, nominal and text columns."""


@dataclass(kw_only=True, eq=False, repr=False)
class TANClassifier(TableClassifier, TAN):
    """Tree-augmented naive Bayes."""


@dataclass(kw_only=True, eq=False, repr=False)
class BayesNetClassifier(TableClassifier, BayesNet):
    """A Bayesian network, of searched or given structure."""


@dataclass(kw_only=True, eq=False, repr=False)
class KNNClassifier(TableClassifier, KNN):
    """The vote of the k nearest neighbours."""


@dataclass(kw_only=True, eq=False, repr=False)
class CaseBasedClassifier(TableClassifier, CaseBased):
    """The vote of the most similar cases. `terazi.CaseBase` has the whole cycle."""


@dataclass(kw_only=True, eq=False, repr=False)
class PerceptronClassifier(TableClassifier, Perceptron):
    """Rosenblatt's perceptron."""


@dataclass(kw_only=True, eq=False, repr=False)
class NeuralNetClassifier(TableClassifier, NeuralNet):
    """A multilayer network trained by backpropagation."""


@dataclass(kw_only=True, eq=False, repr=False)
class GeneticRulesClassifier(TableClassifier, GeneticRules):
    """A short list of rules, evolved by a genetic algorithm."""


@dataclass(kw_only=True, eq=False, repr=False)
class LogisticClassifier(TableClassifier, Logistic):
    """Regularised logistic regression."""


@dataclass(kw_only=True, eq=False, repr=False)
class ForestClassifier(TableClassifier, Forest):
    """A random forest."""


@dataclass(kw_only=True, eq=False, repr=False)
class BoostClassifier(TableClassifier, Boost):
    """Gradient-boosted trees, bagged and stopped early."""


@dataclass(kw_only=True, eq=False, repr=False)
class AdditiveClassifier(TableClassifier, Additive):
    """A sum of one curve or table for each column, and of a few for pairs."""


@dataclass(kw_only=True, eq=False, repr=False)
class EnsembleClassifier(TableClassifier, Ensemble):
    """A weighted mean of other models' probabilities."""


@dataclass(kw_only=True, eq=False, repr=False)
class KNNRegressor(TableRegressor, KNN):
    """The mean of the k nearest neighbours' numeric target."""
