"""A Bayesian network."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from terazi.bayesnet import graph, sampling
from terazi.bayesnet.sampling import Estimate
from terazi.bayesnet.variables import Given, Names, Variables, impossible
from terazi.compute.arrays import Floats, shares
from terazi.io.files import PathLike
from terazi.messages.document import Diagram
from terazi.messages.errors import InputError, whole
from terazi.messages.wording import counted, quote
from terazi.metrics.labels import numbers

if TYPE_CHECKING:
    import polars as pl

    from terazi.bayesnet.inference import Inference

SUM_TOLERANCE = 0.0015
MOST_TABLE_CELLS = 10**7
MOST_PARENTS = 30
MOST_SAMPLED_CELLS = 5 * 10**8


@dataclass(frozen=True, eq=False)
class Node:
    """A variable's states, its table of probabilities, and its parents' names.

    The table is {parents' states: probabilities}, a key being one state or a tuple of them; or the
    numbers alone, with the variable's own states changing fastest and the first parent's slowest.
    """

    states: Sequence[Any]
    table: Any
    parents: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class FileNode(Node):
    """A node as a file defines it. `default` stands for the rows that its table leaves out."""

    place: str = ""
    row_places: Mapping[Any, str] = field(default_factory=dict)
    default: Sequence[float] | None = None


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}" if place else str(error)) from None


class Network:
    """A Bayesian network, from {name: Node}. Evidence is `given` as {variable: state}."""

    def __init__(self, nodes: Mapping[str, Node], name: str = "network") -> None:
        self.name = name
        self._variables = Variables({key: node.states for key, node in nodes.items()})
        self._parents: list[list[int]] = []
        self._tables: list[Floats] = []
        for variable, node in enumerate(nodes.values()):
            with _at(getattr(node, "place", "")):
                self._parents.append(self._variables.numbers(node.parents))
            self._tables.append(self._table(variable, node))
        self._order = graph.parents_first(self._parents, self._variables.names)

    def _table(self, variable: int, node: Node) -> Floats:
        known, parents = self._variables, self._parents[variable]
        name, place = quote(known.names[variable]), getattr(node, "place", "")
        shape = [len(known.states[each]) for each in (*parents, variable)]
        with _at(place):
            if len(set(parents)) < len(parents):
                raise InputError(f"{name} has the same parent twice.")
            if math.prod(shape) > MOST_TABLE_CELLS or len(parents) > MOST_PARENTS:
                raise InputError(
                    f"The table of {name} is over the limit of {MOST_TABLE_CELLS:,} cells"
                    f" or {MOST_PARENTS} parents."
                )
            if not isinstance(node.table, Mapping):
                return self._rows(variable, node.table, shape, ())
            table = np.full(shape, np.nan)
            if (default := getattr(node, "default", None)) is not None:
                table[:] = self._rows(variable, default, shape[-1:], ())
        for key, values in node.table.items():
            with _at(getattr(node, "row_places", {}).get(key, place)):
                states = key if isinstance(key, tuple) else (key,)
                if len(states) != len(parents):
                    raise InputError(
                        f"{name} has {counted(len(parents), 'parent')}, but a row for {key!r}."
                    )
                index = tuple(map(known.state, parents, states))
                table[index] = self._rows(variable, values, shape[-1:], index)
        with _at(place):
            for index in np.argwhere(np.isnan(table))[:1]:
                raise InputError(
                    f"The table of {name} has no row{self._case(variable, index[:-1])}."
                )
        return table

    def _rows(
        self, variable: int, values: Any, shape: Sequence[int], index: Sequence[int]
    ) -> Floats:
        name = quote(self._variables.names[variable])
        rows = numbers(values, f"The table of {name}")
        if rows.size != math.prod(shape):
            raise InputError(
                f"The table of {name} needs {math.prod(shape):,} numbers here, not {rows.size:,}."
            )
        rows = rows.reshape(shape).clip(-1e9, 1e9)
        wrong = (np.abs(rows.sum(axis=-1) - 1) > SUM_TOLERANCE) | (rows < 0).any(axis=-1)
        for at in map(tuple, np.argwhere(wrong)[:1]):
            raise InputError(
                f"The probabilities of {name}{self._case(variable, index or at)} must be 0 or more"
                f" and sum to 1; they sum to {rows[at].sum():.6g}."
            )
        return shares(rows)

    def _case(self, variable: int, index: Any) -> str:
        known, pairs = self._variables, zip(self._parents[variable], index, strict=False)
        said = ", ".join(
            f"{known.names[parent]}={known.states[parent][state]}" for parent, state in pairs
        )
        return said and f" for {said}"

    @cached_property
    def _inference(self) -> "Inference":
        from terazi.bayesnet.inference import Inference  # imports Numba

        return Inference(self._parents, self._tables)

    @property
    def nodes(self) -> dict[str, Node]:
        """Every variable's definition. A table is an array [each parent's state..., own state]."""
        known = self._variables
        return {
            name: Node(
                known.states[v],
                self._tables[v].copy(),
                tuple(known.names[p] for p in self._parents[v]),
            )
            for v, name in enumerate(known.names)
        }

    @property
    def arcs(self) -> list[tuple[str, str]]:
        """Every (parent, child)."""
        names = self._variables.names
        return [
            (names[parent], names[child])
            for child, its in enumerate(self._parents)
            for parent in its
        ]

    def query(
        self, targets: Names | None = None, given: Given = None
    ) -> dict[str, dict[str, float]]:
        """Exact posteriors as {variable: {state: probability}}, by default of all variables."""
        wanted = self._variables.numbers(targets)
        log, found = self._inference.posteriors(self._variables.evidence(given), wanted)
        if log == -math.inf:
            raise impossible(given)
        return self._variables.named(wanted, found)

    def _log_probability(self, evidence: Any) -> float:
        if evidence is None:
            return -math.inf
        return min(self._inference.posteriors(evidence, [])[0], 0) if (evidence >= 0).any() else 0.0

    def probability(self, event: Mapping[str, Any], given: Given = None) -> float:
        """P(event | given). The event may name any number of variables."""
        condition = self._log_probability(self._variables.evidence(given))
        if condition == -math.inf:
            raise impossible(given)
        return math.exp(self._log_probability(self._variables.both(event, given)) - condition)

    def most_probable(self, given: Given = None) -> dict[str, str]:
        """The most probable explanation: the likeliest state of all variables together."""
        log, states = self._inference.most_probable(self._variables.evidence(given))
        if log == -math.inf:
            raise impossible(given)
        return {
            name: self._variables.states[v][states[v]]
            for v, name in enumerate(self._variables.names)
        }

    def independent(self, first: Names, second: Names, given: Names = ()) -> bool:
        """Whether the variables `given` d-separate the two."""
        sets = [set(self._variables.numbers(names)) for names in (first, second, given)]
        return graph.d_separated(self._parents, *sets)

    def markov_blanket(self, variable: str) -> list[str]:
        """Its parents, its children and their other parents."""
        moral = graph.moral_graph(self._parents, self._order)
        return [
            self._variables.names[each] for each in sorted(moral[self._variables.number(variable)])
        ]

    def _draw(self, size: int, given: Given, seed: int) -> tuple[Any, Floats]:
        if whole("samples", size, 1) * len(self._order) > MOST_SAMPLED_CELLS:
            raise InputError(f"Samples times variables is limited to {MOST_SAMPLED_CELLS:,}.")
        evidence = self._variables.evidence(given)
        return sampling.draw(
            self._parents, self._tables, self._order, evidence, size, whole("seed", seed, 0)
        )

    def sample(self, rows: int, *, seed: int = 0) -> "pl.DataFrame":
        """Independent draws from the network, as a Polars frame."""
        import polars as pl

        columns = zip(
            self._variables.names,
            self._variables.states,
            self._draw(rows, None, seed)[0],
            strict=True,
        )
        return pl.DataFrame(
            {name: pl.Series(states).gather(drawn) for name, states, drawn in columns}
        )

    def estimate(
        self,
        targets: Names | None = None,
        given: Given = None,
        *,
        samples: int = 100_000,
        seed: int = 0,
    ) -> Estimate:
        """Posteriors by likelihood weighting, for a network too large for `query`."""
        known, (states, logs) = self._variables, self._draw(samples, given, seed)
        if logs.max() == -math.inf:
            raise InputError(
                f"No sample fits. {impossible(given)} Or it is too rare to be sampled."
            )
        weights, wanted = shares(np.exp(logs - logs.max())), known.numbers(targets)
        found = [sampling.weighted_shares(states[v], weights, len(known.states[v])) for v in wanted]
        posteriors, errors = (
            known.named(wanted, [each[part].tolist() for each in found]) for part in (0, 1)
        )
        return Estimate(
            posteriors, errors, float(np.exp(logs).mean()), float(1 / (weights @ weights))
        )

    def save(self, path: PathLike) -> None:
        """Write BIF (.bif) or XMLBIF (.xml, .xmlbif), by the file's ending."""
        from terazi.bayesnet.files import write  # which reads networks too, and so imports this

        write(self, path)

    def draw(self, path: PathLike) -> None:
        """Save a picture: .svg, .png, .pdf or .dot."""
        from terazi.drawing.pictures import save_drawing

        save_drawing(self._diagram(), path)

    def _repr_svg_(self) -> str:
        from terazi.drawing.pictures import inline_svg

        return inline_svg(self._diagram())

    def _diagram(self) -> Diagram:
        nodes = {v: ([name], None) for v, name in enumerate(self._variables.names)}
        edges = [(parent, child, "") for child, its in enumerate(self._parents) for parent in its]
        return Diagram(nodes, edges, sideways=False)

    def __repr__(self) -> str:
        return (
            f"Network {self.name!r}: {counted(len(self._order), 'variable')},"
            f" {counted(len(self.arcs), 'arc')}"
        )
