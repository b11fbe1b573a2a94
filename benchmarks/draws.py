"""How good the advice is on small samples of real tables, whose other rows tell the truth.

python -m benchmarks.draws [DRAWS_A_TABLE] prints that table of docs/methods/error-rates.md.

Each draw is 400 rows, compared with no options. Every model is then trained on all 400, and its
accuracy on the rows that were not drawn is its truth.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

import numpy as np

from benchmarks.harness import table_of
from benchmarks.simulation import run_in_turn
from terazi.api.line_up import LineUp
from terazi.data.resampling.schemes import resample
from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.rounds import predicted
from terazi.evaluation.workload import raced
from terazi.learners.catalog import BASELINE
from terazi.learners.contract import Context
from terazi.metrics.policy import DecisionPolicy
from terazi.models.training import fit_with_policy

ROWS = 400
CLEARLY_WORSE = 0.03
TABLES = (
    "adult.csv.gz",
    "spambase.csv.gz",
    "telco-churn.csv",
    "bank-additional.csv",
    "letter.csv.gz",
)
SIMILAR_LETTERS = ("B", "D", "G", "O", "Q", "R")
STRONG_MODELS = {"boost", "additive", "ensemble"}


@dataclass(frozen=True)
class Draw:
    table: str
    evaluation: Evaluation
    truths: dict[str, float]


@cache
def population(name):
    table = table_of(name)
    if not name.startswith("letter"):
        return table
    kept = [table.schema.classes.index(letter) for letter in SIMILAR_LETTERS]
    table = table.take(table.all_rows[np.isin(table.labels, kept)])
    labels = np.searchsorted(kept, table.labels).astype(np.int32)
    return replace(table, schema=replace(table.schema, classes=SIMILAR_LETTERS), labels=labels)


def draw(seed, name):
    """With the whole line-up, and had the strong models not been in it."""
    whole = population(name)
    shuffled = np.random.default_rng([seed, ROWS]).permutation(whole.all_rows)
    drawn, others = np.sort(shuffled[:ROWS]), np.sort(shuffled[ROWS:])
    sample = whole.take(drawn)
    positive = 1 if whole.n_classes == 2 else None
    context = Context(DecisionPolicy.zero_one(whole.n_classes, positive), seed=seed)
    job = LineUp.of(None).job(sample, resample(sample, None, seed), context)
    plain = {key: each for key, each in job.learners.items() if key not in STRONG_MODELS}
    done = {}
    evaluation, without = (
        run_in_turn(raced(each), done) for each in (job, replace(job, learners=plain))
    )
    truths = {}
    for model, learner in evaluation.job.learners.items():
        outcomes = predicted(whole, others, *fit_with_policy(learner, whole, drawn, context))
        truths[model] = context.metric.value(outcomes, context.policy)
    return Draw(name, evaluation, truths), Draw(name, without, {key: truths[key] for key in plain})


def figures(draws):
    kept, worse_kept, regrets, baseline, errors, covered = [], [], [], [], [], []
    for each in draws:
        verdict, top = each.evaluation.verdict, max(each.truths.values())
        tied = {verdict.best, *verdict.tied}
        behind = {name: top - truth for name, truth in each.truths.items()}
        kept.append(any(behind[name] == 0 for name in tied))
        worse_kept += [name in tied for name, gap in behind.items() if gap >= CLEARLY_WORSE]
        regrets.append(behind[verdict.recommended])
        baseline.append(verdict.recommended == BASELINE)
        truth, (low, high) = each.truths[verdict.recommended], verdict.expected_interval
        errors.append(verdict.expected_score - truth)
        covered.append(low <= truth <= high)
    return {
        "true best tied or best": f"{np.mean(kept):.0%}",
        "3 points worse, yet tied": f"{np.mean(worse_kept):.0%}" if worse_kept else "none",
        "points behind the true best": f"{100 * np.mean(regrets):.2f}",
        "baseline recommended": f"{np.mean(baseline):.0%}",
        "expected less true, in points": f"{100 * np.mean(errors):+.2f}",
        "interval covers": f"{np.mean(covered):.0%}",
    }


def show(pairs):
    draws, without = zip(*pairs, strict=True)
    lines = {name: [each for each in draws if each.table == name] for name in TABLES}
    lines["all five"] = draws
    lines["all five, without `boost`, `additive` and `ensemble`"] = without
    rows = {title: figures(its) for title, its in lines.items()}
    header = ["table", *rows["all five"]]
    print(f"| {' | '.join(header)} |", "| --- " * len(header) + "|", sep="\n")
    for title, cells in rows.items():
        print(f"| {title.partition('.')[0]} | {' | '.join(cells.values())} |")


def main(count):
    with ProcessPoolExecutor() as pool:
        show(list(pool.map(draw, *zip(*product(range(count), TABLES), strict=True))))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20)
