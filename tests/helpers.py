"""Small tables for tests."""

from pathlib import Path

import numpy as np
import polars as pl
from hypothesis import strategies as st

from terazi.data.reading.dataset import read_dataset
from terazi.learners.catalog import NAMES
from terazi.learners.contract import Context
from terazi.learners.specs import learner_for
from terazi.metrics.policy import DecisionPolicy
from terazi.options.reading import TableOptions

EXAMPLES = Path(__file__).parents[1] / "examples"
VARIANTS = [
    "c45:pruning=reduced_error,calibrate=sigmoid",
    "knn:k=3/7,distance=cosine,vote=inverse",
    "id3:discretize=frequency,bins=4,min_leaf=5",
    "nb:select=genetic,select_population=6,select_generations=2",
    "cbr:condense=true",
    "mlp:hidden=8x5,activation=tanh,loss=squared_error,optimizer=sgd",
    "nb:smoothing=0,calibrate=isotonic",
]
SPECS = [*(name.replace("forest", "forest:trees=9") for name in NAMES), *VARIANTS]


def table_of(data, **options):
    return read_dataset(data, TableOptions.from_keywords(options)).table


def context_for(table, **changes):
    return Context(
        DecisionPolicy.zero_one(table.n_classes, 1 if table.n_classes == 2 else None), **changes
    )


def fit(spec, table, rows=None):
    rows = table.all_rows if rows is None else np.asarray(rows, dtype=np.int32)
    return learner_for(spec).learn(table, rows, context_for(table))


def ask(spec, columns, **options):
    """Train on all rows but the last, and give the last one's probabilities by class."""
    table = table_of(columns, **options)
    model = fit(spec, table, table.all_rows[:-1])
    answer = model.probabilities(table, table.all_rows[-1:])[0]
    return dict(zip(table.schema.classes, answer, strict=True))


def mixed(rows=120, seed=0, classes=2, blanks=0.1):
    """Numbers, levels and blanks, with a class that depends on some of each."""
    random = np.random.default_rng(seed)
    size, noise = random.normal(size=(2, rows)).round(3)
    colour = random.choice(["red", "green", "blue"], rows)
    signal = size + (colour == "red") * 1.5 + random.normal(scale=0.4, size=rows)
    cuts = np.quantile(signal, np.linspace(0, 1, classes + 1)[1:-1])
    frame = pl.DataFrame(
        {
            "size": size,
            "colour": colour,
            "noise": noise,
            "count": random.integers(0, 6, rows),
            "shape": random.choice(["round", "flat"], rows),
        }
    )
    holed = [cells.set(pl.Series(random.random(rows) < blanks), None) for cells in frame]
    return pl.DataFrame(holed).with_columns(
        kind=np.array(list("abcdefghijkl"))[np.searchsorted(cuts, signal)]
    )


@st.composite
def damaged(draw, text):
    """`text` with a few stretches cut out or overwritten."""
    pieces = ["", " ", "\n", "\x00", "nan", "1e999", "-1", "9" * 30, *"{}()[]<>,;|'\"%?=\\#"]
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = (
            text[:start] + draw(st.sampled_from(pieces)) + text[start + draw(st.integers(0, 6)) :]
        )
    return text
