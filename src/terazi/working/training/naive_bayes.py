"""Naive Bayes' tables from their counts, and each number's mean and deviation from its sums."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from terazi.compute.arrays import Floats
from terazi.learners.bayes.likelihoods import variance_parts
from terazi.learners.bayes.naive import NaiveBayesTrace
from terazi.messages.abridging import Extent, cut_note
from terazi.messages.document import Block, Lines
from terazi.messages.equations import decimal, equation, significant
from terazi.messages.message import retold
from terazi.messages.translation import gettext
from terazi.working.count_ratios import (
    RatioTable,
    how_counted,
    level_table,
    prior_blocks,
    word_table,
)
from terazi.writers.explanation import Explanation

CLASSES_SHOWN = 4
COLUMNS_SHOWN = 6
"""Of each kind."""
VALUES_SHOWN = 6
MEAN_AND_DEVIATION = "  μ = Σx / n    σ = √(Σ(x − μ)² / (n − 1))"


def working(trace: NaiveBayesTrace, extent: Extent) -> Explanation:
    commonest = np.argsort(-trace.model.prior, kind="stable").tolist()
    tables = _Tables(trace, extent, sorted(extent.first(commonest, CLASSES_SHOWN)))
    return tables.priors() + tables.numbers() + tables.levels_and_words()


@dataclass(frozen=True, eq=False)
class _Tables:
    """`labels` are the classes that are shown."""

    trace: NaiveBayesTrace
    extent: Extent
    labels: list[int]

    def _by_class(self, values: Floats) -> dict[str, float]:
        return {self.trace.schema.classes[label]: float(values[label]) for label in self.labels}

    def _columns_cut(self, shown: int, total: int) -> list[Block]:
        return cut_note(gettext("These are {shown:,} of the {total:,} columns."), shown, total)

    def priors(self) -> Explanation:
        model = self.trace.model
        assert model.counts is not None
        blocks = prior_blocks(model, self.trace.schema.classes, self.labels)
        facts = {
            "smoothing": model.counts.smoothing,
            "counts": self._by_class(model.counts.classes),
            "prior": self._by_class(model.prior),
        }
        return Explanation(blocks, facts)

    def numbers(self) -> Explanation:
        model, columns = self.trace.model, self.trace.schema.numeric
        if not columns:
            return Explanation([], {"numbers": {}})
        sentence = gettext("A numeric column gets each class's mean and standard deviation:")
        blocks: list[Block] = [sentence, Lines([MEAN_AND_DEVIATION])]
        facts = {}
        for index, column in enumerate(self.extent.first(columns, COLUMNS_SHOWN)):
            blocks += self._normal_curves(index, column.name)
            facts[column.name] = {
                "count": self._by_class(self.trace.sums[0, index]),
                "mean": self._by_class(model.means[index]),
                "deviation": self._by_class(model.deviations[index]),
            }
        return Explanation(blocks + self._columns_cut(len(facts), len(columns)), {"numbers": facts})

    def _normal_curves(self, index: int, column: str) -> list[Block]:
        model, sums = self.trace.model, self.trace.sums[:, index]
        squares, degrees = variance_parts(sums)
        lines, notes = [], []
        for label in self.labels:
            name, count = self.trace.schema.classes[label], sums[0, label]
            mean, deviation = model.means[index, label], model.deviations[index, label]
            of_mean, of_deviation = f"μ({column} | {name})", f"σ({column} | {name})"
            if not count:
                lines += equation(of_mean, decimal(mean))
                lines += equation(of_deviation, significant(deviation))
                note = gettext(
                    "The class {name} has no values here, and gets the column's figures."
                )
                notes.append(note.format(name=name))
                continue
            own = math.sqrt(squares[label] / degrees[label])
            root = f"√({decimal(squares[label])} / {decimal(degrees[label])})"
            lines += equation(of_mean, f"{decimal(mean * count)} / {decimal(count)}", decimal(mean))
            lines += equation(of_deviation, root, significant(own))
            if not math.isclose(own, deviation):
                note = gettext(
                    "The deviation of {name} is raised to {deviation}, since a class's variance is"
                    " at least a thousandth of the column's."
                )
                notes.append(note.format(name=name, deviation=significant(deviation)))
        return [Lines(lines), *notes]

    def levels_and_words(self) -> Explanation:
        model, schema = self.trace.model, self.trace.schema
        blocks: list[Block] = [how_counted(model)] if schema.nominal or schema.texts else []
        facts: dict[str, Any] = {}
        nominal = self.extent.first(schema.nominal, COLUMNS_SHOWN)
        for index, column in enumerate(nominal):
            table = level_table(model, index)
            places = [each for each in range(len(column.levels)) if table.is_evidence(each)]
            part = self._table(table, places, retold([*column.levels]), f"{column.name} = ")
            blocks, facts[column.name] = blocks + part.blocks, part.facts
        blocks += self._columns_cut(len(nominal), len(schema.nominal))
        texts = self.extent.first(schema.texts, COLUMNS_SHOWN)
        for index, column in enumerate(texts):
            table = word_table(model, index)
            assert table.counts is not None
            places = np.argsort(-table.counts.sum(axis=1), kind="stable").tolist()
            part = self._table(table, places, model.vocabularies[index], f"{column.name}: ")
            sentence = gettext("In {column} the values are words, the commonest first:")
            blocks += [sentence.format(column=column.name), *part.blocks]
            facts[column.name] = part.facts
        blocks += self._columns_cut(len(texts), len(schema.texts))
        return Explanation(blocks, {"columns": facts})

    def _table(
        self, table: RatioTable, places: list[int], values: Sequence[str], prefix: str
    ) -> Explanation:
        assert table.counts is not None
        shown, lines = self.extent.first(places, VALUES_SHOWN), []
        for label in self.labels:
            for place in shown:
                name = f"P({prefix}{values[place]} | {self.trace.schema.classes[label]})"
                lines += equation(name, *table.ratio(place, label).sides)
        facts = {
            values[place]: {
                "count": self._by_class(table.counts[place]),
                "likelihood": self._by_class(table.probabilities[place]),
            }
            for place in shown
        }
        cut = cut_note(gettext("These are {shown:,} of {total:,} values."), len(shown), len(places))
        return Explanation([Lines(lines), *cut] if lines else [], facts)
