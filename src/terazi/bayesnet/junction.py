"""Exact inference on a junction tree, compiled once and used for any evidence."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from terazi.bayesnet import elimination, propagation
from terazi.bayesnet.graph import Parents
from terazi.compute.arrays import MISSING, Array, Floats, Ints, offsets
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext

MOST_BYTES = 2**31
_NOTHING = np.empty(0)


class TooLarge(InputError):
    """Exact inference would take more memory than is allowed."""


class JunctionTree:
    """One clique a variable. `tables[v]` is indexed [state of each parent..., state of v]."""

    def __init__(
        self, parents: Parents, tables: Sequence[Floats], most_bytes: int = MOST_BYTES
    ) -> None:
        self.sizes = [table.shape[-1] for table in tables]
        self.cliques = elimination.cliques(parents, self.sizes)
        turn = {clique[0]: index for index, clique in enumerate(self.cliques)}
        self._above = [turn[clique[1]] if clique[1:] else -1 for clique in self.cliques]
        cells = [math.prod(self._shape(clique)) for clique in self.cliques]
        mapped = [cells[above] if above >= 0 else 0 for above in self._above]
        if (needed := 32 * sum(cells) + 4 * sum(mapped)) > most_bytes:
            message = gettext(
                "Exact inference here needs about 2^{power} bytes, over the limit of {limit} GB."
                " Estimate by likelihood weighting instead: --samples 100000, or Network.estimate."
            )
            raise TooLarge(message.format(power=needed.bit_length(), limit=MOST_BYTES >> 30))
        self._families = [
            tuple(
                each
                for each in (*own_parents, variable)
                if self.sizes[each] > 1 or each == variable
            )
            for variable, own_parents in enumerate(parents)
        ]
        self._homes = [min(turn[member] for member in family) for family in self._families]
        self.firsts = offsets(self.sizes)
        own_sizes = np.array([self.sizes[clique[0]] for clique in self.cliques], dtype=np.int64)
        self._layout = propagation.Layout(
            np.array(list(turn), dtype=np.int64),
            own_sizes,
            np.array(self._above, dtype=np.int64),
            offsets(cells),
            offsets(np.array(cells) // own_sizes),
            offsets(mapped),
            np.concatenate([self._map(index) for index in range(len(cells))]),
            np.empty(sum(cells)),
        )
        self._room = int(sum(cells) + 2 * self._layout.message_starts[-1])
        self._packed = propagation.packed(self._layout, self.firsts)
        self._spare_scratch: list[Floats] = []
        self.set_tables(tables)

    def set_tables(self, tables: Sequence[Floats]) -> None:
        self._factors = [
            self._spread(table.reshape(self._shape(family)), family, self.cliques[home])
            for table, family, home in zip(tables, self._families, self._homes, strict=True)
        ]
        self._layout.potentials[:] = 1
        potentials = self._by_clique(self._layout.potentials)
        for factor, home in zip(self._factors, self._homes, strict=True):
            potentials[home] *= factor

    def _shape(self, variables: Sequence[int]) -> list[int]:
        return [self.sizes[variable] for variable in variables]

    def _by_clique(self, cells: Floats) -> list[Floats]:
        parts = np.split(cells, self._layout.starts[1:-1])
        return [
            part.reshape(self._shape(each)) for part, each in zip(parts, self.cliques, strict=True)
        ]

    def _spread(self, values: Array, variables: Sequence[int], clique: Sequence[int]) -> Array:
        """`values`, whose axes are `variables`, made ready to broadcast over a clique."""
        ordered = values.transpose(np.argsort([clique.index(each) for each in variables]))
        return ordered.reshape([self.sizes[each] if each in variables else 1 for each in clique])

    def _gather(self, values: Floats, clique: Sequence[int], variables: Sequence[int]) -> Floats:
        """A clique's `values` summed onto `variables`, in their order."""
        kept = [each for each in clique if each in variables]
        summed = values.sum(axis=tuple(i for i, each in enumerate(clique) if each not in variables))
        return np.asarray(summed).transpose([kept.index(each) for each in variables])

    def _map(self, index: int) -> Ints:
        if self._above[index] < 0:
            return np.empty(0, dtype=np.int32)
        separator, above = self.cliques[index][1:], self.cliques[self._above[index]]
        shape = self._shape(separator)
        places = self._spread(
            np.arange(math.prod(shape), dtype=np.int32).reshape(shape), separator, above
        )
        return np.broadcast_to(places, self._shape(above)).ravel()

    def posteriors(self, evidence: Ints, only: int | None = None) -> tuple[Floats, Floats]:
        """For each row of evidence, its log probability and the posteriors from `firsts` on.

        With `only`, just that variable's. They are NaN where the evidence is impossible.
        """
        if only is None:
            return self._run(evidence, _NOTHING, self.firsts, int(self.firsts[-1]), _NOTHING)
        firsts = np.where(np.arange(len(self.sizes)) == only, 0, -1)
        return self._run(evidence, _NOTHING, firsts, self.sizes[only], _NOTHING)

    def query(self, evidence: Ints) -> tuple[float, list[float]]:
        """As `posteriors`, for one row of evidence, with the least work around the kernel."""
        try:
            scratch = self._spare_scratch.pop()  # each thread takes one of its own
        except IndexError:
            scratch = np.empty(self._room + sum(self.sizes))
        probability = propagation.propagate_once(
            self._packed, self._layout.maps, self._layout.potentials, evidence, scratch
        )
        posteriors = scratch[self._room :].tolist()
        self._spare_scratch.append(scratch)
        if probability >= propagation.TINY:
            return math.log(probability), posteriors
        logs, marginals = self.posteriors(evidence[None])
        return float(logs[0]), marginals[0].tolist()

    def expected_counts(self, evidence: Ints, weights: Floats) -> tuple[float, list[Floats]]:
        """The evidence's log likelihood, and each table's counts with blanks shared out."""
        totals = np.zeros(len(self._layout.potentials))
        logs, _ = self._run(evidence, weights, np.full(len(self.sizes), -1), 0, totals)
        parts = self._by_clique(totals)
        homes = zip(self._families, self._homes, strict=True)
        return float(weights @ logs), [
            self._gather(parts[at], self.cliques[at], family) for family, at in homes
        ]

    def _run(
        self, evidence: Ints, weights: Floats, firsts: Array, width: int, totals: Floats
    ) -> tuple[Floats, Floats]:
        p_evidence, marginals = np.empty(len(evidence)), np.empty((len(evidence), width))
        propagation.propagate(
            self._layout,
            evidence,
            weights,
            firsts,
            np.empty(self._room),
            p_evidence,
            marginals,
            totals,
        )
        logs = np.log(np.maximum(p_evidence, propagation.TINY))
        for row in (p_evidence < propagation.TINY).nonzero()[0]:
            logs[row], cliques = self._careful_posteriors(evidence[row])
            marginals[row] = np.nan
            for clique, values in zip(self.cliques, cliques, strict=False):
                if (first := firsts[clique[0]]) >= 0:
                    marginals[row, first : first + len(values)] = self._gather(
                        values, clique, clique[:1]
                    )
            if len(totals) and cliques:
                totals += weights[row] * np.concatenate([values.ravel() for values in cliques])
        return logs, marginals

    def _collect_logs(
        self, evidence: Ints, combine: Callable[..., Floats]
    ) -> tuple[float, list[Floats]]:
        """The inward pass in logarithms: slower than the kernel, but safe from underflow."""
        logs, total = self._by_clique(np.zeros(len(self._layout.potentials))), 0.0
        with np.errstate(divide="ignore"):
            for factor, home in zip(self._factors, self._homes, strict=True):
                logs[home] += np.log(factor)
        for clique, values, above in zip(self.cliques, logs, self._above, strict=True):
            if evidence[clique[0]] != MISSING:
                values[np.arange(len(values)) != evidence[clique[0]]] = -np.inf
            message = combine(values, axis=0)
            if above < 0:
                total += float(message)
            else:
                logs[above] += self._spread(message, clique[1:], self.cliques[above])
        return total, logs

    def _careful_posteriors(self, evidence: Ints) -> tuple[float, list[Floats]]:
        total, cliques = self._collect_logs(evidence, np.logaddexp.reduce)
        if total == -math.inf:
            return total, []
        for index in reversed(range(len(cliques))):
            values, above = cliques[index], self._above[index]
            cliques[index] = np.exp(
                values - np.maximum(np.logaddexp.reduce(values, axis=0), -1e300)
            )
            if above >= 0:
                cliques[index] *= self._gather(
                    cliques[above], self.cliques[above], self.cliques[index][1:]
                )
        return total, cliques

    def most_probable(self, evidence: Ints) -> tuple[float, list[int]]:
        """The likeliest state of all variables together, and its log probability."""
        total, cliques = self._collect_logs(evidence, np.max)
        states = [0] * len(self.sizes)
        for clique, values in zip(self.cliques[::-1], cliques[::-1], strict=True):
            states[clique[0]] = int(values.T[*(states[each] for each in clique[:0:-1])].argmax())
        return total, states
