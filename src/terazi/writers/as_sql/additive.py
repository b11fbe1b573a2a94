"""An additive model: each column's bin, and then a table looked up for each term."""

from terazi.compute.arrays import Floats
from terazi.learners.additive.model import AdditiveModel, Axis, NumericAxis
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._lookups import band_code, by_code, place_among
from terazi.writers.as_sql._maths import softmax
from terazi.writers.as_sql._syntax import Operand, Value, plus


def probabilities(model: AdditiveModel, columns: Columns) -> list[Value]:
    codes = [[_code(axis, columns) for axis in term.axes] for term in model.terms]
    scores: list[Operand] = [0] * (len(model.present) - len(model.intercept))
    for output, intercept in enumerate(model.intercept):
        effects = [
            _looked_up(term.effects[:, output].reshape(term.shape), own)
            for term, own in zip(model.terms, codes, strict=True)
        ]
        scores.append(plus(intercept, *effects))
    pairs = zip(scores, model.present, strict=True)
    return softmax(columns.query, [score if present else None for score, present in pairs])


def _code(axis: Axis, columns: Columns) -> Value:
    """One less than the bin, which makes it MISSING for a blank."""
    value = columns.feature(axis.feature)
    if isinstance(axis, NumericAxis):
        return columns.query.named(band_code(value, axis.cuts))
    if len(axis.levels) == len(columns.schema.features[axis.feature].levels):
        return value
    return columns.query.named(place_among(value, axis.levels))


def _looked_up(effects: Floats, codes: list[Value]) -> Operand:
    if not codes:
        return float(effects)
    blank, *others = (_looked_up(part, codes[1:]) for part in effects)
    return by_code(codes[0], others, blank)
