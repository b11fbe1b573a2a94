"""Naive Bayes: each column's log likelihood less its mean. Words count from their absence."""

import numpy as np

from terazi.compute.arrays import Floats, ratio, shares
from terazi.data.table import Table
from terazi.learners.bayes.likelihoods import log_densities, log_of
from terazi.learners.bayes.naive import NaiveBayesModel
from terazi.reasons.attribution import Attribution, through_softmax
from terazi.reasons.background import Background, sources_of


def attribution(model: NaiveBayesModel, background: Background) -> Attribution:
    return through_softmax(scores(model, background), model.prior > 0)


def scores(model: NaiveBayesModel, background: Background) -> Attribution:
    schema = background.schema
    columns = (*schema.features, *schema.texts)
    credit, means = background.credit(sources_of(columns)), _mean_evidence(model, background)

    def of(table: Table) -> Floats:
        parts = np.zeros((table.n_rows, *means.shape))
        for column, evidence in enumerate(model.evidence(table, table.all_rows)):
            parts[:, column] = evidence - means[column]
        return credit(parts)

    return Attribution(log_of(model.prior) + means.sum(axis=0), of)


def _mean_evidence(model: NaiveBayesModel, background: Background) -> Floats:
    """[column, class], over the training rows. A blank is no evidence."""
    schema, training = background.schema, background.shares
    known = {column.name: 1 - each[0] for column, each in training.items()}
    means = np.zeros((len(schema.features) + len(schema.texts), len(model.prior)))
    for index, column in enumerate(schema.numeric):
        counts = background.trained.rows * known[column.name] * model.prior
        logs = _mean_log_densities(model.means[index], model.deviations[index], counts)
        means[index] = known[column.name] * logs
    levels = zip(schema.nominal, model.levels, strict=True)
    for index, (column, likelihoods) in enumerate(levels, len(schema.numeric)):
        if column in training:
            level_shares = training[column][1:]
        else:  # it was cut into bands, whose shares only the model knows
            is_seen = (likelihoods < 1).any(axis=1)
            level_shares = known[column.name] * shares(is_seen * (likelihoods @ model.prior))
        means[index] = level_shares @ log_of(likelihoods)
    return means


def _mean_log_densities(means: Floats, deviations: Floats, counts: Floats) -> Floats:
    """A log density is quadratic, so its mean is that at two points, one deviation each way."""
    class_shares = shares(counts)
    centre = class_shares @ means
    within = deviations**2 * ratio(np.maximum(counts - 1, 0), counts, 0)
    spread = np.sqrt(class_shares @ (within + (means - centre) ** 2))
    points = np.array([centre - spread, centre + spread])
    return np.asarray(log_densities(points, means, deviations).mean(axis=0))
