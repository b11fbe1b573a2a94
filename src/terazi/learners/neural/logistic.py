"""Regularised logistic regression: the linear yardstick."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from terazi.compute.arrays import Floats, Ints
from terazi.data.table import Table
from terazi.learners.contract import Context, Method
from terazi.learners.neural.encoding import Encoding
from terazi.learners.neural.linear import LinearModel, sparse_inputs
from terazi.learners.settings import Amount, Count


@dataclass(kw_only=True, eq=False, repr=False)
class Logistic(Method):
    """Minimises the summed log loss plus `penalty`/2 times the squared weights."""

    name = "logistic"
    complexity = 35
    takes_text = True

    penalty: Amount = 1
    iterations: Count = 300

    def learn(self, table: Table, rows: Ints, context: Context) -> LinearModel:
        encoding = Encoding.fit(table, rows)
        vocabularies = table.vocabularies(rows)
        dense = encoding.numbers(table, rows)
        thin = sparse_inputs(encoding, vocabularies, table, rows)
        present, total = table.class_weights(rows) > 0, table.weights[rows].sum()
        # Two classes need one sum; the first's is then 0.
        free = np.flatnonzero(present)[int(present.sum() <= 2) :]
        mass, size = table.weights[rows] / total, dense.shape[1]
        wanted = (table.labels[rows] == free[:, None]) * mass
        # The search runs on centred inputs of like size, where it takes far fewer steps.
        centres, penalty = np.append(np.zeros(size), mass @ thin), self.penalty / total
        spreads = np.append(np.ones(size), mass @ thin.power(2) - centres[size:] ** 2)
        steps = np.append((np.maximum(spreads, 0) + 10 * penalty + 1e-9) ** -0.5, 1)[:, None]

        def objective(flat: Floats) -> tuple[float, Floats]:
            found = flat.reshape(-1, len(free)) * steps
            weights, biases = found[:-1], found[-1] - centres @ found[:-1]
            sums = weights[:size].T @ dense.T + biases[:, None]
            if thin.nnz:
                sums += (thin @ weights[size:]).T
            top = np.maximum(sums[0], 0) if len(free) == 1 else sums.max(axis=0)
            odds = np.exp(sums - top)
            whole = odds.sum(axis=0) + (np.exp(-top) if len(free) == 1 else 0)
            loss = (
                mass @ (top + np.log(whole))
                - np.vdot(wanted, sums)
                + penalty / 2 * np.vdot(weights, weights)
            )
            errors = odds * (mass / whole) - wanted
            summed = errors.sum(axis=1)
            slopes = np.vstack([(errors @ dense).T, thin.T @ errors.T]) - np.outer(centres, summed)
            return float(loss), (np.vstack([slopes + penalty * weights, summed]) * steps).ravel()

        found = np.zeros((len(steps), table.n_classes))
        if len(free):
            options = {"maxiter": self.iterations, "gtol": 1e-5, "ftol": 1e-10}
            best = minimize(
                objective, found[:, free].ravel(), jac=True, method="L-BFGS-B", options=options
            )  # type: ignore[call-overload]
            found[:, free] = best.x.reshape(-1, len(free)) * steps
        weights, biases = found[:-1], found[-1] - centres @ found[:-1]
        flag_means = centres[size : size + encoding.flag_starts(table.schema)[-1]]
        return LinearModel(encoding, vocabularies, weights, biases, 1.0, present, flag_means)
