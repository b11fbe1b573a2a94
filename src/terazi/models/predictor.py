"""Applying a trained model to a table, block after block."""

from collections.abc import Iterator

from terazi.compute.arrays import Floats
from terazi.data.cells import Cells
from terazi.data.new_rows import Matcher
from terazi.data.sources import read_blocks
from terazi.messages.errors import Notice
from terazi.models.trained import TrainedModel
from terazi.options.reading import FileOptions


class Application:
    """Iterate for each block's cells and probabilities; `notices` are complete after that."""

    def __init__(self, trained: TrainedModel, data: object, options: FileOptions) -> None:
        self._trained, self._data, self._options = trained, data, options
        self.notices: list[Notice] = []

    def __iter__(self) -> Iterator[tuple[Cells, Floats]]:
        trained, matcher = self._trained, Matcher(self._trained.schema, self._options)
        tally: list[Floats] = []
        for cells in read_blocks(self._data, self._options):
            table = matcher.table(cells)
            counts = trained.profile.tally(table)
            tally = [old + new for old, new in zip(tally, counts, strict=True)] if tally else counts
            self.notices += cells.notices
            yield cells, trained.probabilities(table)
        self.notices += [*matcher.notices(), *trained.profile.notices(trained.schema, tally)]
