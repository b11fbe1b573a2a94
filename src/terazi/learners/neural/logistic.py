"""Regularised logistic regression: the linear yardstick."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from terazi.compute.arrays import Floats, Ints, row_blocks
from terazi.compute.cancellation import checkpoint
from terazi.data.table import Table
from terazi.learners.contract import Context, Method
from terazi.learners.neural.encoding import Encoding
from terazi.learners.neural.linear import LinearModel, sparse_inputs
from terazi.learners.preparation.ordinal_levels import learn_on_levels
from terazi.learners.preparation.steps import Prepared
from terazi.learners.settings import Amount, Count
from terazi.metrics.policy import FEW_CLASSES

MOST_STEPS_REMEMBERED, LEAST_STEPS_REMEMBERED = 10, 3
NUMBERS_REMEMBERED = 10_000_000
"""The search keeps two copies of the weights for each step that it remembers."""
LEAST_GAIN, LEAST_GAIN_AMONG_MANY = 1e-10, 1e-4
"""A step that lowers the mean loss by less ends the search. With many classes steps are dear."""


@dataclass(kw_only=True, eq=False, repr=False)
class Logistic(Method):
    """Minimises the summed log loss plus `penalty`/2 times the squared weights."""

    name = "logistic"
    complexity = 35
    takes_text = True
    derives_columns = True
    derived_kinds = ("date_parts", "date_gaps")  # levels and words keep weights that one can read

    penalty: Amount = 1
    """The strength of the L2 penalty, which is 1/C in scikit-learn. Higher gives smaller
    weights."""
    iterations: Count = 300
    """The most steps that the search for the weights may take."""

    def seconds(self, table: Table) -> float:
        return (3e-7 + 2e-8 * table.n_classes) * table.n_cells

    def learn(self, table: Table, rows: Ints, context: Context) -> LinearModel | Prepared:
        if table.schema.ordinal:
            return learn_on_levels(self, table, rows, context)
        encoding = Encoding.fit_bounded(table, rows)
        vocabularies = table.vocabularies(rows)
        dense = encoding.numbers(table, rows)
        sparse = sparse_inputs(encoding, vocabularies, table, rows)
        transposed = sparse.T  # making this view takes longer than a small product
        present, total = table.class_weights(rows) > 0, table.weights[rows].sum()
        # Two classes need one sum; the first's is then 0.
        free = np.flatnonzero(present)[int(present.sum() <= 2) :]
        row_shares, size = table.weights[rows] / total, dense.shape[1]
        labels = table.labels[rows]
        own_rows = np.flatnonzero(np.isin(labels, free))
        own = (free.searchsorted(labels[own_rows]), own_rows)
        # [class, row], with the longer runs of work side by side in memory.
        sums = np.empty((len(free), len(rows)), order="F" if len(free) > FEW_CLASSES else "C")
        # The search runs on centred inputs of like size, where it takes far fewer steps.
        centres, penalty = np.append(np.zeros(size), row_shares @ sparse), self.penalty / total
        spreads = np.append(np.ones(size), row_shares @ sparse.power(2) - centres[size:] ** 2)
        steps = np.append((np.maximum(spreads, 0) + 10 * penalty + 1e-9) ** -0.5, 1)[:, None]
        start = np.zeros((len(steps), len(free)))
        if len(free) > FEW_CLASSES:  # a rare class's weights move the loss little: longer steps
            class_shares = table.class_weights(rows)[free] / total
            curvatures = np.outer(np.append(np.maximum(spreads, 0), 1), class_shares)
            steps = (curvatures + 10 * penalty + 1e-9) ** -0.5
            start[-1] = np.log(class_shares) / steps[-1]

        def objective(flat: Floats) -> tuple[float, Floats]:
            checkpoint()
            trial = flat.reshape(-1, len(free)) * steps
            weights, biases = trial[:-1], trial[-1] - centres @ trial[:-1]
            np.matmul(weights[:size].T, dense.T, out=sums)
            np.add(sums, biases[:, None], out=sums)
            if sparse.nnz:
                np.add(sums, (sparse @ weights[size:]).T, out=sums)
            loss = penalty / 2 * np.vdot(weights, weights) - row_shares[own_rows] @ sums[own]
            loss += row_shares @ _exponentiate(sums, row_shares)
            errors = sums
            errors[own] -= row_shares[own_rows]
            summed = errors.sum(axis=1)
            gradient = np.vstack([(errors @ dense).T, transposed @ errors.T])
            gradient -= np.outer(centres, summed)
            return float(loss), (np.vstack([gradient + penalty * weights, summed]) * steps).ravel()

        solution = np.zeros((len(steps), table.n_classes))
        if len(free):
            remembered = np.clip(
                NUMBERS_REMEMBERED // start.size, LEAST_STEPS_REMEMBERED, MOST_STEPS_REMEMBERED
            )
            options = {
                "maxiter": self.iterations,
                "gtol": 1e-5,
                "ftol": LEAST_GAIN_AMONG_MANY if len(free) > FEW_CLASSES else LEAST_GAIN,
                "maxcor": remembered,
            }
            best = minimize(objective, start.ravel(), jac=True, method="L-BFGS-B", options=options)  # type: ignore[call-overload]
            solution[:, free] = best.x.reshape(-1, len(free)) * steps
        weights, biases = solution[:-1], solution[-1] - centres @ solution[:-1]
        flag_means = centres[size : size + encoding.flag_starts(table.schema)[-1]]
        return LinearModel(encoding, vocabularies, weights, biases, 1.0, present, flag_means)


def _exponentiate(sums: Floats, row_shares: Floats) -> Floats:
    """Turns sums [class, row] into probabilities times `row_shares`, in place.

    Gives the log of each row's normaliser. A single sum has a rival of 0.
    """
    logs, is_single = np.empty(len(row_shares)), len(sums) == 1
    for block in row_blocks(len(row_shares), len(sums)):
        part = sums[:, block]
        top = np.maximum(part[0], 0) if is_single else part.max(axis=0)
        part -= top
        np.exp(part, out=part)
        normaliser = part.sum(axis=0) + (np.exp(-top) if is_single else 0)
        part *= row_shares[block] / normaliser
        logs[block] = top + np.log(normaliser)
    return logs
