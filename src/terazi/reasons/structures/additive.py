"""An additive model: each term less its mean. A pair's two columns share its term."""

import numpy as np

from terazi.compute.arrays import Floats, shares
from terazi.data.table import Table
from terazi.learners.additive.model import AdditiveModel, Term
from terazi.reasons.attribution import Attribution, through_softmax
from terazi.reasons.background import Background, sources_of


def attribution(model: AdditiveModel, background: Background) -> Attribution:
    return through_softmax(scores(model, background), model.present)


def scores(model: AdditiveModel, background: Background) -> Attribution:
    features = background.schema.features
    credit = background.credit(sources_of(features))
    by_term = [list(map(model.by_class, _shapley_values(term))) for term in model.terms]

    def of(table: Table) -> Floats:
        parts = np.zeros((table.n_rows, len(features), len(model.present)))
        for term, by_axis in zip(model.terms, by_term, strict=True):
            cells = term.cells(table, table.all_rows)
            for axis, values in zip(term.axes, by_axis, strict=True):
                parts[:, axis.feature] += values[cells]
        return credit(parts)

    means = model.intercept + sum(term.mean for term in model.terms)
    return Attribution(model.by_class(means[None])[0], of)


def _shapley_values(term: Term) -> list[Floats]:
    """For each axis, [cell, output]. An absent column is averaged over all the training rows."""
    if len(term.axes) == 1:
        return [term.effects - term.mean]
    effects, weights = (
        term.effects.reshape(*term.shape, -1),
        shares(term.counts).reshape(term.shape),
    )
    first_alone = np.einsum("abo,b->ao", effects, weights.sum(axis=0))[:, None]
    second_alone = np.einsum("abo,a->bo", effects, weights.sum(axis=1))[None]
    first = ((first_alone - term.mean + effects - second_alone) / 2).reshape(term.effects.shape)
    return [first, term.effects - term.mean - first]
