"""A forest: the mean of its trees."""

from terazi.learners.tree.forest import ForestModel
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._syntax import Value
from terazi.writers.as_sql.tree import mean_of_trees


def probabilities(model: ForestModel, columns: Columns) -> list[Value]:
    return mean_of_trees(model.trees, columns)
