"""Naive Bayes: for each class, a sum of log likelihoods."""

import math
from collections.abc import Iterator

from terazi.learners.bayes.likelihoods import FARTHEST_Z, log_of
from terazi.learners.bayes.naive import NaiveBayesModel
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._lookups import by_code
from terazi.writers.as_sql._maths import softmax, squared
from terazi.writers.as_sql._syntax import Value, divided, if_else, is_null, minus, plus, times


def probabilities(model: NaiveBayesModel, columns: Columns) -> list[Value]:
    scores = [
        plus(math.log(prior), *_evidence(model, columns, label)) if prior > 0 else None
        for label, prior in enumerate(model.prior)
    ]
    return softmax(columns.query, scores)


def _evidence(model: NaiveBayesModel, columns: Columns, label: int) -> Iterator[Value]:
    normals = zip(columns.numbers, model.means[:, label], model.deviations[:, label], strict=True)
    for value, mean, deviation in normals:
        if deviation > 0:
            square = squared(columns.query, divided(minus(value, mean), deviation), FARTHEST_Z)
            log_density = minus(times(-0.5, square), math.log(deviation * math.sqrt(math.tau)))
            yield if_else(is_null(value), 0, log_density)
    for code, conditionals in zip(columns.codes, model.levels, strict=True):
        yield by_code(code, log_of(conditionals[:, label]), 0)
