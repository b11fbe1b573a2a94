"""Entropy and Gini, with a node's counts put in."""

from dataclasses import dataclass

from terazi.compute.arrays import Floats
from terazi.learners.relevance import entropy, gini
from terazi.messages.equations import NOISE, added, decimal, fraction
from terazi.messages.translation import gettext


def entropy_terms(counts: Floats, most: int) -> str:
    shares = [fraction(count, counts.sum()) for count in counts if count > NOISE]
    return "−" + added([f"{share} × log₂({share})" for share in shares], most, "−")


@dataclass(frozen=True)
class Impurity:
    """Entropy, or else Gini."""

    is_gini: bool

    @property
    def key(self) -> str:
        return "gini" if self.is_gini else "entropy"

    @property
    def name(self) -> str:
        return gettext("Gini") if self.is_gini else gettext("Entropy")

    def of(self, counts: Floats) -> Floats:
        return gini(counts) if self.is_gini else entropy(counts)

    def after(self, branches: Floats) -> Floats:
        """The weighted sum over [..., branch, class]."""
        sizes = branches.sum(axis=-1)
        weighted: Floats = (sizes * self.of(branches)).sum(axis=-1) / sizes.sum(axis=-1)
        return weighted

    def worked(self, counts: Floats, most: int) -> str:
        terms = entropy_terms(counts, most)
        if self.is_gini:
            squares = [f"({fraction(n, counts.sum())})²" for n in counts if n > NOISE]
            terms = f"1 − {added(squares, most, '−')}"
        return f"{self.name} = {terms} = {decimal(float(self.of(counts)))}"
