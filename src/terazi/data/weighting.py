"""What a table's weights were taken for: counts of rows, or relative weights."""

from dataclasses import asdict, dataclass
from typing import Any

from terazi.messages.errors import Notice
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import quote, sentences
from terazi.options.reading import WeightKind


@dataclass(frozen=True)
class Weighting:
    """So many `lines` of a file stand for so many `rows`.

    `column` is None for ARFF's own weights. `assumed` says that the user did not give the `kind`.
    """

    column: str | None
    kind: WeightKind
    assumed: bool
    lines: int
    rows: int

    @property
    def message(self) -> str:
        named = gettext("Weighted by {column}.")
        return sentences(
            "" if self.column is None else named.format(column=quote(self.column)),
            self._as_counts() if self.kind == "counts" else self._as_relative(),
        )

    def _as_counts(self) -> str:
        meaning = ngettext(
            "The weights are taken as counts, so {lines:,} line stands for {rows:,} rows.",
            "The weights are taken as counts, so {lines:,} lines stand for {rows:,} rows.",
            self.lines,
        ).format(lines=self.lines, rows=self.rows)
        remedy = gettext("If each line is one case, as in a survey, give --weight-kind relative.")
        return sentences(meaning, remedy if self.assumed else "")

    def _as_relative(self) -> str:
        meaning = gettext(
            "The weights are taken as relative, like a survey's, and are scaled to average 1."
        )
        remedy = gettext("If they count identical rows, give --weight-kind counts.")
        return sentences(meaning, remedy if self.assumed else "")


def weighting_entry(weighting: Weighting | None) -> dict[str, Any] | None:
    """For a result's JSON."""
    return None if weighting is None else asdict(weighting) | {"message": weighting.message}


def weighting_notices(weighting: Weighting | None) -> list[Notice]:
    """For a result that does not describe its tables."""
    if weighting is None or not weighting.assumed:
        return []
    return [Notice("assumed-weights", weighting.message)]


def weighting_blocks(weighting: Weighting | None) -> list[str]:
    """For a result's text and report."""
    return [] if weighting is None else [weighting.message]
