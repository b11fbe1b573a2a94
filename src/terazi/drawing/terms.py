"""An additive model's terms as plain data, for words and for pictures."""

from dataclasses import dataclass

from terazi.compute.arrays import Floats


@dataclass(frozen=True, eq=False)
class Scale:
    """One column of a term. Its first bin holds blanks.

    `labels` name each bin, a number's by a value in it. If the other bins are stretches of a
    number line, `edges` has their bounds. `note` says what a derived column means.
    """

    column: str
    labels: list[str]
    edges: Floats | None = None
    is_date: bool = False
    note: str = ""
    is_clock: bool = False


@dataclass(frozen=True, eq=False)
class ShownTerm:
    """`counts` has an axis for each of `scales`, and `effects` one more, for the classes."""

    title: str
    scales: list[Scale]
    effects: Floats
    counts: Floats


@dataclass(frozen=True, eq=False)
class TermSheet:
    """`classes` are those that have a score. `guide` says how scores become probabilities."""

    classes: list[str]
    intercept: Floats
    terms: list[ShownTerm]
    guide: str
