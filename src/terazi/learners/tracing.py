"""What a learner records as it learns, for someone who wants to see the working."""

from dataclasses import dataclass, field
from typing import ClassVar

from terazi.messages.abridging import Extent


class Trace:
    """The figures of one fit. `method` names the module of `working.training` that shows them."""

    method: ClassVar[str]


@dataclass(frozen=True)
class Tracer:
    """A learner adds to `traces`, and need record no more than `extent` will show."""

    extent: Extent
    traces: list[Trace] = field(default_factory=list)
