"""The models that a caller names, as learners, with the seeds and costs that they bring."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from terazi.api.policy import has_costs
from terazi.data.resampling.schemes import Resampling, resample
from terazi.data.table import Table
from terazi.evaluation.job import Job, Unsuited
from terazi.evaluation.workload import affordable_resampling
from terazi.learners.baseline import Baseline
from terazi.learners.catalog import BASELINE, LINE_UP, NAMES
from terazi.learners.contract import Context, Learner, Method
from terazi.learners.settings import spec_of
from terazi.learners.specs import learner_for
from terazi.messages.errors import InputError, whole
from terazi.messages.translation import gettext
from terazi.models.training import can_use
from terazi.options.decisions import Costs
from terazi.options.resampling import Models


@dataclass(frozen=True, eq=False)
class Candidate:
    """A model to train. One of terazi's estimators may have a seed and costs of its own."""

    name: str
    learner: Learner
    seed: int | None
    costs: Costs | None

    @classmethod
    def of(cls, model: Any, name: str | None = None) -> "Candidate":
        name = name_of(model) if name is None else name
        return cls(name, learner_for(model), _own_seed(model), _own_costs(model))

    def check_costs(self, table: Table, context: Context) -> None:
        """A run has one policy, so costs that differ from it cannot be honoured."""
        if self.costs and not has_costs(context.policy, self.costs, table.schema.classes):
            message = gettext(
                "The model {model} has costs of its own, which are not those of this call."
                " Give the costs once, to the call itself, where they hold for every model."
            )
            raise InputError(message.format(model=self.name))


@dataclass(frozen=True, eq=False)
class LineUp:
    """With the baseline always among the `candidates`. `specs` repeat them on a command line.

    Both are in an order of our own, so that no tie is broken by the order of typing.
    """

    candidates: dict[str, Candidate]
    specs: list[str]

    @classmethod
    def of(cls, models: Models | None) -> "LineUp":
        if isinstance(models, Mapping):
            listed, named = list(models.values()), {str(key): each for key, each in models.items()}
        else:
            given = list(models) if isinstance(models, list | tuple | set) else [models]
            listed = [] if models is None else given
            named = _named(listed or list(LINE_UP))
        # By name, since estimators may draw their seeds from one generator.
        candidates = {name: Candidate.of(named[name], name) for name in sorted(named)}
        baseline = candidates.setdefault(BASELINE, Candidate.of(BASELINE))
        if not isinstance(baseline.learner, Baseline):
            message = gettext("The name {name!r} is taken by the model that ignores the columns.")
            raise InputError(message.format(name=BASELINE))
        in_order = {each.name: each for each in sorted(candidates.values(), key=_usual_place)}
        return cls(in_order, sorted(name_of(model) for model in listed))

    @property
    def is_default(self) -> bool:
        return not self.specs

    def job(self, table: Table, resampling: Resampling, context: Context) -> Job:
        """A line-up that the user did not name loses the models that cannot use the table."""
        by_name = self.specs not in ([], ["all"])
        kept = [
            each for each in self.candidates.values() if by_name or can_use(each.learner, table)
        ]
        for each in kept:
            each.check_costs(table, context)
        seeds = {each.name: each.seed for each in kept if each.seed is not None}
        learners = {each.name: each.learner for each in kept}
        left_out: dict[str, Unsuited] = {
            name: "only-text" for name in self.candidates if name not in learners
        }
        return Job(table, resampling, learners, context, seeds, left_out=left_out)

    def resampling(self, table: Table, spec: str | None, seed: int) -> Resampling:
        """The default line-up's own default takes fewer rounds on a large table."""
        if spec is not None or not self.is_default:
            return resample(table, spec, seed)
        learners = [each.learner for each in self.candidates.values()]
        return affordable_resampling(table, learners, seed)


def name_of(model: object) -> str:
    if isinstance(model, str):
        return model.strip()
    return spec_of(model) if isinstance(model, Method) else type(model).__name__


def _usual_place(candidate: Candidate) -> tuple[int, str]:
    """That of its kind in the default line-up, and other kinds after those."""
    kind = candidate.learner.kind
    return LINE_UP.index(kind) if kind in LINE_UP else len(LINE_UP), candidate.name


def _named(models: list[Any]) -> dict[str, Any]:
    """A SPEC is its own name. An estimator whose name is taken is told apart by its place."""
    specs = {spec for model in models if isinstance(model, str) for spec in _specs_in(model)}
    named: dict[str, Any] = {}
    for model in models:
        if isinstance(model, str):
            named |= {spec: spec for spec in _specs_in(model)}
        else:
            name = name_of(model)
            named[f"{name} ({len(named) + 1})" if name in {*named, *specs} else name] = model
    return named


def _specs_in(typed: str) -> tuple[str, ...]:
    return NAMES if typed == "all" else (typed.strip(),)


def _own_seed(model: object) -> int | None:
    """The default of 0, like None, leaves the seed to the run."""
    state = getattr(model, "random_state", None) if isinstance(model, Method) else None
    if isinstance(state, np.random.RandomState):
        return int(state.randint(2**31))
    if state is None or (isinstance(state, Integral) and state == 0):
        return None
    return whole("random_state", state, 0)


def _own_costs(model: Any) -> Costs | None:
    """Those of one of our estimators, even at the end of a pipeline or inside a search."""
    is_estimator = hasattr(model, "get_params") and not isinstance(model, type)
    parts = [model, *model.get_params().values()] if is_estimator else []
    given = (getattr(part, "costs", None) for part in parts if isinstance(part, Method))
    return next(filter(None, given), None)
