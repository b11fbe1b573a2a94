"""How often the verdicts are wrong, on simulated tables whose truth is known.

python -m benchmarks.simulation [TABLES_A_CASE] prints the tables of docs/evaluation.md.

A table has two sets of three normal columns that say equally much about the class. The same
learner on either set makes two equally good models. A learner's true accuracy is its mean over
many fresh training sets of the size that the scheme trains on, each tested on fresh rows.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np
from scipy.optimize import brentq

from terazi.data.schema import Column, Schema
from terazi.data.schemes import resample
from terazi.data.table import Table
from terazi.evaluation.job import Job
from terazi.evaluation.run import Run
from terazi.learners.baseline import Baseline
from terazi.learners.contract import Context
from terazi.learners.specs import learner_for
from terazi.metrics.policy import DecisionPolicy

WIDTH, SHIFT = 3, 0.8
SPECS = ("nb", "c45", "knn:k=1")
SCHEMES = ("cv:10", "loo", "holdout:0.33", "subsample:30", "bootstrap:30", "bootstrap632:30")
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


@dataclass
class OnOneSet:
    """A learner, or the model that it gave, which sees one set of columns."""

    inner: object
    view: OneSet
    complexity, takes_text = 1, False

    def learn(self, table, rows, context):
        return replace(self, inner=self.inner.learn(table.derived(self.view), rows, context))

    def seconds(self, table):
        return 0

    def choices(self):
        return {}

    def trials(self):
        return {}

    def probabilities(self, table, rows):
        return self.inner.probabilities(table.derived(self.view), rows)


class InTurn:
    def completed(self, function, job, tasks):
        return enumerate(function(job, *task) for task in tasks)


def compare(table, specs, scheme, seed):
    learners = {str(i): OnOneSet(learner_for(spec), OneSet(i)) for i, spec in enumerate(specs)}
    learners["baseline"] = Baseline()
    job = Job(table, resample(table, scheme, seed), learners, replace(CONTEXT, seed=seed))
    return Run(job, InTurn()).execute()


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
    return next(t.p_adjusted < 0.05 for t in evaluation.tests if {t.a, t.b} == {"0", "1"})


def equal_models(tables, scheme, rows, share, spec):
    """The shares of tables with a false difference, and of intervals that cover the truth."""
    true = truth(
        spec, training_rows(scheme, rows), share, SHIFT, resampled=scheme == "bootstrap:30"
    )
    false, covered = [], []
    for seed in range(tables):
        table = simulate(np.random.default_rng([seed, rows]), rows, share, [SHIFT, SHIFT])
        evaluation = compare(table, [spec, spec], scheme, seed)
        false.append(differ(evaluation))
        intervals = [evaluation.score_of(name).interval for name in "01"]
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


def noise(tables, rows):
    """Twenty candidates on pure noise: the best score, the expected one, and any false claim."""
    results = []
    for seed in range(tables):
        table = simulate(np.random.default_rng([seed, 20]), rows, 0.5, [0] * 20, even=True)
        evaluation = compare(table, (SPECS * 7)[:20], None, seed)
        claimed = any(test.p_adjusted < 0.05 for test in evaluation.tests)
        results.append((evaluation.scores[0].value, evaluation.verdict.expected_score, claimed))
    return " | ".join(f"{mean:.1%}" for mean in np.mean(results, axis=0))


def main(tables):
    with ProcessPoolExecutor() as pool:

        def show(header, lines):
            print("", f"| {' | '.join(header)} |", "| --- " * len(header) + "|", sep="\n")
            for label, cells in lines:
                print(f"| {label} | {' | '.join(cell.result() for cell in cells)} |", flush=True)

        def across(function, *arguments, tables=tables):
            return [pool.submit(function, tables, *arguments, spec) for spec in SPECS]

        shares = {0.5: "even", 0.1: "9 to 1"}
        cases = [(rows, share) for rows in (60, 200, 1000) for share in shares]
        default = [(f"{n:,}, {shares[s]}", across(equal_models, None, n, s)) for n, s in cases]
        gaps = [(f"default, {shares[s]}", across(power, None, s)) for s in shares]
        chosen = [(f"{n:,}", [pool.submit(noise, tables, n)]) for n in (60, 200, 1000)]
        others = [
            (f"`{each}`", across(equal_models, each, 200, 0.5, tables=tables // 2))
            for each in SCHEMES
        ]
        gaps += [
            (f"`{each}`, even", across(power, each, 0.5, tables=tables // 4))
            for each in SCHEMES
            if each != "loo"
        ]
        show(["rows, classes", *SPECS], default)
        show(["rows", "best score", "expected score", "any difference claimed"], chosen)
        show(["scheme", *SPECS], others)
        show(["scheme, classes", *SPECS], gaps)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 400)
