"""Every model that can be exported, on real tables and real engines.

Settings and samples are small, since an engine's time goes into parsing a large query.
"""

from functools import cache

import pytest

import terazi
from terazi.learners.catalog import NAMES
from tests.writers.real_tables import REAL_TABLES, real_frame, with_surprises

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

TRAINING_ROWS, SCORED_ROWS = 400, 120
KEEP_THEIR_ROWS = ("knn", "cbr")
SMALL = {
    "forest": "forest:trees=3",
    "boost": "boost:trees=3,bags=1",
    "genetic": "genetic:population=20,generations=10",
    "mlp": "mlp:hidden=4,epochs=30",
    "additive": "additive:pairs=1",
    "ensemble": "ensemble:members=c45+nb",
}
EXPORTABLE = [name for name in NAMES if name not in KEEP_THEIR_ROWS]


@cache
def shuffled(shared, table):
    return real_frame(shared, table).sample(fraction=1, shuffle=True, seed=0)


@cache
def trained(shared, table, name):
    return terazi.train(shuffled(shared, table).head(TRAINING_ROWS), model=SMALL.get(name, name))


@pytest.mark.parametrize("name", EXPORTABLE)
@pytest.mark.parametrize("table", REAL_TABLES)
def test_the_query_agrees_with_predict(database, shared, table, name):
    rows = with_surprises(shuffled(shared, table).tail(SCORED_ROWS))
    model = trained(shared, table, name)
    if (table, name) == ("titanic", "tan"):  # it links Ticket and Cabin, of hundreds of levels
        with pytest.raises(terazi.InputError, match="sum out any blanks"):
            model.to_sql(dialect=database.dialect)
    else:
        database.assert_agrees(model, rows)
