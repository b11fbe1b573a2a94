"""Case-based reasoning: a similarity for each column, and the vote of the most similar cases."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from terazi.compute.arrays import Floats, Ints, cross_counts, offsets, shares
from terazi.compute.caching import cached_property
from terazi.data.observations import distinct_rows
from terazi.data.table import Table
from terazi.io.files import display_name, open_text
from terazi.learners.contract import Context, Fitted, Method
from terazi.learners.moments import known_moments
from terazi.learners.neighbors import retrieval, similarity
from terazi.learners.neighbors.retrieval import TIE
from terazi.learners.relevance import relevance
from terazi.learners.settings import Amount, Count
from terazi.messages.errors import InputError
from terazi.messages.names import locate
from terazi.messages.translation import N_, gettext

CELLS_AT_ONCE = 500_000
DEVIATIONS_TOLERATED = 4
VOTE_CEILING = 1.01
"""Just above the greatest similarity, so that a perfect match's vote is finite."""
ColumnWeights = Annotated[
    Literal["learned", "equal"] | dict[str, Amount],
    msgspec.Meta(
        description=N_(
            "The setting {setting} of {model} must be learned, equal, or a dict of each column's"
            " weight, not {value}."
        )
    ),
]


@dataclass(frozen=True, eq=False)
class Cases(Fitted):
    """Similarity is the features' mean, by `column_weights`. See `similarity.level_table`."""

    structure = "cases"

    numbers: Floats
    codes: Ints
    labels: Ints
    weights: Floats
    column_weights: Floats
    tolerances: Floats
    tables: list[Floats]
    k: int

    @cached_property
    def _measure(self) -> retrieval.Measure:
        flat = np.concatenate([np.empty(0), *(table.ravel() for table in self.tables)])
        sides = np.array([len(table) for table in self.tables], dtype=np.int64)
        return retrieval.Measure(
            self.column_weights, self.tolerances, flat, offsets(sides**2), sides
        )

    def similarities(self, table: Table, rows: Ints) -> Floats:
        """[row, case]"""
        out = np.empty((len(rows), len(self.labels)))
        values, levels = table.numbers[:, rows].T.copy(), table.codes[:, rows].T.copy()
        retrieval.similarities(self._measure, self.numbers, self.codes, values, levels, out)
        return out

    def votes(self, similarities: Floats) -> tuple[Any, Any, Floats]:
        """(row, case, vote) for each row's k most similar cases and those that tie with them."""
        k = min(self.k, similarities.shape[1])
        row, case = (
            similarities >= np.partition(similarities, -k, axis=1)[:, -k, None] - TIE
        ).nonzero()
        return row, case, self.weights[case] / (VOTE_CEILING - similarities[row, case])

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        asked, places = distinct_rows(table, rows)
        parts = []
        for some in np.array_split(
            asked, min(len(asked), 1 + len(asked) * len(self.labels) // CELLS_AT_ONCE)
        ):
            row, case, votes = self.votes(self.similarities(table, some))
            parts.append(cross_counts(row, self.labels[case], votes, (len(some), table.n_classes)))
        return shares(np.concatenate(parts))[places]

    def condensed(self) -> "Cases":
        """Only the cases needed for the nearest one to get every case right."""
        values, levels = self.numbers.T.copy(), self.codes.T.copy()
        kept = np.empty_like(self.labels)
        buffers = (np.empty_like(self.numbers), np.empty_like(self.codes))
        count = retrieval.condense(
            self._measure, values, levels, self.labels, *buffers, kept, np.empty(len(kept))
        )
        kept = np.sort(kept[:count])
        numbers, codes = self.numbers.take(kept, 1), self.codes.take(kept, 1)
        labels, weights = self.labels[kept], self.weights[kept]
        return replace(self, numbers=numbers, codes=codes, labels=labels, weights=weights, k=1)


class _Knowledge(msgspec.Struct, forbid_unknown_fields=True):
    similarities: dict[str, Any] | None = None
    column_weights: dict[str, Amount] | None = None


@dataclass(kw_only=True, eq=False, repr=False)
class CaseBased(Method):
    """What is not given, in the settings or in the JSON `file`, is learned from the cases."""

    name = "cbr"
    complexity = 62

    k: Count = 5
    """The number of most similar cases that vote."""
    similarities: dict[str, Any] | None = None
    """How alike two values are, by column: `{"tolerance": 10}` for a number, and "equal",
    `{"table": ...}` or `{"taxonomy": ...}` for levels. Those not given are learned."""
    column_weights: ColumnWeights = "learned"
    """How much each column counts: "learned" from its information gain, "equal", or a dict by
    column, with the rest at 1."""
    condense: bool = False
    """Keep only the cases that Hart's rule needs. The nearest one then decides."""
    file: str | None = None
    """The path of a JSON file that holds "similarities" and "column_weights"."""

    def _knowledge(self) -> tuple[dict[str, Any], Any]:
        """The similarities and the column weights."""
        knowledge = _Knowledge()
        if self.file is not None:
            with open_text(self.file) as text:
                try:
                    knowledge = msgspec.json.decode(text.read(), type=_Knowledge)
                except msgspec.DecodeError as error:
                    message = gettext("{source} is not understood: {problem}.")
                    raise InputError(
                        message.format(source=display_name(self.file), problem=error)
                    ) from None
        similarities = knowledge.similarities or self.similarities or {}
        return similarities, knowledge.column_weights or self.column_weights

    def seconds(self, table: Table) -> float:
        return (1e-9 if self.condense else 1e-10) * table.n_cells * table.n_rows

    def learn(self, table: Table, rows: Ints, context: Context) -> Cases:
        part = table.take(rows)
        schema = table.schema
        named, weights = self._knowledge()
        by_column = similarity.by_column(named, schema)
        tolerances = DEVIATIONS_TOLERATED * known_moments(part.numbers, part.weights)[1]
        tolerances[tolerances == 0] = 1
        for index, column in enumerate(schema.numeric):
            tolerances[index] = getattr(by_column.get(column.name), "tolerance", tolerances[index])
        tables = [
            similarity.level_table(
                column,
                by_column.get(column.name, "learned"),
                cross_counts(
                    codes + 1, part.labels, part.weights, (len(column.levels) + 1, part.n_classes)
                ),
            )
            for column, codes in zip(schema.nominal, part.codes, strict=True)
        ]
        cases = Cases(
            part.numbers,
            part.codes,
            part.labels,
            part.weights,
            _column_weights(weights, part),
            tolerances,
            tables,
            self.k,
        )
        return cases.condensed() if self.condense else cases


def _column_weights(weights: Any, part: Table) -> Floats:
    """Learned, a column weighs the square root of its information gain. Given, others weigh 1."""
    names = [column.name for column in part.schema.features]
    if weights == "learned":
        gains = [relevance(part, i, part.all_rows, part.weights).gain for i in range(len(names))]
        return shares(np.sqrt(gains))
    stated = np.ones(len(names))
    for name, weight in ({} if weights == "equal" else weights).items():
        stated[locate(name, names, gettext("A weight names no known column: {name}."))] = weight
    return shares(stated)
