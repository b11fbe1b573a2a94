"""Who is still in a run, and what each has done.

Stages are judged in order, each once every model in the race has done it. So the outcome does not
depend on the order in which results arrive, nor on work that was begun ahead and then not needed.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import takewhile

from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.elimination import beyond_catching_up, clearly_behind, stages_to_look_after
from terazi.evaluation.ensembling import drawn_ensembles, with_ensembles
from terazi.evaluation.job import Failure, Job, Rounds
from terazi.evaluation.rounds import Task, subtracts
from terazi.evaluation.stages import Stage, job_at, stages_of
from terazi.learners.catalog import BASELINE
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext


class Race:
    """`running` are the learners that are fitted, and that have neither failed nor been stopped."""

    def __init__(self, job: Job, margin: float | None) -> None:
        self._ensembles, self._margin = drawn_ensembles(job), margin
        self.job = job = replace(job, learners={**job.learners, **self._ensembles})
        self.stages = stages_of(job)
        self.trials = [stage for stage in self.stages if stage.sample]
        self._looks = stages_to_look_after(job, self.stages)
        # With one round no other could choose an ensemble's weights, so it is fitted like the rest.
        mixed = self._ensembles if len(job.resampling.splits) > 1 else {}
        self.running = [name for name in job.learners if name not in mixed]
        self._done: dict[tuple[str, Stage], Rounds | Failure] = {}
        self._failures: dict[str, Failure] = {}
        self._stopped: dict[str, Evaluation] = {}
        self._last_trial: Evaluation | None = None
        self._n_judged = 0

    def stages_for(self, name: str) -> list[Stage]:
        if name in self._ensembles:
            return self.stages[len(self.trials) :]
        if subtracts(self.job, name):
            return [*self.trials, Stage(range(len(self.job.resampling.splits)))]
        return self.stages

    def task(self, name: str, stage: Stage) -> Task | None:
        """None for an ensemble, until the trials have settled who its members are."""
        if name not in self._ensembles:
            return Task(name, stage, ())
        if self._n_judged < len(self.trials):
            return None
        return Task(name, stage, tuple(self._members_left(name)))

    def _members_left(self, ensemble: str) -> list[str]:
        """After the trials, which alone can stop a model in a run of one round."""
        return [name for name in self._ensembles[ensemble].learners if name not in self._stopped]

    def remaining(self) -> list[tuple[str, Stage]]:
        """What there is to do, if no one else is stopped."""
        planned = ((name, stage) for name in self.running for stage in self.stages_for(name))
        return [each for each in planned if each not in self._done]

    def record(self, task: Task, result: Rounds | Failure) -> None:
        self._done[task.name, task.stage] = result
        while self._n_judged < len(self.stages) and self._all_have(self.stages[self._n_judged]):
            self._judge(self.stages[self._n_judged])
            self._n_judged += 1

    def _result(self, name: str, stage: Stage) -> Rounds | Failure | None:
        """A learner that gives all rounds from one fit has that result for each of their stages."""
        whole = None if stage.sample else self._done.get((name, self.stages_for(name)[-1]))
        is_single_fit = whole is not None and subtracts(self.job, name)
        return whole if is_single_fit else self._done.get((name, stage))

    def _entrants(self, stage: Stage) -> list[str]:
        return [name for name in self.running if not (stage.sample and name in self._ensembles)]

    def _all_have(self, stage: Stage) -> bool:
        return all(self._result(name, stage) is not None for name in self._entrants(stage))

    def _judge(self, stage: Stage) -> None:
        if stage.sample is None:  # a sample may be refused where the table is not
            for name in list(self.running):
                if isinstance(result := self._result(name, stage), Failure):
                    self._failures[name] = result
                    self.running.remove(name)
        if stage not in self._looks or (look := self._look_after(stage)) is None:
            return
        behind: set[str] = set()
        if stage.sample is None:
            behind = clearly_behind(look, len(self._looks), self.job.stoppable)
        else:
            if self._last_trial is not None:
                behind = beyond_catching_up(look, self._last_trial, self.job, len(self._looks))
            self._last_trial = look
        if not behind:
            return
        look = self._with_ensembles(look.job, look.results, {})
        for ensemble in self._ensembles.keys() & look.results.keys():
            behind -= look.members(ensemble).keys()
        self._stopped |= {name: look for name in self.running if name in behind}
        self.running = [name for name in self.running if name not in behind]

    def _look_after(self, stage: Stage) -> Evaluation | None:
        """Of the models in the race. None if they cannot be scored yet."""
        job = job_at(self.job, stage)
        if stage.sample is None:
            job = replace(job, resampling=job.resampling.first(stage.rounds.stop))
            results = self._rounds_of(self.running, stage.rounds.stop)
        else:
            results = self._trial_results(stage)
        if BASELINE not in results:
            return None
        try:
            return Evaluation.of(job, results, {}, self._margin, len(self.job.resampling.splits))
        except InputError:
            return None

    def _trial_results(self, stage: Stage) -> dict[str, Rounds]:
        found = {name: self._done.get((name, stage)) for name in self._entrants(stage)}
        return {name: each for name, each in found.items() if isinstance(each, Rounds)}

    def _unbroken(self, name: str) -> list[Stage]:
        """The stages of rounds that it has done, from the first on."""
        spans = (stage for stage in self.stages_for(name) if stage.sample is None)
        return list(takewhile(lambda stage: (name, stage) in self._done, spans))

    def _rounds_of(self, names: Iterable[str], count: int) -> dict[str, Rounds]:
        """The first `count` rounds of learners that have done at least so many."""
        results = {}
        for name in names:
            stages = [stage for stage in self._unbroken(name) if stage.rounds.start < count]
            parts = [
                each for stage in stages if isinstance(each := self._done[name, stage], Rounds)
            ]
            joined = Rounds.joined(parts)
            results[name] = joined if stages[-1].rounds.stop == count else joined.first(count)
        return results

    @property
    def has_verdict(self) -> bool:
        """Whether the baseline has a result, and another model too if there is one."""
        with_result = {name for (name, _), each in self._done.items() if isinstance(each, Rounds)}
        first_done = {name for name in with_result if self._has_begun(name)}
        return BASELINE in first_done and (len(first_done) > 1 or self.running == [BASELINE])

    def _has_begun(self, name: str) -> bool:
        return isinstance(self._result(name, self.stages[0]), Rounds) or self._n_judged > 0

    def evaluation(self) -> Evaluation:
        """Of the models that have done a round, on the rounds that all of them have.

        Until every model in the race has done one, it is of the latest trial, if there are any.
        """
        failures = dict(self._failures)
        reached = {}
        for name in self.running:
            own = [self._done[name, stage] for stage in self._unbroken(name)]
            if failed := [each for each in own if isinstance(each, Failure)]:
                failures[name] = failed[0]
            elif own:
                reached[name] = self._unbroken(name)[-1].rounds.stop
        if self.trials and self._n_judged <= len(self.trials):
            stage = self.trials[max(self._n_judged - 1, 0)]
            job, results, failures = job_at(self.job, stage), self._trial_results(stage), {}
        else:
            job, count = self.job, min(reached.values(), default=0)
            if 0 < count < len(job.resampling.splits):
                job = replace(job, resampling=job.resampling.first(count))
            results = self._rounds_of(reached, count)
        if BASELINE not in results and not failures:
            raise InputError(gettext("The run was stopped before any round was finished."))
        return replace(self._with_ensembles(job, results, failures), stopped=dict(self._stopped))

    def _with_ensembles(
        self, job: Job, results: dict[str, Rounds], failures: Mapping[str, Failure]
    ) -> Evaluation:
        mixed = {}
        for name, mixture in self._ensembles.items():
            if name in results:
                fitted = mixture.among(self._members_left(name))
                job = replace(job, learners={**job.learners, name: fitted})
            elif name not in failures and (job.trial_rows or name not in self.running):
                mixed[name] = mixture
        job, results, failures = with_ensembles(job, mixed, results, failures)
        planned = len(self.job.resampling.splits)
        return Evaluation.of(job, results, failures, self._margin, planned)
