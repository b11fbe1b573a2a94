"""Numbers cut into bands."""

from terazi.learners.preparation.discretisation import Bands
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._lookups import band_code
from terazi.writers.as_sql._syntax import Value


def new_values(step: Bands, columns: Columns) -> dict[str, Value]:
    return {
        name: band_code(columns.by_name[name], cuts) for name, cuts in step.cuts_by_column.items()
    }
