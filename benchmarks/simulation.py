"""How often the verdicts are wrong, on simulated tables whose truth is known.

python -m benchmarks.simulation [TABLES_A_CASE] [PART...] prints those tables of the manual.

A table has two sets of three normal columns that say equally much about the class. The same
learner on either set makes two equally good models. A learner's true accuracy is its mean over
many fresh training sets of the size that the scheme trains on, each tested on fresh rows.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product

import numpy as np
from scipy.optimize import brentq

from terazi.api.line_up import LineUp
from terazi.data.resampling.schemes import resample
from terazi.data.schema import Column, Schema
from terazi.data.table import Table
from terazi.evaluation.job import Job
from terazi.evaluation.race import Race
from terazi.evaluation.rounds import attempt
from terazi.evaluation.usefulness import beating_baseline
from terazi.evaluation.workload import affordable_resampling, raced
from terazi.learners.baseline import Baseline
from terazi.learners.contract import Context
from terazi.learners.specs import learner_for
from terazi.learners.wrappers.base import Wrapped, Wrapper
from terazi.metrics.policy import DecisionPolicy

WIDTH, SHIFT = 3, 0.8
SPECS = ("nb", "c45", "knn:k=1")
STRONG_SPECS = ("boost", "additive", "ensemble")
SCHEMES = ("cv:10", "loo", "holdout:0.33", "subsample:30", "bootstrap:30", "bootstrap632:30")
SHARES = {0.5: "even", 0.1: "9 to 1"}
PARTS = ("default", "strong", "noise", "schemes", "power", "racing")
N_EQUAL, N_WEAK, WEAK_SHIFT = 6, 2, 0.5
CONTEXT = Context(DecisionPolicy.zero_one(2, 1))


def simulate(random, rows, share, shifts, even=False):
    labels = np.arange(rows) % 2 if even else random.random(rows) < share
    while min(labels.sum(), rows - labels.sum()) < 2:
        labels = random.random(rows) < share
    numbers = random.normal(size=(WIDTH * len(shifts), rows))
    numbers += np.repeat(shifts, WIDTH)[:, None] * labels
    columns = tuple(Column(f"x{index:02}", "numeric") for index in range(len(numbers)))
    codes = np.empty((0, rows), dtype=np.int32)
    return Table(Schema(columns, "y", ("a", "b")), numbers, codes, np.int32(labels), np.ones(rows))


@dataclass(frozen=True)
class OneSet:
    index: int

    def __call__(self, table):
        part = slice(self.index * WIDTH, (self.index + 1) * WIDTH)
        schema = replace(table.schema, columns=table.schema.columns[part])
        return replace(table, schema=schema, numbers=table.numbers[part])


class OnOneSet(Wrapper):
    """A learner that sees one set of columns."""

    def __init__(self, learner, view):
        super().__init__(learner)
        self.view = view

    def learn(self, table, rows, context):
        return FittedToOneSet(
            self.learner.learn(table.derived(self.view), rows, context), self.view
        )


@dataclass(frozen=True, eq=False)
class FittedToOneSet(Wrapped):
    view: OneSet

    def probabilities(self, table, rows):
        return self.model.probabilities(table.derived(self.view), rows)


def run_in_turn(job, done=None):
    """On this thread alone. `done` keeps the results for another run of the same learners."""
    race, done = Race(job, None), {} if done is None else done
    for name, stage in sorted(race.remaining(), key=lambda work: work[1].rounds.start):
        if name in race.running:
            task = race.task(name, stage)
            if task not in done:
                done[task] = attempt(race.job, *task)
            race.record(task, done[task])
    return race.evaluation()


def job_of(table, specs, scheme, seed):
    learners = {str(i): OnOneSet(learner_for(spec), OneSet(i)) for i, spec in enumerate(specs)}
    learners["baseline"] = Baseline()
    return Job(table, resample(table, scheme, seed), learners, replace(CONTEXT, seed=seed))


def compare(table, specs, scheme, seed):
    return run_in_turn(raced(job_of(table, specs, scheme, seed)))


@cache
def truth(spec, rows, share, shift, draws=400, resampled=False):
    random, learner, scores = np.random.default_rng(1), learner_for(spec), []
    for _ in range(draws):
        train, test = (simulate(random, size, share, [shift]) for size in (rows, 2000))
        used = np.int32(random.integers(rows, size=rows)) if resampled else train.all_rows
        probabilities = learner.learn(train, used, CONTEXT).probabilities(test, test.all_rows)
        scores.append(
            np.mean(
                CONTEXT.policy.for_class_weights(train.class_weights(used)).decide(probabilities)
                == test.labels
            )
        )
    return np.mean(scores)


def training_rows(scheme, rows):
    kind = (scheme or "cv").partition(":")[0]
    return round(rows * {"cv": 0.9, "holdout": 0.67, "subsample": 2 / 3}.get(kind, 1))


def differ(evaluation):
    """Whether one of the two models drops the other from the tied set."""
    return bool(evaluation.stopped) or not evaluation.contest.among({"0", "1"}).tied.all()


def equal_models(tables, scheme, rows, share, spec):
    """The shares of tables with a false difference, and of intervals that cover the truth."""
    size, draws = training_rows(scheme, rows), 100 if spec in STRONG_SPECS else 400
    true = truth(spec, size, share, SHIFT, draws, resampled=scheme == "bootstrap:30")
    false, covered = [], []
    for seed in range(tables):
        table = simulate(np.random.default_rng([seed, rows]), rows, share, [SHIFT, SHIFT])
        evaluation = compare(table, [spec, spec], scheme, seed)
        false.append(differ(evaluation))
        intervals = [evaluation.holding(name).score_of(name).interval for name in "01"]
        covered += [low <= true <= high for low, high in intervals]
    return f"{np.mean(false):.1%}, {np.mean(covered):.1%}"


def power(tables, scheme, share, spec):
    """How often a gap of 8 points is found on 1,000 rows."""
    size = training_rows(scheme, 1000)
    true = partial(truth, spec, size, share, draws=40, resampled=scheme == "bootstrap:30")
    weaker = SHIFT if share == 0.5 else 0.5  # with a rare class, leave room below 100%
    stronger = brentq(lambda shift: true(shift) - true(weaker) - 0.08, weaker, 4, xtol=0.002)
    draws = (np.random.default_rng([seed, 8]) for seed in range(tables))
    found = [
        differ(compare(simulate(random, 1000, share, [stronger, weaker]), [spec] * 2, scheme, seed))
        for seed, random in enumerate(draws)
    ]
    return f"{np.mean(found):.1%}"


def twenty_on_noise(seed, rows):
    table = simulate(np.random.default_rng([seed, 20]), rows, 0.5, [0] * 20, even=True)
    return compare(table, (SPECS * 7)[:20], None, seed)


def line_up_on_noise(seed, rows):
    table = simulate(np.random.default_rng([seed, 12]), rows, 0.5, [0, 0], even=True)
    job = LineUp.of(None).job(table, resample(table, "cv:10", seed), replace(CONTEXT, seed=seed))
    return run_in_turn(raced(job))


def noise(tables, comparison, rows):
    """The best score and the expected one, and how often each kind of claim is made."""
    results = []
    for seed in range(tables):
        evaluation = comparison(seed, rows)
        verdict, scores = evaluation.verdict, evaluation.scores
        results.append(
            (
                scores[0].value,
                verdict.expected_score,
                1 - (1 + len(verdict.tied)) / len(evaluation.ranking),
                bool(beating_baseline(scores, evaluation.tests, 1)),
                verdict.recommended == "baseline",
            )
        )
    return " | ".join(f"{mean:.1%}" for mean in np.mean(results, axis=0))


def racing(tables, rows, spec):
    """Equal models and weaker ones, with and without racing, on the same tables."""
    true, results = truth(spec, training_rows(None, rows), 0.5, SHIFT, 100), []
    equal = {str(index) for index in range(N_EQUAL)}
    for seed in range(tables):
        shifts = [SHIFT] * N_EQUAL + [WEAK_SHIFT] * N_WEAK
        table = simulate(np.random.default_rng([seed, rows]), rows, 0.5, shifts)
        scheme = affordable_resampling(table, [learner_for(spec)], seed).spec
        job, done = job_of(table, [spec] * len(shifts), scheme, seed), {}
        in_full, race = run_in_turn(job, done), run_in_turn(raced(job), done)
        low, high = race.verdict.expected_interval
        results.append(
            (
                len(race.stopped.keys() - equal) / N_WEAK,
                len(race.stopped.keys() & equal) / N_EQUAL,
                *(
                    len(equal - {each.verdict.best, *each.verdict.tied}) / N_EQUAL
                    for each in (race, in_full)
                ),
                low <= true <= high,
            )
        )
    return " | ".join(f"{mean:.1%}" for mean in np.mean(results, axis=0))


def parts(pool, tables):
    """Each table of the manual, as a function that gives its header and its lines."""

    def across(function, *arguments, tables=tables, specs=SPECS):
        return [pool.submit(function, tables, *arguments, spec) for spec in specs]

    def default():
        cases = product((60, 200, 1000), SHARES)
        lines = [(f"{n:,}, {SHARES[s]}", across(equal_models, None, n, s)) for n, s in cases]
        return ["rows, classes", *SPECS], lines

    def strong():
        some = partial(across, equal_models, "cv:10", tables=tables // 4, specs=STRONG_SPECS)
        return ["rows, classes", *STRONG_SPECS], [
            (f"200, {SHARES[s]}", some(200, s)) for s in SHARES
        ]

    def on_noise():
        lines = [
            (f"20 models, {n:,}", [pool.submit(noise, tables // 4, twenty_on_noise, n)])
            for n in (60, 200, 1000)
        ]
        lines.append(("line-up, 200", [pool.submit(noise, tables // 2, line_up_on_noise, 200)]))
        claims = ["models dropped", "any beats the baseline", "baseline recommended"]
        return ["models, rows", "best score", "expected score", *claims], lines

    def schemes():
        some = partial(across, equal_models, tables=tables // 2)
        return ["scheme", *SPECS], [(f"`{each}`", some(each, 200, 0.5)) for each in SCHEMES]

    def gaps():
        lines = [(f"default, {SHARES[s]}", across(power, None, s)) for s in SHARES]
        lines += [
            (f"`{each}`, even", across(power, each, 0.5, tables=tables // 4))
            for each in SCHEMES
            if each != "loo"
        ]
        return ["scheme, classes", *SPECS], lines

    def races():
        lines = [
            (f"{spec}, {n:,}", [pool.submit(racing, tables // 4, n, spec)])
            for n, spec in product((1000, 10_000), SPECS)
        ]
        dropped = ["equal stopped", "equal dropped", "without racing"]
        return ["learner, rows", "weaker stopped", *dropped, "expected interval covers"], lines

    return dict(zip(PARTS, (default, strong, on_noise, schemes, gaps, races), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="?", type=int, default=400)
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"of {', '.join(PARTS)}")
    arguments = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for name in arguments.parts:
            header, lines = parts(pool, arguments.tables)[name]()
            print("", f"| {' | '.join(header)} |", "| --- " * len(header) + "|", sep="\n")
            for label, cells in lines:
                print(f"| {label} | {' | '.join(cell.result() for cell in cells)} |", flush=True)


if __name__ == "__main__":
    main()
