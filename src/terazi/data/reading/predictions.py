"""Reading a table of predictions that were made elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from terazi.compute.arrays import Floats, Ints
from terazi.data.cells import Cells
from terazi.data.class_names import as_class
from terazi.data.columns.levels import label_codes, merge_notices, observed_classes
from terazi.data.columns.reader import ColumnReader
from terazi.data.reading.amounts import Amounts, amount_names, read_amounts
from terazi.data.reading.counts import WeightedRows, weighting_of
from terazi.data.reading.rows import labelled_rows, without_blanks
from terazi.data.reading.subgroups import Subgroups, read_subgroups
from terazi.data.schema import in_order
from terazi.data.weighting import Weighting
from terazi.io import limits
from terazi.messages.errors import InputError, Notice
from terazi.messages.translation import gettext
from terazi.messages.wording import quote, quoted
from terazi.options.reading import TableOptions


@dataclass(frozen=True, eq=False)
class Predictions:
    """The columns of a table of predictions, as codes and numbers."""

    cells: Cells
    target: str
    classes: tuple[str, ...]
    actual: Ints
    weights: Floats
    decided: dict[str, Ints]
    scores: dict[str, Floats]
    weighting: Weighting | None = None
    subgroups: Subgroups | None = None
    amounts: Amounts | None = None

    @property
    def n_cases(self) -> int:
        """The rows that it stands for."""
        return len(self.actual) if self.weighting is None else self.weighting.rows

    @property
    def copies(self) -> Floats | None:
        """How many identical rows each entry stands for, if they are not written out."""
        return None

    @property
    def notices(self) -> tuple[Notice, ...]:
        return self.cells.notices

    def grouped_by(self, column: str, options: TableOptions) -> "Predictions":
        return replace(self, subgroups=read_subgroups(self.cells, column, options, self.weighting))

    def with_amounts(self, wanted: Sequence[str], options: TableOptions) -> "Predictions":
        """With the columns that costs are multiples of."""
        if not (names := amount_names(wanted, list(self.cells.columns), self.target)):
            return self
        rows = WeightedRows.of(self.cells, self.weighting)
        amounts, notices = read_amounts(self.cells, names, options, rows)
        return replace(self, cells=self.cells.with_notices(*notices), amounts=amounts)

    @property
    def row_amounts(self) -> Floats | None:
        return None if self.amounts is None else self.amounts.values

    @classmethod
    def read(
        cls, cells: Cells, options: TableOptions, predicted: Sequence[str], scored: Sequence[str]
    ) -> "Predictions":
        target = cells.name(options.target)
        predicted, scored = ([cells.name(name) for name in each] for each in (predicted, scored))
        cells = labelled_rows(cells, target, options).cells
        for name in (*predicted, *scored):
            cells = without_blanks(ColumnReader(cells, name, options), "missing-prediction")
        truth = ColumnReader(cells, target, options)
        readers = [ColumnReader(cells, name, options) for name in predicted]
        classes = _classes(truth, readers)
        merges = (each for reader in (truth, *readers) for each in merge_notices(reader, classes))
        weighting = weighting_of(cells, options, target, [*predicted, *scored])
        rows = WeightedRows.of(cells, weighting)
        return cls(
            cells.with_notices(*merges, *rows.notices),
            target,
            classes,
            label_codes(truth, classes)[rows.lines],
            rows.weights,
            {reader.name: label_codes(reader, classes)[rows.lines] for reader in readers},
            {name: ColumnReader(cells, name, options).numbers()[rows.lines] for name in scored},
            weighting,
        )


def _classes(truth: ColumnReader, predicted: list[ColumnReader]) -> tuple[str, ...]:
    """The actual classes, and any others that were predicted."""
    actual = observed_classes(truth)
    others: set[str] = set()
    for reader in predicted:
        levels = observed_classes(reader)
        foreign = [
            level for level in levels[: limits.CLASSES + 1] if as_class(level, actual) not in actual
        ]
        if len(foreign) == len(levels) or len(foreign) > max(len(actual), 10):
            message = gettext(
                "{column} holds {values}, but the classes in {target} are {classes}."
                " If it holds scores, give it with --score."
            ).format(
                column=quote(reader.name),
                values=quoted(sorted(foreign), 3),
                target=quote(truth.name),
                classes=quoted(sorted(actual), 3),
            )
            raise InputError(message)
        others |= {as_class(level, list(others)) for level in foreign}
    limits.check_classes(len(actual) + len(others), truth.name)
    return in_order([*actual, *others])
