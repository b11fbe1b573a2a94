"""Reading a table of predictions that were made elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from terazi.compute.arrays import Floats, Ints
from terazi.data.cells import Cells
from terazi.data.columns import ColumnReader
from terazi.data.rows import labelled, set_aside
from terazi.data.schema import in_order
from terazi.io import limits
from terazi.messages.errors import InputError
from terazi.messages.names import find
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

    @classmethod
    def read(
        cls, cells: Cells, options: TableOptions, predicted: Sequence[str], scored: Sequence[str]
    ) -> "Predictions":
        target = cells.name(options.target)
        predicted, scored = ([cells.name(name) for name in each] for each in (predicted, scored))
        cells = labelled(cells, target, options).table
        for name in (*predicted, *scored):
            blank = ColumnReader(cells, name, options).blanks
            cells = set_aside(cells, blank, "missing-prediction", f"a blank in {quote(name)}")
        truth = ColumnReader(cells, target, options)
        readers = {name: ColumnReader(cells, name, options) for name in predicted}
        own, others = truth.levels, set()
        for name, reader in readers.items():
            foreign = [
                level for level in reader.levels[: limits.CLASSES + 1] if find(level, own) is None
            ]
            if len(foreign) == len(reader.levels) or len(foreign) > max(len(own), 10):
                raise InputError(
                    f"{quote(name)} holds {quoted(sorted(foreign), 3)}, but the classes in"
                    f" {quote(target)} are {quoted(sorted(own), 3)}."
                    " If it holds scores, give it with --score."
                )
            others.update(foreign)
        classes = in_order([*own, *others])
        limits.at_most(len(classes), limits.CLASSES, "classes", quote(target))
        merges = (each for reader in (truth, *readers.values()) for each in reader.merges)
        return cls(
            replace(cells, notices=(*cells.notices, *merges)),
            target,
            classes,
            truth.codes(classes),
            np.ones(cells.n_rows) if cells.weights is None else cells.weights,
            {name: reader.codes(classes) for name, reader in readers.items()},
            {name: ColumnReader(cells, name, options).numbers() for name in scored},
        )
