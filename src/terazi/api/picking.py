"""Which model of a comparison a user means: one by its name, or by its part in the verdict."""

from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.job import Job
from terazi.learners.catalog import READABLE
from terazi.messages.errors import InputError
from terazi.messages.names import locate
from terazi.messages.translation import gettext
from terazi.messages.wording import quote

ROLES = ("recommended", "best", "readable")


def checked_pick(name: object, job: Job) -> str:
    """As the job spells it. Whatever can be refused before the run is refused here."""
    names = list(dict.fromkeys([*ROLES, *job.learners]))
    pick = names[locate(name, names, gettext("This comparison has no model {name} to pick."))]
    has_readable = any(learner.kind in READABLE for learner in job.learners.values())
    if pick == "readable" and pick not in job.learners and not has_readable:
        raise InputError(
            gettext("No model of this comparison is readable. Add one, such as --model c45.")
        )
    return pick


def tested_model(pick: str | None, evaluation: Evaluation) -> str | None:
    """None if that model failed or never ran. A model's own name comes before a role."""
    verdict = evaluation.verdict
    if pick is None:
        return verdict.recommended
    if pick in evaluation.job.learners:
        return pick if pick in evaluation.ranking else None
    if pick == "readable":
        return verdict.readable.name if verdict.readable else None
    return verdict.best if pick == "best" else verdict.recommended


def picked_model(pick: str | None, evaluation: Evaluation) -> str:
    if (name := tested_model(pick, evaluation)) is None:
        message = gettext("{name} cannot be picked, since no such model finished its tests.")
        raise InputError(message.format(name=quote(str(pick))))
    return name
