"""The charts that a comparison can give, as far as that is known before it runs."""

from terazi.evaluation.job import Job
from terazi.evaluation.validation_curves import require_series, series_of
from terazi.learners.catalog import BASELINE
from terazi.learners.wrappers.tuning import GridSearch
from terazi.messages.names import fold, locate
from terazi.messages.translation import gettext

ALWAYS = (
    "scores",
    "fit",
    "confusion",
    "threshold",
    "regions",
    "validation",
    "learning",
    "roc",
    "precision_recall",
    "lift",
    "calibration",
    "importance",
    "contributions",
    "example_high",
    "example_low",
)


def chart_kind(name: str, job: Job, *, has_groups: bool) -> str:
    """A chart's name without any model's. A name that this job cannot have is refused."""
    if fold(name).startswith("validation"):
        require_series(job)
    models = [each for each in job.learners if each != BASELINE]
    tuned = [each for each in models if isinstance(job.learners[each], GridSearch)]
    names = [
        *ALWAYS,
        *(["cost"] if job.context.policy.is_one_matrix else []),
        *(["gains"] if job.context.top else []),
        *(["groups"] if has_groups else []),
        *(f"validation {series.model}" for series in series_of(job)),  # not a message
        *(f"threshold {model}" for model in models),  # not a message
        *(f"tuning {model}" for model in tuned),  # not a message
    ]
    found = names[locate(name, names, gettext("This result has no chart {name}."))]
    return found.partition(" ")[0]
