"""A tree as one rule a leaf."""

from terazi.learners.conditions import merged
from terazi.learners.tree.model import Tree
from terazi.learners.tree.paths import leaf_paths
from terazi.messages.translation import gettext
from terazi.messages.wording import sentences
from terazi.writers.decision_rule import Outvoted
from terazi.writers.rule_syntax import HOW_A_TREE_TAKES_BLANKS, Rule
from terazi.writers.view import View


def lines(tree: Tree, view: View) -> list[str]:
    probabilities, outvoted = tree.node_probabilities(), Outvoted(view)
    decisions = view.decide(probabilities)
    comment = sentences(
        gettext("One rule a leaf, so their order does not matter."),
        gettext(HOW_A_TREE_TAKES_BLANKS),
    )
    rules = (
        Rule(
            merged(path),
            decisions[leaf],
            tree.counts[leaf],
            tree.sizes[0],
            outvoted.why(decisions[leaf], tree.counts[leaf], probabilities[leaf]),
        )
        for leaf, path in leaf_paths(tree.branches, view.schema)
    )
    return [f"# {comment}", *(rule.text(view.schema) for rule in rules)]
