"""Made-up tables, and fitting one of terazi's learners directly."""

import numpy as np

from terazi.data.resampling.splits import hold_out
from terazi.data.schema import Column, Schema
from terazi.data.table import Table
from terazi.learners.contract import Context
from terazi.learners.specs import learner_for
from terazi.metrics.policy import DecisionPolicy


def synthetic(rows, numeric=20, nominal=0):
    """Normal columns and even levels, with a noisy class that is not linear in them."""
    random = np.random.default_rng(0)
    x = random.normal(size=(numeric, rows))
    codes = random.integers(6, size=(nominal, rows), dtype=np.int32)
    signal = x[0] * x[1] + np.sin(2 * x[2]) + x[3] - 0.5 * x[4] + (codes[:2] % 2 - 0.5).sum(axis=0)
    labels = (signal + random.normal(size=rows) > 0).astype(np.int32)
    columns = [Column(f"x{i:02}", "numeric") for i in range(numeric)]
    columns += [Column(f"z{i:02}", "nominal", tuple("abcdef")) for i in range(nominal)]
    return Table(Schema(tuple(columns), "y", ("no", "yes")), x, codes, labels, np.ones(rows))


def train_and_test(table, share=0.1):
    test = hold_out(table, table.all_rows, share, np.random.default_rng(0))
    return table.take(np.delete(table.all_rows, test)), table.take(test)


def matrix(table):
    return np.vstack([table.numbers, table.codes]).T


def fit(spec, table, seed=0):
    return learner_for(spec).learn(
        table, table.all_rows, Context(DecisionPolicy.zero_one(table.n_classes), seed=seed)
    )


def accuracy(model, table):
    return np.mean(model.probabilities(table, table.all_rows).argmax(axis=1) == table.labels)
