import numpy as np
import polars as pl
import pytest

import terazi
from tests.helpers import EXAMPLES, mixed


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """Tables in capitals, so that their words stand apart from terazi's, and models of them."""
    folder = tmp_path_factory.mktemp("languages")
    frame = mixed(60).with_columns(count=pl.col("count") * 1000.5)
    days = np.datetime64("2024-01-01") + np.arange(60) * 37 % 300
    extras = {
        "day": days.astype(str),
        # A text's words are shown in small letters, so these are Greek.
        "note": [f"ΛΕΞΗ {'ΑΒΓΔΕΖΗ'[n % 7] * 3} ΑΠΟ {n}" for n in range(60)],
        "rate": [f"{n % 9}.5%" for n in range(60)],
        "far": [9999.5, *(np.arange(59) % 11 / 4)],
        "id": np.arange(60),
        "same": ["X"] * 60,
    }
    tables = {
        "T": frame,
        "MESSY": pl.DataFrame(extras).hstack(frame),
        "NEW": frame.with_columns(pl.col("size") + 2, pl.col("colour").replace("red", "pink")),
        "THREE": mixed(60, classes=3),
    }
    for name, table in tables.items():
        (folder / f"{name}.csv").write_text(table.write_csv().upper())
    network = (EXAMPLES / "abcd.bif").read_text()
    (folder / "NET.bif").write_text(network.replace("true", "T").replace("false", "F"))
    compared = terazi.compare(folder / "T.csv", models=["c45", "logistic"], resampling="cv:2")
    compared.pick("c45").save(folder / "TREE.model")
    compared.pick("logistic").save(folder / "LINE.model")
    terazi.train(folder / "T.csv", model="additive:pairs=1").save(folder / "TERMS.model")
    return folder


@pytest.fixture
def in_folder(folder, monkeypatch):
    monkeypatch.chdir(folder)
