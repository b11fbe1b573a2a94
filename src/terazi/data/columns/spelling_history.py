"""Settling the spelling of new rows, by their file so far and by the training rows."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Generic

from terazi.data.columns.spellings import Evidence, Spelling
from terazi.data.columns.text import ColumnText
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import quote, sentences


class SpellingHistory(Generic[Spelling]):
    """One choice between two spellings, such as the decimal mark, through the blocks of a file.

    `remembered` has each column's spelling in training. `remedy` names the option that settles it.
    """

    def __init__(self, remembered: Mapping[str, Spelling | None], remedy: str) -> None:
        self._remembered, self._remedy = remembered, remedy
        self._shown: dict[str, set[Spelling]] = defaultdict(set)
        self.shown_anywhere: set[Spelling] = set()
        self._unlike_training: set[Spelling] = set()
        self._doubts: dict[str, tuple[Spelling, dict[str, str]]] = {}

    def observe(self, name: str, evidence: Evidence[Spelling]) -> None:
        if evidence.shown:
            self._shown[name].add(evidence.shown)
            self.shown_anywhere.add(evidence.shown)
            if self._remembered[name] not in (None, evidence.shown):
                self._unlike_training.add(evidence.shown)

    def has_shown(self, name: str) -> bool:
        return bool(self._shown[name])

    def has_had_doubts(self, name: str) -> bool:
        return name in self._doubts

    def spelling(self, name: str) -> Spelling | None:
        """The column's own; else training's, unless the file has plainly left that for another."""
        if own := self._shown[name]:
            return min(own)
        remembered = self._remembered[name]
        if remembered and remembered not in self.shown_anywhere and self._unlike_training:
            return min(self._unlike_training)
        return remembered

    def commit(
        self, name: str, column: ColumnText, evidence: Evidence[Spelling], spelling: Spelling | None
    ) -> None:
        """Note how a block is to be read, and refuse it if earlier ones were read otherwise."""
        if evidence.doubtful is not None and spelling and name not in self._doubts:
            self._doubts[name] = spelling, column.about(column.first_row_of(evidence.doubtful))
        if name in self._doubts and spelling not in (None, self._doubts[name][0]):
            problem = gettext(
                "{place}: {value} in {column} can be read two ways, and rows far below it"
                " contradict the way that was taken."
            ).format(**self._doubts[name][1])
            raise InputError(sentences(problem, self._remedy))
        if len(self._shown[name]) > 1:
            problem = gettext(
                "In {source}, {column} is written one way in some rows and another way in others."
                " Write them all alike."
            ).format(source=column.cells.source, column=quote(column.name))
            raise InputError(sentences(problem, self._remedy))
