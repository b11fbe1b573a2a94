"""A plain table of joint probabilities."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from terazi.bayesnet.sums import Factor, Factorisation
from terazi.bayesnet.tables import SUM_TOLERANCE
from terazi.bayesnet.variables import Given, Names, Variables, impossible
from terazi.compute.arrays import MISSING, Ints, shares
from terazi.io.files import PathLike
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext, ngettext
from terazi.metrics.labels import numbers


class JointTable:
    """One probability for each combination of `states`, with the last variable changing fastest."""

    def __init__(self, states: Mapping[str, Sequence[Any]], probabilities: ArrayLike) -> None:
        self._variables = Variables(states)
        values = numbers(probabilities, "probabilities")
        shape = [len(each) for each in self._variables.states]
        if values.size != (needed := math.prod(shape)):
            message = ngettext(
                "The table needs {needed:,} probability, not {count:,}.",
                "The table needs {needed:,} probabilities, not {count:,}.",
                needed,
            )
            raise InputError(message.format(needed=needed, count=values.size))
        if values.min() < 0 or abs(values.sum() - 1) > SUM_TOLERANCE:
            message = gettext("Probabilities are 0 or more and sum to 1; these sum to {total:g}.")
            raise InputError(message.format(total=values.sum()))
        self._table = values.reshape(shape) / values.sum()

    @classmethod
    def read(cls, path: PathLike, *, encoding: str | None = None) -> "JointTable":
        """From a table with a column for each variable, and last the probability."""
        from terazi.bayesnet.formats.joint_rows import read_joint_rows

        return cls(*read_joint_rows(path, encoding))

    def _marginal(self, evidence: Ints | None) -> float:
        if evidence is None:
            return 0.0
        return float(
            self._table[*(slice(None) if each == MISSING else each for each in evidence)].sum()
        )

    def _log_marginal(self, evidence: Ints) -> float:
        return math.log(total) if (total := self._marginal(evidence)) else -math.inf

    def probability(self, event: Mapping[str, Any], given: Given = None) -> float:
        """P(event | given), each being {variable: state}."""
        if not (condition := self._marginal(self._variables.evidence(given))):
            raise impossible(given)
        return self._marginal(self._variables.both(event, given)) / condition

    def query(
        self, targets: Names | None = None, given: Given = None
    ) -> dict[str, dict[str, float]]:
        """Each target's distribution, as {variable: {state: probability}}."""
        variables, wanted = self._variables, self._variables.numbers(targets)
        posteriors = [
            self.probability({variables.names[v]: state}, given)
            for v in wanted
            for state in variables.states[v]
        ]
        return variables.named(wanted, posteriors)

    def steps(
        self, targets: Names | Given = None, given: Given = None, *, all_steps: bool = False
    ) -> str:
        """The working of `query`, or of `probability` if `targets` is {variable: state}."""
        from terazi.bayesnet.working import steps_text

        return steps_text(self, targets, given, all_steps)

    def _factorisation(self) -> Factorisation:
        whole = Factor(range(self._table.ndim), [], self._table)
        return Factorisation(self._variables, [whole], self._log_marginal)

    def independent(self, first: Names, second: Names, given: Names = ()) -> bool:
        """Whether the two are independent in every state of the variables `given`."""
        c = self._variables.numbers(given)
        a, b = (
            [v for v in self._variables.numbers(names) if v not in c] for names in (first, second)
        )
        if {*a} & {*b}:
            return False
        kept = np.einsum(self._table, range(self._table.ndim), [*c, *a, *b])
        sizes = [math.prod(self._table.shape[v] for v in part) for part in (c, a, b)]
        cases = kept.reshape(sizes[0], -1)
        joint = shares(cases[cases.any(axis=1)]).reshape(-1, *sizes[1:])
        product = joint.sum(axis=2, keepdims=True) * joint.sum(axis=1, keepdims=True)
        return bool(np.allclose(joint, product, rtol=1e-9, atol=1e-12))
