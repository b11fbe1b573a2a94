"""Text columns as sparse counts of words."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from terazi.compute.arrays import Ints, offsets
from terazi.compute.caching import cached_property

WORD = r"[\p{L}\p{M}\p{N}]+(?:'\p{L}+)?|\p{Sc}"


def split_words(cells: pl.Series) -> pl.Series:
    """Each cell's words and currency signs, in lower case.

    I, İ, ı and i are one letter, since a text does not say whether its I is Turkish or English.
    """
    folded = cells.fill_null("").str.replace_many(["İ", "ı", "’"], ["i", "i", "'"])
    return folded.str.to_lowercase().str.replace_all("i\u0307", "i").str.extract_all(WORD)


@dataclass(frozen=True, eq=False)
class Bag:
    """`counts` is a sparse [row, word] over all the column's `words`. Models pick their own."""

    cells: pl.Series
    words: list[str]
    counts: Any

    @classmethod
    def of(cls, cells: pl.Series) -> "Bag":
        from scipy import sparse  # only tables with text pay for this import

        split = split_words(cells)
        lengths = split.list.len().to_numpy()
        flat = split.filter(lengths > 0).explode()
        words = flat.unique().sort().to_list()
        places = flat.cast(pl.Enum(words)).to_physical().to_numpy().astype(np.int64)
        counts = sparse.csr_array(
            (np.ones(len(places)), places, offsets(lengths)), (len(cells), len(words))
        )
        counts.sum_duplicates()
        return cls(cells, words, counts)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.words)}

    def take(self, rows: Ints) -> "Bag":
        return replace(self, cells=self.cells.gather(rows), counts=self.counts[rows])

    def followed_by(self, other: "Bag") -> "Bag":
        return Bag.of(pl.concat([self.cells, other.cells]))

    def vocabulary(self, rows: Ints) -> list[str]:
        """The words that these rows use."""
        return [self.words[place] for place in np.unique(self.counts[rows].indices)]

    def over(self, vocabulary: list[str], rows: Ints) -> Any:
        """The sparse counts [row, word of `vocabulary`]. Other words are dropped."""
        from scipy import sparse

        own = np.array([self._places.get(word, -1) for word in vocabulary], dtype=np.int64)
        shared = np.flatnonzero(own >= 0)
        picker = sparse.csr_array(
            (np.ones(len(shared)), (own[shared], shared)), (len(self.words), len(vocabulary))
        )
        return (self.counts[rows] @ picker).sorted_indices()
