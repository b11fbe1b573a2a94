"""Checking a node's conditional probability table, and making it an array."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from terazi.bayesnet.nodes import FileNode, Node, located
from terazi.bayesnet.variables import Variables
from terazi.compute.arrays import Floats, shares
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import quote
from terazi.metrics.labels import numbers

SUM_TOLERANCE = 0.0015
MOST_TABLE_CELLS = 10**7
MOST_PARENTS = 30


@dataclass(frozen=True)
class TableBuilder:
    """For one variable and its parents, which are numbers among `variables`."""

    variables: Variables
    variable: int
    parents: Sequence[int]

    def build(self, node: Node) -> Floats:
        """Indexed [each parent's state..., own state]."""
        shape = [len(self.variables.states[each]) for each in (*self.parents, self.variable)]
        with located(node):
            self._check_parents(shape)
            if not isinstance(node.table, Mapping):
                return self._distributions(node.table, shape)
            table = np.full(shape, np.nan)
            if isinstance(node, FileNode) and node.default is not None:
                table[:] = self._distributions(node.default, shape[-1:])
        for key, values in node.table.items():
            with located(node, key):
                index = self._row_index(key)
                table[index] = self._distributions(values, shape[-1:], index)
        with located(node):
            self._check_complete(table)
        return table

    @property
    def _name(self) -> str:
        return quote(self.variables.names[self.variable])

    def _check_parents(self, shape: Sequence[int]) -> None:
        if len(set(self.parents)) < len(self.parents):
            raise InputError(gettext("{name} has the same parent twice.").format(name=self._name))
        if math.prod(shape) > MOST_TABLE_CELLS or len(self.parents) > MOST_PARENTS:
            message = gettext(
                "The table of {name} is over the limit of {cells:,} cells or {parents} parents."
            )
            raise InputError(
                message.format(name=self._name, cells=MOST_TABLE_CELLS, parents=MOST_PARENTS)
            )

    def _row_index(self, key: Any) -> tuple[int, ...]:
        states = key if isinstance(key, tuple) else (key,)
        if len(states) != len(self.parents):
            message = ngettext(
                "{name} has {count:,} parent, but a row for {key!r}.",
                "{name} has {count:,} parents, but a row for {key!r}.",
                len(self.parents),
            )
            raise InputError(message.format(name=self._name, count=len(self.parents), key=key))
        return tuple(map(self.variables.state, self.parents, states))

    def _check_complete(self, table: Floats) -> None:
        for index in np.argwhere(np.isnan(table))[:1]:
            if case := self._case(index[:-1]):
                message = gettext("The table of {name} has no row for {case}.")
            else:
                message = gettext("The table of {name} has no row.")
            raise InputError(message.format(name=self._name, case=case))

    def _distributions(
        self, values: Any, shape: Sequence[int], index: Sequence[int] = ()
    ) -> Floats:
        """`index` holds the parents' states, if `values` are a single row."""
        try:
            rows = numbers(values, "table")
        except InputError:
            message = gettext("The table of {name} must be numbers, with no blanks.")
            raise InputError(message.format(name=self._name)) from None
        if rows.size != (needed := math.prod(shape)):
            message = ngettext(
                "The table of {name} needs {needed:,} number here, not {count:,}.",
                "The table of {name} needs {needed:,} numbers here, not {count:,}.",
                needed,
            )
            raise InputError(message.format(name=self._name, needed=needed, count=rows.size))
        rows = rows.reshape(shape).clip(-1e9, 1e9)
        wrong = (np.abs(rows.sum(axis=-1) - 1) > SUM_TOLERANCE) | (rows < 0).any(axis=-1)
        for at in map(tuple, np.argwhere(wrong)[:1]):
            if case := self._case(index or at):
                message = gettext(
                    "The probabilities of {name} for {case} must be 0 or more and sum to 1;"
                    " they sum to {total:.6g}."
                )
            else:
                message = gettext(
                    "The probabilities of {name} must be 0 or more and sum to 1;"
                    " they sum to {total:.6g}."
                )
            raise InputError(message.format(name=self._name, case=case, total=rows[at].sum()))
        return shares(rows)

    def _case(self, index: Any) -> str:
        """The parents' states, as in "A=true, B=false"."""
        names, states = self.variables.names, self.variables.states
        pairs = zip(self.parents, index, strict=False)
        return ", ".join(f"{names[parent]}={states[parent][state]}" for parent, state in pairs)
