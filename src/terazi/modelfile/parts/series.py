"""Arrays whose length follows from nothing else, and so has a limit."""

from typing import Annotated, Self

from msgspec import Meta

from terazi.compute.arrays import Floats
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import BaseRecord, Member, Pending
from terazi.modelfile.writer import Writer

MOST_POINTS = 10_000_000
MOST_CUTS = 100_000


class Series(BaseRecord, frozen=True):
    """Such as a loss by epoch."""

    length: Annotated[int, Meta(ge=0, le=MOST_POINTS)]
    values: Member

    @classmethod
    def write(cls, values: Floats, writer: Writer) -> Self:
        return cls(length=len(values), values=writer.array(values))

    def read(self, reader: Reader) -> Pending[Floats]:
        return reader.floats(self.values, self.length)


class Cuts(Series, frozen=True):
    """A column's cut points. Each band gets a name, so the limit is lower."""

    length: Annotated[int, Meta(ge=0, le=MOST_CUTS)]
