"""`python -m tests.models.saving` keeps a model file of each kind for the current format version.

Files that exist are never written again: they stand for those that users have.
"""

import json
import re
import tempfile
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import polars as pl

import terazi
from terazi.modelfile import VERSION
from terazi.models.trained import Promise
from tests.helpers import SPECS, mixed

SAVED = Path(__file__).with_name("saved")
SPELLED_ROWS = "amount;rate;day;age\n1,250;2,375%;03/11/2024;-999\n5,125;1,125%;04/02/2024;yok\n"


def rows(size, seed):
    frame = mixed(size, seed, classes=3)
    notes = [f"a {kind * 3} item, number {n}" for n, kind in enumerate(frame["kind"])]
    days = [date(2024, 1, 1) + timedelta(7 * n) for n in range(size)]
    return frame.with_columns(note=pl.Series(notes), day=pl.Series(days))


def models():
    frame = rows(60, 0)
    for spec in SPECS:
        small = "boost:trees=5,bags=2" if spec == "boost" else spec
        yield re.sub(r"\W+", "-", spec), terazi.train(frame, "kind", model=small)
    numbered = frame.with_columns(kind=(pl.col("kind") == "a").cast(int))
    yield "costs", terazi.train(frame, "kind", costs={("a", "b"): 4})
    yield "threshold", terazi.train(numbered, "kind", model="logistic", recall=0.9)
    yield "regression", terazi.train(frame, "size", model="knn")
    yield "precision", terazi.train(numbered, "kind", model="nb", precision=0.8)
    promise = Promise("accuracy", 0.75, (0.625, 0.85))
    yield "promise", terazi.Model(replace(terazi.train(frame, "kind")._trained, promise=promise))
    weighted = frame.with_columns(w=pl.Series([1, 2, 3] * 20))
    yield "counts", terazi.train(weighted, "kind", weight="w", weight_kind="counts")
    yield "spellings", trained_on_spellings()
    ordinal = {"colour": ["red", "orange", "green", "blue"]}
    yield "ordinal", terazi.train(frame, "kind", model="cart:pruning=none", ordinal=ordinal)
    yield "ordinal-levels", terazi.train(frame, "kind", model="nb", ordinal=ordinal)
    yield "many-levels", trained_on_many_levels()


def trained_on_spellings():
    """Alone, each cell of `SPELLED_ROWS` is ambiguous or no number."""
    lines = ["amount;rate;day;age;kind"]
    for n in range(60):
        age = {0: "-999", 1: "yok"}.get(n % 9, 20 + n)
        kind = "ab"[n % 7 + n % 4 > 4]
        lines.append(
            f"{n % 7},{n % 10}5;{n % 4},5%;{1 + n % 28:02}/{1 + n % 11:02}/2024;{age};{kind}"
        )
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "spelled.csv")).write_text("\n".join(lines))
        return terazi.train(path, "kind", model="logistic", missing=["-999", "yok"])


def trained_on_many_levels():
    frame = rows(300, 0)
    colours = [f"shade {n % 20}" if n % 3 else kind for n, kind in enumerate(frame["kind"])]
    frame = frame.with_columns(frame["colour"].fill_null("red") + " " + pl.Series(colours))
    frame = pl.concat([frame, rows(60, 0)])
    return terazi.train(frame, "kind", model="boost:trees=10,leaves=4")


def rows_for(path):
    """The rows that a saved model is asked about: its own, or else its folder's."""
    own = path.with_suffix(".csv")
    return own if own.exists() else path.with_name("rows.csv")


def answers(model, path):
    found = {"predictions": model.predict(path).tolist()}
    return found | {"probabilities": model.predict_proba(path).tolist() if model.classes else []}


if __name__ == "__main__":
    folder = SAVED / f"version-{VERSION}"
    folder.mkdir(parents=True, exist_ok=True)
    if not (asked := folder / "rows.csv").exists():
        rows(12, 1).write_csv(asked)
    if not (spelled := folder / "spellings.csv").exists():
        spelled.write_text(SPELLED_ROWS)
    for name, model in models():
        if not (path := folder / f"{name}.terazi").exists():
            model.save(path)
            path.with_suffix(".json").write_text(json.dumps(answers(model, rows_for(path))) + "\n")
