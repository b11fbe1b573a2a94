"""Queries: on one shared junction tree, or for a large network on the part that matters."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from terazi.bayesnet.graph import Parents, ancestors
from terazi.bayesnet.junction import JunctionTree, TooLarge
from terazi.compute.arrays import MISSING, Floats, Ints

MOST_BYTES_KEPT = 2**28


class Inference:
    def __init__(self, parents: Parents, tables: Sequence[Floats]) -> None:
        self._parents, self._tables = parents, tables

    @cached_property
    def _whole(self) -> JunctionTree | None:
        try:
            return JunctionTree(self._parents, self._tables, MOST_BYTES_KEPT)
        except TooLarge:
            return None

    def posteriors(self, evidence: Ints, targets: list[int] | None) -> tuple[float, list[float]]:
        """The evidence's log probability, and the targets' posteriors end to end. None is all."""
        if tree := self._whole:
            log, flat = tree.query(evidence)
            if targets is None:
                return log, flat
            firsts = tree.firsts
            return log, [p for each in targets for p in flat[firsts[each] : firsts[each + 1]]]
        targets = list(range(len(evidence))) if targets is None else targets
        observed = np.flatnonzero(evidence != MISSING).tolist()
        posteriors = {
            each: np.eye(self._tables[each].shape[-1])[evidence[each]] for each in observed
        }
        log = 0.0
        for target in [*reversed(targets), *observed[:1]]:
            if target not in posteriors or (target in observed[:1] and not log):
                kept = sorted(ancestors(self._parents, [target, *observed]))
                tree = self._part(kept, evidence)
                logs, marginals = tree.posteriors(np.full((1, len(kept)), MISSING, dtype=np.int32))
                log, parts = float(logs[0]), np.split(marginals[0], tree.firsts[1:-1])
                posteriors = dict(zip(kept, parts, strict=True)) | posteriors
        return log, [p for each in targets for p in posteriors[each].tolist()]

    def most_probable(self, evidence: Ints) -> tuple[float, list[int]]:
        if self._whole:
            return self._whole.most_probable(evidence)
        tree = self._part(list(range(len(evidence))), evidence)
        log, states = tree.most_probable(np.full_like(evidence, MISSING))
        return log, np.where(evidence == MISSING, states, evidence).tolist()

    def _part(self, kept: list[int], evidence: Ints) -> JunctionTree:
        """A tree for these variables alone, in which each observed one has only its one state."""
        number = {variable: index for index, variable in enumerate(kept)}
        cuts = [slice(None) if state == MISSING else slice(state, state + 1) for state in evidence]
        tables = [self._tables[v][*(cuts[each] for each in (*self._parents[v], v))] for v in kept]
        return JunctionTree([[number[each] for each in self._parents[v]] for v in kept], tables)
