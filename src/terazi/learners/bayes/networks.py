"""Bayesian networks as classifiers. A blank is summed over, not guessed."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from terazi.bayesnet.counting import Observations
from terazi.bayesnet.files import read
from terazi.bayesnet.junction import JunctionTree
from terazi.bayesnet.learning import parents_from
from terazi.bayesnet.search import Criterion, Search
from terazi.compute.arrays import MISSING, Floats, Ints, shares, softmax
from terazi.compute.caching import cached_property
from terazi.data.observations import evidence_weights
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.bayes.likelihoods import log_of
from terazi.learners.bayes.links import link_gains
from terazi.learners.contract import Context, Fitted, Method
from terazi.learners.settings import Count, Positive
from terazi.messages.translation import N_

Arcs = Annotated[
    str | list[tuple[str, str]] | None,
    Meta(
        description=N_(
            "The setting {setting} of {model} must be text such as a->b+c->b, or a list of pairs,"
            " not {value}."
        )
    ),
]


def variable_names(schema: Schema) -> list[str]:
    return [*(column.name for column in schema.nominal), schema.target]


def variable_sizes(schema: Schema) -> list[int]:
    return [*(max(count, 1) for count in schema.level_counts), len(schema.classes)]


@dataclass(frozen=True, eq=False)
class NetworkModel(Fitted):
    """The variables are the nominal columns, then the class."""

    structure = "network"

    parents: list[list[int]]
    tables: list[Floats]

    @cached_property
    def _tree(self) -> JunctionTree:
        return JunctionTree(self.parents, self.tables)

    @property
    def arcs(self) -> list[tuple[int, int]]:
        """Each as (parent, child)."""
        return [(parent, child) for child, parents in enumerate(self.parents) for parent in parents]

    def _logs(self, variable: int, codes: Ints) -> Floats:
        """[row, class]: the log of one table's entry, for rows without blanks."""
        family, label = [*self.parents[variable], variable], len(codes)
        axes = sorted(range(len(family)), key=lambda axis: family[axis] == label)
        table = log_of(self.tables[variable]).transpose(axes)
        return np.asarray(table[*(codes[each] for each in family if each != label)])

    def posteriors(self, codes: Ints) -> Floats:
        """[row, class], from the codes [nominal column, row]."""
        label, has_blanks = len(codes), (codes == MISSING).any(axis=0)
        logs = np.zeros((codes.shape[1], self.tables[label].shape[-1]))
        for variable, parents in enumerate(self.parents):
            if label in (variable, *parents):
                logs += self._logs(variable, codes)
        result = softmax(logs)
        if has_blanks.any():
            evidence = np.vstack(
                [codes[:, has_blanks], np.full(has_blanks.sum(), MISSING, dtype=np.int32)]
            )
            summed_out = self._tree.posteriors(np.ascontiguousarray(evidence.T), only=label)[1]
            result[has_blanks] = shares(np.nan_to_num(summed_out))
        return result

    def log_probability(self, states: Ints) -> float:
        """Of one state or MISSING for each variable, the class included."""
        if (states[:-1] != MISSING).all():  # as in `posteriors`, only blanks need the tree
            codes = states[:-1, None]
            logs = np.zeros(self.tables[-1].shape[-1])
            for variable in range(len(states)):
                logs += self._logs(variable, codes).ravel()
            return float(np.logaddexp.reduce(logs) if states[-1] == MISSING else logs[states[-1]])
        return float(self._tree.posteriors(states[None], only=len(states) - 1)[0][0])

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        return self.posteriors(table.codes.take(rows, axis=1))


@dataclass(kw_only=True, eq=False, repr=False)
class NetworkMethod(Method):
    """Tables count the rows in which a family is known."""

    smoothing: Positive = 0.5
    """Added to every count in the probability tables, so that no probability is 0."""

    @property
    def binning(self) -> str:
        return self.discretize or "mdl"

    @abstractmethod
    def _structure(self, data: Observations, schema: Schema) -> list[list[int]]: ...

    def learn(self, table: Table, rows: Ints, context: Context) -> NetworkModel:
        part = table.take(rows)
        codes, sizes = np.vstack([part.codes, part.labels]), variable_sizes(table.schema)
        parents = self._structure(Observations(codes, sizes, evidence_weights(part)), table.schema)
        tables = Observations(codes, sizes, part.weights).tables(parents, self.smoothing)
        present = table.class_weights(rows)
        tables[-1] = shares(tables[-1] * (present > 0) if parents[-1] else present)
        return NetworkModel(parents, tables)


@dataclass(kw_only=True, eq=False, repr=False)
class TAN(NetworkMethod):
    """Tree-augmented naive Bayes: each column depends on the class and on at most one other."""

    name = "tan"
    complexity = 40

    def seconds(self, table: Table) -> float:
        a_pair = 2e-9 * table.n_rows + 1e-6 * table.n_classes
        return super().seconds(table) + a_pair * len(table.schema.features) ** 2

    def _structure(self, data: Observations, schema: Schema) -> list[list[int]]:
        """Prim's spanning forest of the links that raise the rows' marginal likelihood."""
        label = len(data.sizes) - 1
        parents, gains = [[label] for _ in range(label)], link_gains(data, self.smoothing)
        best = np.zeros(label)
        nearest = np.full(label, -1)
        waiting = np.ones(label, dtype=bool)
        for _ in range(label):
            chosen = int(np.argmax(np.where(waiting, best, -1)))
            waiting[chosen] = False
            parents[chosen] += [int(nearest[chosen])] if best[chosen] > 0 else []
            closer = waiting & (gains[chosen] > best)
            best[closer], nearest[closer] = gains[chosen, closer], chosen
        return [*parents, []]


@dataclass(kw_only=True, eq=False, repr=False)
class BayesNet(NetworkMethod):
    """A network in which the class is a parent of every column, and search adds the other arcs."""

    name = "bayesnet"
    complexity = 45

    max_parents: Count = 3
    """The most parents that the search gives a column, the class included."""
    criterion: Criterion = "bic"
    """The score by which the search compares structures."""
    arcs: Arcs = None
    """The whole structure, in place of a search: "a->b+c->b", or a list of (parent, child)."""
    file: str | None = None
    """The path of a BIF, XMLBIF or Hugin network whose structure is used, in place of a search."""

    def _structure(self, data: Observations, schema: Schema) -> list[list[int]]:
        arcs = read(self.file).arcs if self.file else self.arcs
        if arcs is not None:
            return parents_from(
                arcs.split("+") if isinstance(arcs, str) else arcs, variable_names(schema)
            )
        label = len(data.sizes) - 1
        search = Search(data, self.criterion, self.max_parents, [*[[label]] * label, []])
        return search.best_parents([label, *range(label)])
