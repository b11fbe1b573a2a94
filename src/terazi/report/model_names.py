"""What the models' names mean, in a few words."""

from collections.abc import Iterable

from terazi.learners.contract import Learner
from terazi.messages.translation import N_, gettext
from terazi.messages.wording import listing
from terazi.models.trained import TrainedModel

MEANINGS = {
    "baseline": N_("one answer for every row"),
    "id3": N_("an unpruned decision tree"),
    "c45": N_("a decision tree"),
    "cart": N_("a tree of yes-or-no questions"),
    "rules": N_("a list of if-then rules"),
    "nb": N_("naive Bayes, which weighs each column alone"),
    "tan": N_("naive Bayes with links between columns"),
    "bayesnet": N_("a network of probabilities"),
    "knn": N_("a vote of the most similar rows"),
    "cbr": N_("a look-up of similar past cases"),
    "perceptron": N_("a single artificial neuron"),
    "mlp": N_("a neural network"),
    "genetic": N_("a few if-then rules found by evolution"),
    "logistic": N_("a weighted sum of the columns"),
    "ensemble": N_("a blend of several models"),
    "boost": N_("small trees that correct one another"),
    "forest": N_("a vote of many trees"),
    "additive": N_("a sum of simple curves"),
}


def meaning(learner: Learner | TrainedModel) -> str:
    """Empty for a classifier from elsewhere."""
    return gettext(MEANINGS[learner.kind]) if learner.kind in MEANINGS else ""


def with_meaning(name: str, learner: Learner | TrainedModel) -> str:
    """As in "c45 (a decision tree)". A classifier from elsewhere has its name alone."""
    if learner.kind not in MEANINGS:
        return name
    return gettext("{model} ({meaning})").format(model=name, meaning=meaning(learner))


def glossary(learners: Iterable[tuple[str, Learner]]) -> str:
    known = [with_meaning(name, each) for name, each in learners if each.kind in MEANINGS]
    return gettext("Also tried: {models}.").format(models=listing(known)) if known else ""
