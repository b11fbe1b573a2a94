"""Naive Bayes' probabilities as the counts that they were estimated from."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from terazi.compute.arrays import Floats
from terazi.compute.caching import cached_property
from terazi.learners.bayes.naive import NaiveBayesModel
from terazi.messages.abridging import cut_note
from terazi.messages.document import Block, Lines
from terazi.messages.equations import as_fraction, decimal, equation, significant
from terazi.messages.translation import gettext

LARGEST_RECOVERED_DENOMINATOR = 10**5


@dataclass(frozen=True)
class Ratio:
    """`written_out` has the smoothing, as in (0 + 1)/(1000 + 3), and `short` is then 1/1003."""

    value: float
    short: str
    written_out: str = ""
    exact: Fraction | None = None

    @property
    def sides(self) -> list[str]:
        return [self.written_out, self.short, significant(self.value)]


@dataclass(frozen=True, eq=False)
class RatioTable:
    """One column's `probabilities` [level or word, class], with their counts if those are known."""

    probabilities: Floats
    counts: Floats | None
    smoothing: float

    @cached_property
    def totals(self) -> Floats:
        assert self.counts is not None
        totals: Floats = self.counts.sum(axis=0)
        return totals

    def ratio(self, value: int, label: int) -> Ratio:
        probability = float(self.probabilities[value, label])
        if self.counts is None:
            return _recovered(probability)
        count, total, size = self.counts[value, label], self.totals[label], len(self.counts)
        top, bottom = count + self.smoothing, total + self.smoothing * size
        if not bottom:  # a class without a value in this column gets even shares
            return _recovered(probability)
        extra = significant(self.smoothing)
        in_all = str(size) if self.smoothing == 1 else f"{extra} × {size}"
        written_out = f"({decimal(count)} + {extra})/({decimal(total)} + {in_all})"
        return _counted(probability, top, bottom, written_out if self.smoothing else "")

    def is_evidence(self, value: int) -> bool:
        """A level that all training rows have, or none has, gets 1 in every class."""
        return bool(self.probabilities[value].min() < 1)


def prior_ratio(model: NaiveBayesModel, label: int) -> Ratio:
    if model.counts is None:
        return _recovered(float(model.prior[label]))
    classes = model.counts.classes
    return _counted(float(model.prior[label]), classes[label], classes.sum())


def prior_blocks(
    model: NaiveBayesModel, classes: Sequence[str], labels: Sequence[int]
) -> list[Block]:
    """For the classes whose `labels` are shown."""
    lines = []
    for label in labels:
        lines += equation(f"P({classes[label]})", *prior_ratio(model, label).sides)
    sentence = gettext("These are {shown:,} of the {total:,} classes.")
    return [
        gettext("The prior is each class's share of the training rows:"),
        Lines(lines),
        *cut_note(sentence, len(labels), len(classes)),
    ]


def level_table(model: NaiveBayesModel, column: int) -> RatioTable:
    if model.counts is None:
        return RatioTable(model.levels[column], None, 0)
    return RatioTable(model.levels[column], model.counts.levels[column], model.counts.smoothing)


def word_table(model: NaiveBayesModel, column: int) -> RatioTable:
    if model.counts is None:
        return RatioTable(model.words[column], None, 0)
    return RatioTable(model.words[column], model.counts.words[column], model.counts.smoothing)


def how_counted(model: NaiveBayesModel) -> str:
    """The sentence that says how to read the ratios."""
    if model.counts is None:
        return gettext(
            "This model file holds no counts, so fractions are in lowest terms. Train it again to"
            " see the counts."
        )
    if not model.counts.smoothing:
        return gettext("A value's probability is its count over the class's total.")
    return gettext(
        "A value's probability is its count over the class's total. Laplace's correction adds"
        " {smoothing:g} to each count, and so to the total once for each possible value."
    ).format(smoothing=model.counts.smoothing)


def _counted(value: float, top: float, bottom: float, written_out: str = "") -> Ratio:
    written = f"{significant(top)}/{significant(bottom)}"
    return Ratio(value, written, written_out, Fraction(top) / Fraction(bottom))


def _recovered(value: float) -> Ratio:
    exact = as_fraction(value, LARGEST_RECOVERED_DENOMINATOR)
    return Ratio(value, significant(value) if exact is None else str(exact), exact=exact)
