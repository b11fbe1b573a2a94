"""Other libraries' classifiers, and scikit-learn's pipelines, as learners."""

from terazi.learners.foreign.dotted_names import foreign_learner
from terazi.learners.foreign.learner import Foreign, ForeignModel

__all__ = ["Foreign", "ForeignModel", "foreign_learner"]
