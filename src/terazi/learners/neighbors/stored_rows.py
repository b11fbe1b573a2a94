"""Checking the training rows that a model keeps."""

import numpy as np

from terazi.compute.arrays import MISSING, Floats, Ints
from terazi.data.schema import Schema
from terazi.learners.validation import length, require, shaped


def check_rows(schema: Schema, numbers: Floats, codes: Ints, weights: Floats) -> None:
    size = length(weights)
    require(size, "no training row is kept")
    shaped(weights, size, low=1e-300)
    shaped(np.nan_to_num(numbers), len(schema.numeric), size, low=-1e100, high=1e100)
    shaped(codes, len(schema.nominal), size, low=MISSING)
    require((codes.max(axis=1) < schema.level_counts).all(), "a row has no such level")
