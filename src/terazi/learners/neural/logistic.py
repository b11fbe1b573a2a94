"""Regularised logistic regression: the linear yardstick."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from terazi.compute.arrays import Floats, Ints
from terazi.data.table import Table
from terazi.learners.contract import Context, Method
from terazi.learners.neural.encoding import Encoding
from terazi.learners.neural.linear import LinearModel, sparse_inputs
from terazi.learners.preparation.ordinal_levels import learn_on_levels
from terazi.learners.preparation.steps import Prepared
from terazi.learners.settings import Amount, Count


@dataclass(kw_only=True, eq=False, repr=False)
class Logistic(Method):
    """Minimises the summed log loss plus `penalty`/2 times the squared weights."""

    name = "logistic"
    complexity = 35
    takes_text = True
    derives_columns = True
    derived_kinds = ("date_parts", "date_gaps")  # levels and words keep weights that one can read

    penalty: Amount = 1
    iterations: Count = 300

    def learn(self, table: Table, rows: Ints, context: Context) -> LinearModel | Prepared:
        if table.schema.ordinal:
            return learn_on_levels(self, table, rows, context)
        encoding = Encoding.fit_bounded(table, rows)
        vocabularies = table.vocabularies(rows)
        dense = encoding.numbers(table, rows)
        sparse = sparse_inputs(encoding, vocabularies, table, rows)
        present, total = table.class_weights(rows) > 0, table.weights[rows].sum()
        # Two classes need one sum; the first's is then 0.
        free = np.flatnonzero(present)[int(present.sum() <= 2) :]
        row_shares, size = table.weights[rows] / total, dense.shape[1]
        targets = (table.labels[rows] == free[:, None]) * row_shares
        # The search runs on centred inputs of like size, where it takes far fewer steps.
        centres, penalty = np.append(np.zeros(size), row_shares @ sparse), self.penalty / total
        spreads = np.append(np.ones(size), row_shares @ sparse.power(2) - centres[size:] ** 2)
        steps = np.append((np.maximum(spreads, 0) + 10 * penalty + 1e-9) ** -0.5, 1)[:, None]

        def objective(flat: Floats) -> tuple[float, Floats]:
            trial = flat.reshape(-1, len(free)) * steps
            weights, biases = trial[:-1], trial[-1] - centres @ trial[:-1]
            sums = weights[:size].T @ dense.T + biases[:, None]
            if sparse.nnz:
                sums += (sparse @ weights[size:]).T
            top = np.maximum(sums[0], 0) if len(free) == 1 else sums.max(axis=0)
            odds = np.exp(sums - top)
            normaliser = odds.sum(axis=0) + (np.exp(-top) if len(free) == 1 else 0)
            loss = (
                row_shares @ (top + np.log(normaliser))
                - np.vdot(targets, sums)
                + penalty / 2 * np.vdot(weights, weights)
            )
            errors = odds * (row_shares / normaliser) - targets
            summed = errors.sum(axis=1)
            gradient = np.vstack([(errors @ dense).T, sparse.T @ errors.T]) - np.outer(
                centres, summed
            )
            return float(loss), (np.vstack([gradient + penalty * weights, summed]) * steps).ravel()

        solution = np.zeros((len(steps), table.n_classes))
        if len(free):
            options = {"maxiter": self.iterations, "gtol": 1e-5, "ftol": 1e-10}
            best = minimize(
                objective, solution[:, free].ravel(), jac=True, method="L-BFGS-B", options=options
            )  # type: ignore[call-overload]
            solution[:, free] = best.x.reshape(-1, len(free)) * steps
        weights, biases = solution[:-1], solution[-1] - centres @ solution[:-1]
        flag_means = centres[size : size + encoding.flag_starts(table.schema)[-1]]
        return LinearModel(encoding, vocabularies, weights, biases, 1.0, present, flag_means)
