"""What each column counts for in a trained model, for scikit-learn's feature selectors."""

from collections.abc import Sequence

import numpy as np

from terazi.compute.arrays import Floats
from terazi.messages.translation import gettext
from terazi.models.trained import TrainedModel
from terazi.reasons.background import Background
from terazi.reasons.contributions import Explainer

MADE_UP_ROWS = 100


def importance_shares(model: TrainedModel, columns: Sequence[str]) -> Floats:
    """Each column's share of the mean size of the contributions; all 0 if nothing moves the model.

    The rows are made up from the model's profile, so that no estimator need keep training rows.
    """
    schema = model.schema
    if schema.texts or sum(column.kind == "date" for column in schema.features) > 1:
        # Made-up rows have no words, and two dates drawn apart would have an absurd gap.
        raise AttributeError(
            gettext(
                "A model of text, or of several dates, has no feature_importances_."
                " Use scikit-learn's permutation_importance."
            )
        )
    sizes = np.zeros(len(schema.used))
    if schema.used:
        for _, parts in Explainer.of(model).blocks(Background.of(model).rows(MADE_UP_ROWS)):
            sizes += np.abs(parts).sum(axis=(0, 2))
    by_name = {column.name: size for column, size in zip(schema.used, sizes, strict=True)}
    return np.array([by_name.get(name, 0.0) for name in columns]) / (float(sizes.sum()) or 1)
