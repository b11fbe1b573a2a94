"""The factors of naive Bayes' product for one case: a level, a number or a word each."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from terazi.compute.arrays import MISSING, Floats
from terazi.data.table import Table
from terazi.learners.bayes.likelihoods import log_of
from terazi.learners.bayes.naive import NaiveBayesModel
from terazi.messages.equations import (
    decimal,
    decimal_from_log,
    equation,
    folded,
    operand,
    significant,
)
from terazi.messages.message import retold
from terazi.working.count_ratios import RatioTable, level_table, word_table

DENSITY = "f(x) = exp(−(x − μ)² / (2 × σ²)) / (√(2π) × σ)"


@dataclass(frozen=True, eq=False)
class Factor(ABC):
    """`logs` has the factor's logarithm for each class, which is minus infinity for a zero."""

    column: str
    value: str
    logs: Floats

    @abstractmethod
    def lines(self, label: int, class_name: str) -> list[str]: ...

    def in_product(self, label: int) -> str:
        return decimal_from_log(self.logs[label])

    def exact(self, label: int) -> Fraction | None:
        return None

    def figures(self) -> dict[str, Floats]:
        """Each by class, for JSON."""
        return {"likelihood": np.exp(self.logs)}


@dataclass(frozen=True, eq=False)
class Density(Factor):
    number: float
    means: Floats
    deviations: Floats

    def lines(self, label: int, class_name: str) -> list[str]:
        mean, deviation = self.means[label], significant(self.deviations[label])
        exponent = f"−({decimal(self.number)} − {operand(mean)})² / (2 × {deviation}²)"
        filled = f"= exp({exponent}) / (√(2π) × {deviation})"
        name = f"f({self.column} = {self.value} | {class_name})"
        return [
            *folded(f"{name}:  μ = {decimal(mean)}  σ = {deviation}"),
            *equation(filled, self.in_product(label), indent=6),
        ]

    def figures(self) -> dict[str, Floats]:
        return {"mean": self.means, "deviation": self.deviations} | super().figures()


@dataclass(frozen=True, eq=False)
class Counted(Factor):
    """A level, or a word that the text has so many `times`. `place` is its row of the `table`."""

    table: RatioTable
    place: int
    is_word: bool = False
    times: int = 1

    def lines(self, label: int, class_name: str) -> list[str]:
        event = f"{self.column}: {self.value}" if self.is_word else f"{self.column} = {self.value}"
        return equation(f"P({event} | {class_name})", *self.table.ratio(self.place, label).sides)

    def in_product(self, label: int) -> str:
        short = self.table.ratio(self.place, label).short
        return short if self.times == 1 else f"({short})^{self.times}"

    def exact(self, label: int) -> Fraction | None:
        once = self.table.ratio(self.place, label).exact
        return None if once is None else once**self.times

    def figures(self) -> dict[str, Floats]:
        if self.table.counts is None:
            return super().figures()
        counts = {"count": self.table.counts[self.place], "total": self.table.totals}
        return counts | super().figures()


def factors_of(model: NaiveBayesModel, row: Table, evidence: list[Floats]) -> Iterator[Factor]:
    """Those that are evidence. `evidence` has the model's log likelihoods of each column."""
    schema = row.schema
    for index, column in enumerate(schema.numeric):
        number, deviations = float(row.numbers[index, 0]), model.deviations[index]
        if not np.isnan(number) and deviations.any():
            value, means = row.cell(index, 0), model.means[index]
            yield Density(column.name, value, evidence[index], number, means, deviations)
    for index, column in enumerate(schema.nominal):
        code, table = int(row.codes[index, 0]), level_table(model, index)
        if code != MISSING and table.is_evidence(code):
            yield Counted(column.name, retold(column.levels[code]), _logs(table, code), table, code)
    for index, column in enumerate(schema.texts):
        vocabulary, table = model.vocabularies[index], word_table(model, index)
        found = row.texts[index].over(vocabulary, row.all_rows)
        for place, times in zip(found.indices.tolist(), map(int, found.data), strict=True):
            logs = _logs(table, place) * times
            yield Counted(column.name, vocabulary[place], logs, table, place, True, times)


def _logs(table: RatioTable, place: int) -> Floats:
    probabilities = table.probabilities[place]
    return np.where(probabilities > 0, log_of(probabilities), -np.inf)
