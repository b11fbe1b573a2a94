"""Models whose scores are exactly the same."""

import math

from terazi.evaluation.comparison import Evaluation


def interchangeable_models(evaluation: Evaluation) -> list[str]:
    """The other models that have just the recommended one's score, and as good probabilities."""
    name = evaluation.verdict.recommended
    loss = evaluation.metric_of(name, "log_loss")
    return [
        other
        for other in equal_scorers(evaluation, name)
        if other != name and math.isclose(evaluation.metric_of(other, "log_loss"), loss)
    ]


def equal_scorers(evaluation: Evaluation, name: str) -> list[str]:
    """The models that have exactly this one's score, itself among them."""
    own = evaluation.score_of(name).value
    return [each.name for each in evaluation.scores if math.isclose(each.value, own, abs_tol=1e-12)]
