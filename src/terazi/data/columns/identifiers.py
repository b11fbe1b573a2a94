"""Recognising a column that only names its rows."""

import re

import numpy as np

from terazi.data.cells import SAMPLE
from terazi.data.columns.reader import ColumnReader
from terazi.data.schema import Kind
from terazi.messages.names import fold

LEAST_ROWS = 10
_IDENTIFIER_NAME = re.compile(
    r"(^|[\W_])(id|uuid|key|index|row|record|no|nr|number|code|ssn|phone"
    r"|kodu?|sira(si)?|numara(si)?|nosu|kimli[kğg]i?|tc|tckn|vkn|sicil|telefonu?)[.:]?$"
    r"|^(id[\W_]|unnamed)|(nummer|kimlikno|tcno|#)$"
    r"|^(customer|client|user|student|patient|order|m[uü][sş]teri|[oö][gğ]renci|hasta)(id|no)$"
)


def is_identifier(reader: ColumnReader, kind: Kind) -> bool:
    """Words that nearly all differ; or whole numbers that count the rows or are named as an id."""
    named = bool(_IDENTIFIER_NAME.search(fold(re.sub("([a-z])([A-Z])", r"\1 \2", reader.name))))
    if kind == "nominal":
        known = reader.n_known
        share = 0.5 if named and known > 50 else 0.95
        return known >= LEAST_ROWS and reader.n_values >= share * known
    if kind != "numeric" or reader.is_clock or reader.cells.n_rows < LEAST_ROWS:
        return False
    if not named and (reader.parsed()[0] or 0) % 1:  # the usual case, cheaply
        return False
    first = reader.parsed().slice(0, SAMPLE).to_numpy()
    if named:
        first = first[~np.isnan(first)]
    if len(first) < LEAST_ROWS or not np.isfinite(first).all() or (first % 1).any():
        return False
    if len(np.unique(first)) < 0.9 * len(first):
        return False
    values = reader.numbers()
    counts_rows = len(values) >= 2 * LEAST_ROWS and np.ptp(values) < 1.05 * len(values)
    return bool(named or (counts_rows and len(np.unique(values)) == len(values)))
