"""`python -m tests.models.saving` keeps a model file of each kind for the current format version.

Files that exist are never written again: they stand for those that users have.
"""

import json
import re
from datetime import date, timedelta
from pathlib import Path

import polars as pl

import terazi
from terazi.modelfile import VERSION
from tests.helpers import SPECS, mixed

SAVED = Path(__file__).with_name("saved")


def rows(size, seed):
    frame = mixed(size, seed, classes=3)
    notes = [f"a {kind * 3} item, number {n}" for n, kind in enumerate(frame["kind"])]
    days = [date(2024, 1, 1) + timedelta(7 * n) for n in range(size)]
    return frame.with_columns(note=pl.Series(notes), day=pl.Series(days))


def models():
    frame = rows(60, 0)
    for spec in SPECS:
        yield re.sub(r"\W+", "-", spec), terazi.train(frame, "kind", model=spec)
    numbered = frame.with_columns(kind=(pl.col("kind") == "a").cast(int))
    yield "costs", terazi.train(frame, "kind", costs={("a", "b"): 4})
    yield "threshold", terazi.train(numbered, "kind", model="logistic", recall=0.9)
    yield "regression", terazi.train(frame, "size", model="knn")


def answers(model, path):
    found = {"predictions": model.predict(path).tolist()}
    return found | {"probabilities": model.predict_proba(path).tolist() if model.classes else []}


if __name__ == "__main__":
    folder = SAVED / f"version-{VERSION}"
    folder.mkdir(parents=True, exist_ok=True)
    if not (asked := folder / "rows.csv").exists():
        rows(12, 1).write_csv(asked)
    for name, model in models():
        if not (path := folder / f"{name}.terazi").exists():
            model.save(path)
            path.with_suffix(".json").write_text(json.dumps(answers(model, asked)) + "\n")
