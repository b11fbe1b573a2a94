"""A Bayesian network."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from terazi.bayesnet import graph, sampling
from terazi.bayesnet.formats.endings import write_nodes
from terazi.bayesnet.nodes import Node as Node
from terazi.bayesnet.nodes import located
from terazi.bayesnet.sampling import Estimate
from terazi.bayesnet.sums import Factorisation
from terazi.bayesnet.tables import TableBuilder
from terazi.bayesnet.variables import Given, Names, Variables, impossible
from terazi.compute.arrays import MISSING, Floats, Ints, shares
from terazi.io.files import PathLike
from terazi.messages.document import Diagram
from terazi.messages.errors import InputError, whole
from terazi.messages.notices import warn
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import sentences

if TYPE_CHECKING:
    import polars as pl

    from terazi.bayesnet.inference import Inference

MOST_SAMPLED_CELLS = 5 * 10**8


class Network:
    """A Bayesian network, from {name: Node}. Evidence is `given` as {variable: state}."""

    def __init__(self, nodes: Mapping[str, Node], name: str = "network") -> None:
        self.name = name
        self._variables = Variables({key: node.states for key, node in nodes.items()})
        self._parents: list[list[int]] = []
        self._tables: list[Floats] = []
        for variable, node in enumerate(nodes.values()):
            with located(node):
                parents = self._variables.numbers(node.parents)
            self._parents.append(parents)
            self._tables.append(TableBuilder(self._variables, variable, parents).build(node))
        self._order = graph.parents_first(self._parents, self._variables.names)

    @cached_property
    def _inference(self) -> "Inference":
        from terazi.bayesnet.inference import Inference  # imports Numba

        return Inference(self._parents, self._tables)

    @property
    def nodes(self) -> dict[str, Node]:
        """Every variable's definition. A table is an array [each parent's state..., own state]."""
        variables = self._variables
        return {
            name: Node(
                variables.states[v],
                self._tables[v].copy(),
                tuple(variables.names[p] for p in self._parents[v]),
            )
            for v, name in enumerate(variables.names)
        }

    @property
    def arcs(self) -> list[tuple[str, str]]:
        """Every (parent, child)."""
        names = self._variables.names
        return [
            (names[parent], names[child])
            for child, parents in enumerate(self._parents)
            for parent in parents
        ]

    def query(
        self, targets: Names | None = None, given: Given = None
    ) -> dict[str, dict[str, float]]:
        """Exact posteriors as {variable: {state: probability}}, by default of all variables."""
        wanted = None if targets is None else self._variables.numbers(targets)
        log_probability, posteriors = self._inference.posteriors(
            self._variables.evidence(given), wanted
        )
        if log_probability == -math.inf:
            raise impossible(given)
        return self._variables.named(wanted, posteriors)

    def _log_probability(self, evidence: Ints | None) -> float:
        if evidence is None:
            return -math.inf
        if (evidence == MISSING).all():
            return 0.0
        return min(self._inference.posteriors(evidence, [])[0], 0)

    def probability(self, event: Mapping[str, Any], given: Given = None) -> float:
        """P(event | given). The event may name any number of variables."""
        condition = self._log_probability(self._variables.evidence(given))
        if condition == -math.inf:
            raise impossible(given)
        return math.exp(self._log_probability(self._variables.both(event, given)) - condition)

    def steps(
        self, targets: Names | Given = None, given: Given = None, *, all_steps: bool = False
    ) -> str:
        """The working of `query`, or of `probability` if `targets` is {variable: state}."""
        from terazi.bayesnet.working import steps_text

        return steps_text(self, targets, given, all_steps)

    def _factorisation(self) -> Factorisation:
        return Factorisation.by_chain_rule(
            self._variables, self._parents, self._tables, self._log_probability
        )

    def most_probable(self, given: Given = None) -> dict[str, str]:
        """The most probable explanation: the likeliest state of all variables together."""
        log_probability, states = self._inference.most_probable(self._variables.evidence(given))
        if log_probability == -math.inf:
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

    def _sample(self, size: int, given: Given, seed: int) -> tuple[Ints, Floats]:
        if whole("samples", size, 1) * len(self._order) > MOST_SAMPLED_CELLS:
            message = gettext("Samples times variables is limited to {limit:,}.")
            raise InputError(message.format(limit=MOST_SAMPLED_CELLS))
        evidence = self._variables.evidence(given)
        return sampling.draw(
            self._parents, self._tables, self._order, evidence, size, whole("seed", seed, 0)
        )

    def sample(self, rows: int, *, seed: int = 0) -> "pl.DataFrame":
        """Independent draws from the network, as a Polars frame."""
        import polars as pl

        codes, _ = self._sample(rows, None, seed)
        columns = zip(self._variables.names, self._variables.states, codes, strict=True)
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
        variables = self._variables
        states, log_weights = self._sample(samples, given, seed)
        if log_weights.max() == -math.inf:
            raise InputError(
                sentences(
                    gettext("No sample fits."),
                    str(impossible(given)),
                    gettext("Or it is too rare to be sampled."),
                )
            )
        weights = shares(np.exp(log_weights - log_weights.max()))
        wanted = variables.numbers(targets)
        estimates = [
            sampling.weighted_shares(states[v], weights, len(variables.states[v])) for v in wanted
        ]
        posteriors, errors = (
            variables.named(wanted, [p for each in estimates for p in each[part].tolist()])
            for part in (0, 1)
        )
        return Estimate(
            posteriors, errors, float(np.exp(log_weights).mean()), float(1 / (weights @ weights))
        )

    def save(self, path: PathLike) -> None:
        """Write BIF (.bif), XMLBIF (.xml, .xmlbif, .bifxml) or Hugin (.net), by the ending."""
        warn(write_nodes(self.name, self.nodes, path))

    def draw(self, path: PathLike) -> None:
        """Save a picture: .svg, .png, .pdf or .dot."""
        from terazi.drawing.pictures import save_drawing  # loads Graphviz

        save_drawing(self._diagram(), path)

    def _repr_svg_(self) -> str:
        from terazi.drawing.pictures import inline_svg

        return inline_svg(self._diagram())

    def _diagram(self) -> Diagram:
        nodes = {v: ([name], None) for v, name in enumerate(self._variables.names)}
        edges = [
            (parent, child, "") for child, parents in enumerate(self._parents) for parent in parents
        ]
        return Diagram(nodes, edges, sideways=False)

    def __repr__(self) -> str:
        size, n_arcs = len(self._order), len(self.arcs)
        return gettext("Network {name!r}: {variables}, {arcs}").format(
            name=self.name,
            variables=ngettext("{count:,} variable", "{count:,} variables", size).format(
                count=size
            ),
            arcs=ngettext("{count:,} arc", "{count:,} arcs", n_arcs).format(count=n_arcs),
        )
