"""The whole cycle of case-based reasoning: retrieve, reuse, revise, retain."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np

from terazi.api.model import Model
from terazi.compute.arrays import MISSING, totals
from terazi.data.columns.kinds import kind_of
from terazi.data.columns.levels import merge_notices
from terazi.data.columns.reader import ColumnReader
from terazi.data.formats.frames import read_frame
from terazi.data.reading.dataset import read_dataset
from terazi.data.reading.sources import read_cells
from terazi.data.reading.targets import target_name
from terazi.data.schema import Schema, spelled
from terazi.data.table import Table
from terazi.learners.contract import Context
from terazi.learners.neighbors import similarity
from terazi.learners.neighbors.cases import CaseBased
from terazi.learners.specs import checked
from terazi.messages.errors import whole
from terazi.messages.names import find, locate
from terazi.messages.notices import warn
from terazi.messages.translation import gettext
from terazi.metrics.policy import DecisionPolicy
from terazi.models.drift import Profile
from terazi.models.predictor import Predictor
from terazi.models.trained import TrainedModel
from terazi.options.reading import FileOptions, TableOptions


@dataclass(frozen=True)
class Case:
    """One case of a `CaseBase`.

    Attributes
    ----------
    problem
        Its values, by column.
    solution
        Its class or number.
    similarity
        How like the problem that was asked about it is, from 0 to 1.
    """

    problem: dict[str, Any]
    solution: Any
    similarity: float = 1.0


class CaseBase:
    """Solved cases, for case-based reasoning: retrieve, reuse, revise and retain.

    Parameters
    ----------
    data
        The table of cases: a path, a frame or a dict of columns.
    target
        The column of solutions, which may be words or numbers. By default the last.
    similarities
        By column: `{"table": {a: {b: 0.5}}}`, `{"taxonomy": {value: parent}}`, `{"tolerance":
        gap}`, "equal" or "learned".
    column_weights
        A dict of weights by column, "equal" or "learned".
    adaptations
        Functions of (problem, case). Each gives a solution, or None to pass.
    k
        The number of cases that vote.
    **reading
        How the table is read, as for `compare`.
    """

    def __init__(
        self,
        data: Any,
        target: str | None = None,
        *,
        similarities: Mapping[str, Any] | None = None,
        column_weights: Mapping[str, float] | str = "learned",
        adaptations: Sequence[Callable[[dict[str, Any], Case], Any]] = (),
        k: int = 1,
        **reading: Any,
    ) -> None:
        options = TableOptions.from_keywords(reading)
        cells = read_cells(data, options)
        target = target_name(cells, target)
        as_classes = replace(options, target=target, nominal=(*options.nominal, target))
        if options.weight is not None or cells.weights is not None:  # a line stays one case
            as_classes = replace(as_classes, weight_kind=options.weight_kind or "relative")
        table = read_dataset(cells, as_classes).table
        warn(table.notices)
        self._numeric = kind_of(ColumnReader(cells, target, options)) == "numeric"
        settings = {"similarities": similarities, "column_weights": column_weights}
        learner = checked(CaseBased, {"k": k, **settings})
        # A problem may use a value that the similarities know of and no case has.
        measures = similarity.by_column(similarities or {}, table.schema).items()
        named = {
            name: each.values() for name, each in measures if isinstance(each, similarity.Given)
        }
        self._schema, self._adaptations = _widened(table.schema, named), adaptations
        policy = DecisionPolicy.zero_one(table.n_classes)
        self._cases = learner.learn(
            replace(table, schema=self._schema), table.all_rows, Context(policy)
        )

    def __len__(self) -> int:
        return len(self._cases.labels)

    def _encoded(self, problem: Mapping[str, Any]) -> Table:
        """A column that the problem leaves out is blank."""
        cells = read_frame([dict(problem)], gettext("The problem"))
        known = [column.name for column in self._schema.columns] + [self._schema.target]
        for name in cells.columns:
            locate(name, known, gettext("The case base has no column {name}."))
        absent = {name: None for name in known if find(name, list(cells.columns)) is None}
        return self._predictor().read_row(read_frame([{**problem, **absent}], cells.source), 1)

    def _predictor(self) -> Predictor:
        """Without a profile, which takes a pass over the cases: one row cannot drift."""
        return Predictor(self._trained(Profile([], [])))

    def _case(self, index: int, case_similarity: float) -> Case:
        cases, schema = self._cases, self._schema
        problem: dict[str, Any] = {
            each.name: None if np.isnan(value) else float(value)
            for each, value in zip(schema.numeric, cases.numbers[:, index], strict=True)
        }
        for each, code in zip(schema.nominal, cases.codes[:, index], strict=True):
            problem[each.name] = None if code == MISSING else each.levels[code]
        solution = schema.class_values().tolist()[cases.labels[index]]
        return Case(
            problem,
            float(solution) if self._numeric and isinstance(solution, str) else solution,
            case_similarity,
        )

    def retrieve(self, problem: Mapping[str, Any], k: int | None = None) -> list[Case]:
        """Find the cases that are most like a problem.

        Parameters
        ----------
        problem
            A dict of values by column. A column that it leaves out is blank.
        k
            How many. By default the case base's own `k`.

        Returns
        -------
        list of Case
            The most similar first.
        """
        row = self._encoded(problem)
        warn(row.notices)
        similarities = self._cases.similarities(row, row.all_rows)[0]
        order = np.argsort(-similarities.round(12), kind="stable")[
            : whole("k", k or self._cases.k, 1)
        ]
        return [self._case(index, float(similarities[index])) for index in order]

    def reuse(self, problem: Mapping[str, Any]) -> Case:
        """A proposed case: the solution that the retrieved cases vote for, adapted by each rule.

        Parameters
        ----------
        problem
            A dict of values by column. A column that it leaves out is blank.

        Returns
        -------
        Case
            The problem with its proposed solution.
        """
        row = self._encoded(problem)
        warn(row.notices)
        similarities = self._cases.similarities(row, row.all_rows)
        _, voters, _ = self._cases.votes(similarities)
        decision = self._predictor().predict_table(row).decisions[0]
        voters = voters[self._cases.labels[voters] == decision]
        best = int(voters[similarities[0, voters].argmax()])
        source = self._case(best, float(similarities[0, best]))
        for rule in self._adaptations:
            if (adapted := rule(dict(problem), source)) is not None:
                source = replace(source, solution=adapted)
        return replace(source, problem=dict(problem))

    def revise(self, case: Case, solution: Any) -> Case:
        """The proposed case with the solution that proved right.

        Parameters
        ----------
        case
            What `reuse` gave.
        solution
            The right solution.
        """
        return replace(case, solution=solution)

    def retain(self, case: Case) -> None:
        """Add a solved case. Nothing is learned again; a value never seen is like only itself.

        Parameters
        ----------
        case
            What `revise` gave, or a `Case` of your own.
        """
        self._encoded(case.problem)
        names = list(case.problem)
        values = {
            column.name: [spelled(case.problem[names[place]])]
            for column in self._schema.nominal
            if (place := find(column.name, names)) is not None
            and case.problem[names[place]] is not None
            and spelled(case.problem[names[place]]) not in self._schema.dialect.blank_marks
        }
        schema, label = _widened(self._schema, values), spelled(case.solution)
        if find(label, schema.classes) is None:
            same_type = type(case.solution) is type(schema.class_values().tolist()[0])
            kind = schema.class_type if same_type else "text"
            schema = replace(schema, classes=(*schema.classes, label), class_type=kind)
            self._numeric &= isinstance(case.solution, Real)
        solution = read_frame({schema.target: [label]})
        warn(merge_notices(ColumnReader(solution, schema.target, FileOptions()), schema.classes))
        self._schema, cases = schema, self._cases
        row, tables = self._encoded(case.problem), []
        warn(row.notices)
        for table, count in zip(cases.tables, schema.level_counts, strict=True):
            tables.append(np.eye(count + 1) if table.size else table)
            tables[-1][: len(table), : len(table)] = table
        self._cases = replace(
            cases,
            numbers=np.hstack([cases.numbers, row.numbers]),
            codes=np.hstack([cases.codes, row.codes]),
            labels=np.append(cases.labels, np.int32(schema.class_index(label))),
            weights=np.append(cases.weights, 1.0),
            tables=tables,
        )

    def condense(self) -> None:
        """Forget the cases that the rest already solve. From then on the nearest case decides."""
        self._cases = self._cases.condensed()

    def _trained(self, profile: Profile) -> TrainedModel:
        cases, n_classes = self._cases, len(self._schema.classes)
        class_weights = totals(cases.labels, cases.weights, n_classes)
        return TrainedModel(
            kind=CaseBased.name,
            name=CaseBased.name,
            rows=len(self),
            schema=self._schema,
            fitted=cases,
            policy=DecisionPolicy.zero_one(n_classes).for_class_weights(class_weights),
            profile=profile,
        )

    @property
    def model(self) -> Model:
        """The cases as a model to save or to apply to a table. Adaptations are code: left out."""
        cases = self._cases
        table = Table(self._schema, cases.numbers, cases.codes, cases.labels, cases.weights)
        return Model(self._trained(Profile.of(table)))


def _widened(schema: Schema, values: Mapping[str, Sequence[str]]) -> Schema:
    """With any new levels after the old, whose codes so stay the same."""
    columns = []
    for column in schema.columns:
        new = [
            each
            for each in dict.fromkeys(values.get(column.name, ()))
            if find(each, column.levels) is None
        ]
        columns.append(replace(column, levels=(*column.levels, *new)))
    return replace(schema, columns=tuple(columns))
