"""A weighted sum: each column's term less its mean. Words count from their absence."""

import numpy as np

from terazi.compute.arrays import Floats, offsets
from terazi.data.table import Table
from terazi.learners.neural.linear import LinearModel
from terazi.reasons.attribution import Attribution, through_softmax
from terazi.reasons.background import Background, sources_of

BACKGROUND_ROWS = 2000


def attribution(model: LinearModel, background: Background) -> Attribution:
    return through_softmax(scores(model, background), model.present)


def scores(model: LinearModel, background: Background) -> Attribution:
    schema, encoding = background.schema, model.encoding
    flag_starts = encoding.flag_starts(schema)
    sizes = [len(schema.numeric), int(flag_starts[-1]), *map(len, model.vocabularies)]
    of_numbers, of_flags, *of_words = np.split(
        model.sharpness * model.weights, offsets(sizes)[1:-1]
    )
    flag_means = model.flag_means
    if flag_means is None:
        rows = background.rows(BACKGROUND_ROWS)
        flag_means = encoding.flag_means(rows, rows.all_rows)
    means = np.add.reduceat(flag_means[:, None] * of_flags, flag_starts[:-1])
    flagged = [*schema.nominal, *(schema.numeric[index] for index in encoding.with_blanks)]
    credit = background.credit(sources_of([*schema.numeric, *flagged, *schema.texts]))

    def of(table: Table) -> Floats:
        rows, texts = table.all_rows, zip(table.texts, model.vocabularies, of_words, strict=True)
        parts = [
            encoding.numbers(table, rows)[:, :, None] * of_numbers,  # already centred
            of_flags[encoding.flags(table, rows)] - means,
            *((bag.over(words, rows).log1p() @ weights)[:, None] for bag, words, weights in texts),
        ]
        return credit(np.concatenate(parts, axis=1))

    return Attribution(model.sharpness * model.biases + means.sum(axis=0), of)
