"""terazi's methods as scikit-learn estimators. Each is a method with the protocol of `base`.

`X` is an array, or a pandas or Polars frame with strings, categories and blanks as they are.
"""

from dataclasses import dataclass
from typing import Any

from terazi.estimators.base import TableClassifier, TableRegressor
from terazi.estimators.keywords import published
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


@published
@dataclass(kw_only=True, eq=False, repr=False)
class BaselineClassifier(TableClassifier, Baseline):
    """The training rows' class shares, whatever the columns say.

    A model that does not beat this one has learned nothing.
    """

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True
        return tags


@published
@dataclass(kw_only=True, eq=False, repr=False)
class ID3Classifier(TableClassifier, ID3):
    """Quinlan's ID3 decision tree.

    It splits by information gain, with a branch for each level, and is not pruned.
    """


@published
@dataclass(kw_only=True, eq=False, repr=False)
class C45Classifier(TableClassifier, C45):
    """Quinlan's C4.5 decision tree, as Weka's J48.

    It splits by gain ratio, and prunes branches that are unlikely to hold on new rows.
    """


@published
@dataclass(kw_only=True, eq=False, repr=False)
class CARTClassifier(TableClassifier, CART):
    """Breiman's CART decision tree.

    It splits two ways by the Gini index, and chooses how far to prune on inner folds.
    """


@published
@dataclass(kw_only=True, eq=False, repr=False)
class RulesClassifier(TableClassifier, Rules):
    """A short list of IF ... THEN rules, simplified from a tree or written by you.

    The first rule that fits a row decides it.
    """


@published
@dataclass(kw_only=True, eq=False, repr=False)
class NaiveBayesClassifier(TableClassifier, NaiveBayes):
    """Naive Bayes over numeric, nominal and text columns.

    It takes each column as separate evidence for the class. It is quick, and needs few rows.
    """


@published
@dataclass(kw_only=True, eq=False, repr=False)
class TANClassifier(TableClassifier, TAN):
    """Tree-augmented naive Bayes.

    Each column depends on the class and on at most one other. Numbers are cut into bands.
    """


@published
@dataclass(kw_only=True, eq=False, repr=False)
class BayesNetClassifier(TableClassifier, BayesNet):
    """A Bayesian network, of searched or given structure.

    The class is a parent of every column, and a search adds other arcs. Numbers are cut into bands.
    """


@published
@dataclass(kw_only=True, eq=False, repr=False)
class KNNClassifier(TableClassifier, KNN):
    """The vote of the k nearest neighbours.

    It scales numbers for itself. All rows that tie with the k-th nearest vote too.
    """


@published
@dataclass(kw_only=True, eq=False, repr=False)
class CaseBasedClassifier(TableClassifier, CaseBased):
    """The vote of the most similar cases.

    Similarity is learned, or given column by column. `terazi.CaseBase` has the whole cycle of case-
    based reasoning.
    """


@published
@dataclass(kw_only=True, eq=False, repr=False)
class PerceptronClassifier(TableClassifier, Perceptron):
    """Rosenblatt's perceptron.

    It stops at the first pass without a mistake. Failing that, it averages its weights.
    """


@published
@dataclass(kw_only=True, eq=False, repr=False)
class NeuralNetClassifier(TableClassifier, NeuralNet):
    """A multilayer network trained by backpropagation.

    By default it joins several networks with richer inputs. Change any setting from `hidden` to
    `start`, and it is one plain network, as you describe it.
    """


@published
@dataclass(kw_only=True, eq=False, repr=False)
class GeneticRulesClassifier(TableClassifier, GeneticRules):
    """A short list of IF ... THEN rules, evolved by a genetic algorithm.

    The first rule that fits a row decides it.
    """


@published
@dataclass(kw_only=True, eq=False, repr=False)
class LogisticClassifier(TableClassifier, Logistic):
    """Regularised logistic regression.

    It scales numbers and encodes levels, blanks and words for itself.
    """


@published
@dataclass(kw_only=True, eq=False, repr=False)
class ForestClassifier(TableClassifier, Forest):
    """A random forest.

    It averages many unpruned trees, each grown on a bootstrap sample of the rows.
    """


@published
@dataclass(kw_only=True, eq=False, repr=False)
class BoostClassifier(TableClassifier, Boost):
    """Gradient-boosted trees, bagged and stopped early.

    It adds up many small trees, each fitted to what the earlier ones got wrong. The defaults need
    no tuning on most tables.
    """


@published
@dataclass(kw_only=True, eq=False, repr=False)
class AdditiveClassifier(TableClassifier, Additive):
    """A sum of one curve or table for each column, and of a few for pairs.

    It is nearly as accurate as boosted trees, and `model_.draw` pictures the whole model.
    """


@published
@dataclass(kw_only=True, eq=False, repr=False)
class EnsembleClassifier(TableClassifier, Ensemble):
    """A weighted mean of other models' probabilities.

    The weights are chosen for the least log loss on inner folds.
    """


@published
@dataclass(kw_only=True, eq=False, repr=False)
class KNNRegressor(TableRegressor, KNN):
    """The mean of the k nearest neighbours' numeric target.

    It scales numbers for itself. All rows that tie with the k-th nearest count too.
    """
