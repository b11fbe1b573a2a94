"""Every score of a confusion matrix, step by step."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from terazi.compute.arrays import Floats
from terazi.messages.abridging import Extent, cut_note
from terazi.messages.document import Block, Lines
from terazi.messages.equations import added, decimal, equation, folded
from terazi.messages.translation import gettext
from terazi.messages.wording import quote
from terazi.metrics import confusion
from terazi.metrics.catalog import METRICS
from terazi.metrics.confusion import Margins
from terazi.metrics.metric import Metric, OfConfusion, WithSettings
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy
from terazi.working.scores.formulas import Counts, formula_of, one_sided, over
from terazi.writers.explanation import Explanation

MOST_CLASSES = 5
MOST_TERMS = 12


@dataclass(frozen=True, eq=False)
class MatrixWorking:
    """`ranking` is the metric that was asked for. It is worked too, if it has settings."""

    outcomes: Outcomes
    classes: tuple[str, ...]
    policy: DecisionPolicy
    ranking: Metric
    extent: Extent

    def explanation(self) -> Explanation:
        blocks = self._of_two_classes() if len(self.classes) == 2 else self._class_by_class()
        names = ("accuracy", "error_rate", "balanced_accuracy", "g_mean", "kappa", "mcc")
        metrics = [*(METRICS[name] for name in names), *self._per_class]
        facts = {
            "classes": [self._class_entry(label) for label in self._labels],
            "metrics": {metric.name: self._value(metric) for metric in metrics},
        }
        return Explanation(blocks, facts)

    @cached_property
    def _margins(self) -> Margins:
        return Margins.of(self.outcomes.confusion)

    @cached_property
    def _per_class(self) -> list[OfConfusion]:
        usual = (METRICS[name] for name in ("precision", "recall", "specificity", "f1"))
        asked = [self.ranking] if isinstance(self.ranking, WithSettings) else []
        return [each for each in (*usual, *asked) if isinstance(each, OfConfusion)]

    @cached_property
    def _labels(self) -> Sequence[int]:
        """The classes that are worked, the positive one first."""
        labels = sorted(range(len(self.classes)), key=lambda each: each != self.policy.positive)
        return labels[:1] if len(labels) == 2 else self.extent.first(labels, MOST_CLASSES)

    def _value(self, metric: Metric) -> float:
        return metric.value(self.outcomes, self.policy)

    def _class_entry(self, label: int) -> dict[str, Any]:
        scores = {each.name: each.formula(self._margins)[label] for each in self._per_class}
        counts = Counts.of(self._margins, label)._asdict()
        return {"class": self.classes[label], **counts, "metrics": scores}

    def _worked(self, metric: Metric, label: int, value: float) -> list[str]:
        formula = formula_of(metric)
        assert formula is not None, "only scores of the four counts are worked for a class"
        return formula.worked(metric.title, Counts.of(self._margins, label), value)

    def _of_class(self, label: int) -> list[str]:
        return [
            line
            for metric in self._per_class
            for line in self._worked(metric, label, float(metric.formula(self._margins)[label]))
        ]

    def _of_two_classes(self) -> list[Block]:
        (label,) = self._labels
        counts = Counts.of(self._margins, label)
        meanings = gettext(
            "The positive class is {label}. Of its rows, TP = {tp} are found and FN = {fn} are"
            " missed. Of the other rows, FP = {fp} are called positive and TN = {tn} are not."
        ).format(
            label=quote(self.classes[label]),
            **{name: decimal(count) for name, count in counts._asdict().items()},
        )

        def overall(name: str) -> list[str]:
            return self._worked(METRICS[name], label, self._value(METRICS[name]))

        lines = [*overall("accuracy"), *overall("error_rate"), *self._of_class(label)]
        return [meanings, Lines([*lines, *self._of_recalls(), *self._kappa(), *overall("mcc")])]

    def _class_by_class(self) -> list[Block]:
        blocks: list[Block] = [
            gettext(
                "Each class in turn is positive. Of its rows, TP are found and FN are missed. Of"
                " the other rows, FP are called positive and TN are not."
            )
        ]
        for label in self._labels:
            counts = Counts.of(self._margins, label).symbols
            cells = "   ".join(f"{name} = {decimal(count)}" for name, count in counts.items())
            heading = folded(f"{self.classes[label]}:   {cells}", indent=0)
            blocks.append(Lines([*heading, *self._of_class(label)]))
        cut = gettext("These are the first {shown:,} of {total:,} classes.")
        blocks += cut_note(cut, len(self._labels), len(self.classes))
        overall = [*self._accuracy(), *self._means(), *self._of_recalls(), *self._kappa()]
        introduction = gettext(
            "Now over all classes. N counts all rows, a those of a class, and p those predicted to"
            " be of it."
        )
        return [*blocks, introduction, Lines([*overall, *self._mcc()])]

    def _sum(self, terms: Sequence[str], sign: str = "+") -> str:
        return added(terms, self.extent.count(len(terms), MOST_TERMS), sign)

    def _mean(self, per_class: Floats) -> str:
        defined = [decimal(each) for each in per_class if not math.isnan(each)]
        return f"({self._sum(defined)}) / {len(defined)}"

    def _accuracy(self) -> list[str]:
        accuracy, error = METRICS["accuracy"], METRICS["error_rate"]
        value, total = self._value(accuracy), float(self._margins.total)
        hits = f"({self._sum([decimal(each) for each in self._margins.hits])}) / {decimal(total)}"
        return [
            *equation(accuracy.title, "Σ TP / N", hits, over(value, total), decimal(value)),
            *equation(error.title, f"1 − {decimal(value)}", decimal(self._value(error))),
        ]

    def _means(self) -> list[str]:
        """With a positive class, the scores that are reported are that class's own."""
        if self.policy.positive is not None:
            return []
        lines = []
        for metric in self._per_class:
            per_class = metric.formula(self._margins)
            name = gettext("mean {metric}").format(metric=metric.title)
            lines += equation(name, self._mean(per_class), decimal(self._value(metric)))
            lines += _left_out(per_class)
        return lines

    def _of_recalls(self) -> list[str]:
        recalls = confusion.recall(self._margins)
        if len(recalls) == 2:
            recalls = recalls[[self._labels[0], 1 - self._labels[0]]]
        defined = [decimal(each) for each in recalls if not math.isnan(each)]
        product = self._sum(defined, "×")
        if len(defined) == len(recalls) == 2:
            mean, root = gettext("(recall + specificity) / 2"), gettext("√(recall × specificity)")
            rooted = f"√({product})"
        else:
            mean, root = gettext("the mean recall"), gettext("the geometric mean of the recalls")
            rooted = f"({product})^(1/{len(defined)})"
        balanced, geometric = METRICS["balanced_accuracy"], METRICS["g_mean"]
        return [
            *equation(balanced.title, mean, self._mean(recalls), decimal(self._value(balanced))),
            *equation(geometric.title, root, rooted, decimal(self._value(geometric))),
            *_left_out(recalls),
        ]

    def _kappa(self) -> list[str]:
        margins, kappa = self._margins, METRICS["kappa"]
        order = np.argsort(np.arange(len(self.classes)) != self._labels[0], kind="stable")
        products = [
            f"{decimal(margins.actual[each])} × {decimal(margins.decided[each])}" for each in order
        ]
        chance = decimal(METRICS["accuracy"].no_information(self.outcomes, self.policy))
        symbols = "Σ a × p / N²"
        if len(self.classes) == 2:
            symbols = "((TP + FN) × (TP + FP) + (TN + FP) × (TN + FN)) / (TP + FN + FP + TN)²"
        filled = f"({self._sum(products)}) / {decimal(float(margins.total))}²"
        formula = gettext("(accuracy − chance) / (1 − chance)")
        accuracy = decimal(self._value(METRICS["accuracy"]))
        return [
            *equation(gettext("chance"), symbols, filled, chance),
            *self._ending(kappa, formula, f"({accuracy} − {chance}) / (1 − {chance})"),
        ]

    def _mcc(self) -> list[str]:
        hits, actual, decided = self._margins
        total, right, both, of_actual, of_decided = (
            decimal(float(each))
            for each in (
                actual.sum(),
                hits.sum(),
                actual @ decided,
                actual @ actual,
                decided @ decided,
            )
        )
        return self._ending(
            METRICS["mcc"],
            "(N × Σ TP − Σ a × p) / √((N² − Σ a²) × (N² − Σ p²))",
            f"({total} × {right} − {both})"
            f" / √(({total}² − {of_actual}) × ({total}² − {of_decided}))",
        )

    def _ending(self, metric: Metric, *sides: str) -> list[str]:
        if math.isnan(value := self._value(metric)):
            return [*equation(metric.title, *sides), *folded(one_sided(), indent=4)]
        return equation(metric.title, *sides, decimal(value))


def _left_out(per_class: Floats) -> list[str]:
    if not np.isnan(per_class).any():
        return []
    return folded(gettext("A class whose score is undefined is left out of the mean."), indent=4)
