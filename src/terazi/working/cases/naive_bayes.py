"""Naive Bayes for one case: the priors, the factors, their products and the posteriors."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats
from terazi.compute.caching import cached_property
from terazi.data.table import Table
from terazi.learners.bayes.naive import NaiveBayesModel
from terazi.messages.abridging import Extent, cut_note, ended
from terazi.messages.document import Block, Lines
from terazi.messages.equations import added, decimal_from_log, equation, significant
from terazi.messages.translation import gettext
from terazi.messages.wording import listing, sentences
from terazi.working.cases._bayes_factors import DENSITY, Counted, Density, Factor, factors_of
from terazi.working.cases._decision import shown_classes
from terazi.working.count_ratios import how_counted, prior_blocks, prior_ratio
from terazi.writers.explanation import Explanation
from terazi.writers.view import View

FACTORS_SHOWN = 48
"""Over all the classes that are shown."""
LARGEST_SHORT_DENOMINATOR = 10**6
MOST_EXACT_FACTORS = 30


def working(model: NaiveBayesModel, view: View, row: Table, extent: Extent) -> Explanation:
    evidence = [each[0] for each in model.evidence(row, row.all_rows)]
    posterior = model.probabilities(row, row.all_rows)[0]
    factors, labels = list(factors_of(model, row, evidence)), shown_classes(view, posterior, extent)
    shown = extent.first(factors, FACTORS_SHOWN // len(labels))
    case = _Case(model, view.schema.classes, labels, factors, shown)
    blocks = [
        *prior_blocks(model, view.schema.classes, labels),
        *case.each_factor(),
        *_left_out(row, factors),
        *case.products(),
        *case.posteriors(posterior),
    ]
    with np.errstate(over="ignore"):
        results = {
            "likelihood": np.exp(case.log_likelihoods),
            "prior": model.prior,
            "product": np.exp(case.log_products),
            "posterior": posterior,
        }
    facts: dict[str, object] = {name: view.by_class(values) for name, values in results.items()}
    facts["factors"] = [
        {"column": each.column, "value": each.value}
        | {name: view.by_class(values) for name, values in each.figures().items()}
        for each in shown
    ]
    return Explanation(blocks, {"steps": facts})


def _left_out(row: Table, factors: list[Factor]) -> list[Block]:
    used = {each.column for each in factors}
    names = [each.name for each in (*row.schema.features, *row.schema.texts)]
    unused = [name for name in names if name not in used]
    message = gettext("A blank, a new value or a constant column is left out: {columns}.")
    return [message.format(columns=listing(unused, 8))] if unused else []


@dataclass(frozen=True, eq=False)
class _Case:
    """`labels` are the classes that are shown, and `shown` the first of the `factors`."""

    model: NaiveBayesModel
    classes: Sequence[str]
    labels: list[int]
    factors: list[Factor]
    shown: Sequence[Factor]

    @cached_property
    def log_likelihoods(self) -> Floats:
        return self._log_product(self.factors)

    @cached_property
    def log_products(self) -> Floats:
        with np.errstate(divide="ignore"):
            return self.log_likelihoods + np.log(self.model.prior)

    def _log_product(self, factors: list[Factor]) -> Floats:
        return sum((each.logs for each in factors), np.zeros(len(self.classes)))

    def each_factor(self) -> list[Block]:
        densities = [each for each in self.shown if isinstance(each, Density)]
        counted = [each for each in self.shown if isinstance(each, Counted)]
        blocks: list[Block] = []
        if densities:
            sentence = gettext(
                "A number gives its normal density, from the class's mean and standard deviation:"
            )
            blocks += [sentence, Lines([f"  {DENSITY}"]), *self._by_class(densities)]
        if counted:
            words = gettext("A known word counts each time that it occurs, among all the words.")
            has_words = any(each.is_word for each in counted)
            blocks.append(sentences(how_counted(self.model), words if has_words else ""))
            blocks += self._by_class(counted)
        sentence = gettext(
            "These are the first {shown:,} of {total:,} factors. The others enter the product as"
            " one number."
        )
        return blocks + cut_note(sentence, len(self.shown), len(self.factors))

    def _by_class(self, factors: Sequence[Factor]) -> list[Lines]:
        return [
            Lines([line for each in factors for line in each.lines(label, self.classes[label])])
            for label in self.labels
        ]

    def products(self) -> list[Block]:
        others = self.factors[len(self.shown) :]
        log_of_others, likelihoods, products = self._log_product(others), [], []
        for label in self.labels:
            name, prior = self.classes[label], prior_ratio(self.model, label)
            numbers = [each.in_product(label) for each in self.shown]
            numbers += [decimal_from_log(log_of_others[label])] if others else []
            likelihood = decimal_from_log(self.log_likelihoods[label])
            likelihoods += equation(f"P(X | {name})", " × ".join(numbers), likelihood)
            products += equation(
                f"P(X | {name}) × P({name})",
                f"{likelihood} × {prior.short}",
                self._exact_product(label),
                decimal_from_log(self.log_products[label]),
            )
        sentence = gettext("For the case X, multiply each class's factors, and then by its prior:")
        return [sentence, Lines(likelihoods), Lines(products)]

    def _exact_product(self, label: int) -> str:
        """Empty unless it is a short fraction."""
        product = prior_ratio(self.model, label).exact
        if product is None or len(self.factors) > MOST_EXACT_FACTORS:
            return ""
        for factor in self.factors:
            if (exact := factor.exact(label)) is None:
                return ""
            product *= exact
        return str(product) if product.denominator <= LARGEST_SHORT_DENOMINATOR else ""

    def posteriors(self, posterior: Floats) -> list[Block]:
        logs, names = self.log_products, [f"P({name} | X)" for name in self.classes]
        if posterior[logs == -math.inf].sum() > 1e-9:
            sentence = gettext(
                "Every product is 0 or next to it. So a zero count is taken as a tiny number, and"
                " the class that met the fewest wins:"
            )
            sides = [(names[label], significant(posterior[label])) for label in self.labels]
            return [sentence, Lines([line for each in sides for line in equation(*each)])]
        total = decimal_from_log(float(np.logaddexp.reduce(logs)))
        addends = [decimal_from_log(logs[label]) for label in self.labels]
        lines = equation("P(X)", added(ended(addends, len(logs))), total)
        for label, product in zip(self.labels, addends, strict=True):
            lines += equation(names[label], f"{product} / {total}", significant(posterior[label]))
        return [gettext("Divide each product by their sum, to get the posterior:"), Lines(lines)]
