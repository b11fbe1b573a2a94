"""What turning a tree into rules leaves behind, for the working."""

from dataclasses import dataclass

from terazi.compute.arrays import Bools, Floats, Longs
from terazi.data.schema import Schema
from terazi.learners.conditions import Condition
from terazi.learners.tracing import Trace


@dataclass(frozen=True, eq=False)
class RulesTrace(Trace):
    """Each leaf's path, the premise that it was shortened to, its class, and the error limits of
    both. `order` lists the rules that were ranked, and `saved` and `kept` follow it.
    """

    method = "rules"

    schema: Schema
    paths: list[list[Condition]]
    premises: list[list[Condition]]
    labels: Longs
    limits: Floats
    order: Longs
    saved: Floats
    kept: Bools
    penalty: float
