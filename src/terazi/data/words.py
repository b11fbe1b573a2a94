"""Text columns as sparse counts of words."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from terazi.compute.arrays import Ints, offsets
from terazi.compute.caching import cached_property

_SPACED_WORD = r"[\p{L}\p{M}\p{N}]+(?:'\p{L}+)?|\p{Sc}"
_IDEOGRAPH = r"[\p{Han}\p{Hiragana}\p{Katakana}ー]"
_SOUTHEAST_ASIAN = r"[[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]&&[\p{L}\p{M}]]"
_UNSPACED = f"[{_IDEOGRAPH}{_SOUTHEAST_ASIAN}]"
_EMOJI = r"\p{Extended_Pictographic}|\p{Regional_Indicator}{2}"
_EMOJI_DRESS = r"[\ufe0e\ufe0f\u200d\p{Emoji_Modifier}]"


def count_words(cells: pl.Series) -> int:
    """Roughly, and in all. Where a script has no spaces, by the usual length of its words."""
    unspaced = rf"{_EMOJI}|{_IDEOGRAPH}{{1,2}}|{_SOUTHEAST_ASIAN}{{1,6}}"
    if not _is_ascii(cells):
        cells = cells.str.replace_all(_EMOJI_DRESS, "").str.replace_all(unspaced, " $0 ")
    return int(cells.str.count_matches(r"\S+").sum())


def _is_ascii(cells: pl.Series) -> bool:
    return cells.str.len_bytes().sum() == cells.str.len_chars().sum()


def split_words(cells: pl.Series, *, spaced: bool = False) -> pl.Series:
    """Each cell's words, currency signs and emoji, in lower case.

    I, İ, ı and i are one letter, since a text does not say whether its I is Turkish or English.
    In a script without spaces, each two neighbouring characters are a word. `spaced` gives the
    words of release 1.0, which knew neither those scripts nor emoji.
    """
    folded = cells.fill_null("").str.replace_many(["İ", "ı", "’"], ["i", "i", "'"])
    folded = folded.str.to_lowercase().str.replace_all("i\u0307", "i")
    if spaced or _is_ascii(folded):
        return folded.str.extract_all(_SPACED_WORD)
    rest = folded.str.replace_all(rf"{_UNSPACED}+|[\ufe0e\ufe0f]", " ")
    # Matches cannot overlap, so every other pair is found with each run's first character off.
    shifted = folded.str.replace_all(f"{_UNSPACED}({_UNSPACED}*)", "$1")
    pairs = (folded + " " + shifted).str.extract_all(f"{_UNSPACED}{{1,2}}")
    return rest.str.extract_all(f"{_SPACED_WORD}|{_EMOJI}").list.concat(pairs)


@dataclass(frozen=True, eq=False)
class Bag:
    """`counts` is a sparse [row, word] over all the column's `words`. Models pick their own."""

    cells: pl.Series
    words: list[str]
    counts: Any
    spaced: bool = False

    @classmethod
    def of(cls, cells: pl.Series, *, spaced: bool = False) -> "Bag":
        from scipy import sparse  # only tables with text pay for this import

        split = split_words(cells, spaced=spaced)
        lengths = split.list.len().to_numpy()
        flat = split.filter(lengths > 0).explode()
        words = flat.unique().sort().to_list()
        places = flat.cast(pl.Enum(words)).to_physical().to_numpy().astype(np.int64)
        counts = sparse.csr_array(
            (np.ones(len(places)), places, offsets(lengths)), (len(cells), len(words))
        )
        counts.sum_duplicates()
        return cls(cells, words, counts, spaced)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.words)}

    def take(self, rows: Ints) -> "Bag":
        return replace(self, cells=self.cells.gather(rows), counts=self.counts[rows])

    def followed_by(self, other: "Bag") -> "Bag":
        return Bag.of(pl.concat([self.cells, other.cells]), spaced=self.spaced)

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
