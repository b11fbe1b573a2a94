"""`python -m tests.models.saving` keeps a model file of each kind for the current format version.

Files that exist are never written again: they stand for those that users have.
"""

import json
import re
import tempfile
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import partial
from pathlib import Path

import polars as pl

import terazi
from terazi.modelfile import VERSION
from terazi.models.trained import Promise
from tests.helpers import SPECS, mixed

SAVED = Path(__file__).with_name("saved")
SPELLED_ROWS = "amount;rate;day;age\n1,250;2,375%;03/11/2024;-999\n5,125;1,125%;04/02/2024;yok\n"
AMERICAN_ROWS = 'price,day,floor\n"1,250",03/11/2024,1\n"6,125",04/02/2024,3\n'


def rows(size, seed):
    frame = mixed(size, seed, classes=3)
    notes = [f"a {kind * 3} item, number {n}" for n, kind in enumerate(frame["kind"])]
    days = [date(2024, 1, 1) + timedelta(7 * n) for n in range(size)]
    return frame.with_columns(note=pl.Series(notes), day=pl.Series(days))


def trainers():
    """Each file's name, with the function that gives its model."""
    frame = rows(60, 0)
    train = partial(terazi.train, frame, "kind")
    for spec in SPECS:
        small = "boost:trees=5,bags=2" if spec == "boost" else spec
        yield re.sub(r"\W+", "-", spec), partial(train, model=small)
    numbered = frame.with_columns(kind=(pl.col("kind") == "a").cast(int))
    yield "costs", partial(train, costs={("a", "b"): 4})
    yield "threshold", partial(terazi.train, numbered, "kind", model="logistic", recall=0.9)
    yield "regression", partial(terazi.train, frame, "size", model="knn")
    yield "precision", partial(terazi.train, numbered, "kind", model="nb", precision=0.8)
    promise = Promise("accuracy", 0.75, (0.625, 0.85))
    yield "promise", lambda: terazi.Model(replace(train()._trained, promise=promise))
    weighted = frame.with_columns(w=pl.Series([1, 2, 3] * 20))
    yield "counts", partial(terazi.train, weighted, "kind", weight="w", weight_kind="counts")
    yield "spellings", trained_on_spellings
    ordinal = {"colour": ["red", "orange", "green", "blue"]}
    yield "ordinal", partial(train, model="cart:pruning=none", ordinal=ordinal)
    yield "ordinal-levels", partial(train, model="nb", ordinal=ordinal)
    yield "many-levels", trained_on_many_levels
    yield "bagged-network", trained_in_bags
    yield "amounts-referral-prior", picked_under_a_full_policy
    yield "times", trained_on_times
    yield "american", trained_on_american_spellings
    yield "workbook", trained_on_a_workbook
    yield "saved-again", partial(terazi.load, SAVED / "version-1" / "nb.terazi")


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


def trained_in_bags():
    """It takes 100 rows for `mlp` to get its bags and its richer inputs."""
    frame = mixed(120).select("size", "colour", kind=(pl.col("kind") == "a") + 0.5)
    return terazi.train(frame, "kind", model="mlp")


def picked_under_a_full_policy():
    frame = mixed(120).with_columns(family=pl.int_range(120) // 2)
    policy = {"costs": {("a", "b"): "2*count"}, "refer": 0.3, "prior": "a=0.3"}
    options = {"models": ["logistic"], "resampling": "cv:3", "group": "family"}
    return terazi.compare(frame, "kind", **policy, **options).pick("logistic")


def times(size, first):
    numbers = range(first, first + size)
    ordered = [datetime(2024, 1, 1) + timedelta(hours=101 * n) for n in numbers]
    return pl.DataFrame(
        {
            "ordered": ordered,
            "sent": [each + timedelta(n % 5) for n, each in zip(numbers, ordered, strict=True)],
            "opens": [f"{6 + n % 7:02}:{n % 4 * 15:02}" for n in numbers],
            "region": [("NA", "EU", "SA")[n % 3] for n in numbers],
            "w": [0.5 + n % 4 / 3 for n in numbers],
            "late": [n % 5 + n % 7 + n % 3 > 6 for n in numbers],
        }
    )


def trained_on_times():
    return terazi.train(times(60, 0), "late", model="logistic", weight="w", not_missing=["NA"])


def trained_on_american_spellings():
    lines = ["price,day,floor,kind"]
    for n in range(60):
        day, kind = f"{1 + n % 11:02}/{1 + n % 28:02}/2024", "ab"[n % 7 + n % 4 > 4]
        lines.append(f'"{1 + n % 7},{n:03}.5",{day},{n % 4},{kind}')
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "american.csv")).write_text("\n".join(lines), encoding="cp1252")
        spec = "mlp:hidden=3,activation=sigmoid"
        return terazi.train(path, "kind", model=spec, encoding="cp1252", header=True)


def trained_on_a_workbook():
    with tempfile.TemporaryDirectory() as folder:
        mixed(60).write_excel(path := Path(folder, "book.xlsx"), "Orders")
        spec = "knn:k=3,distance=manhattan,vote=inverse_square,scaling=unit"
        return terazi.train(path, "kind", model=spec, sheet="Orders")


def rows_for(path):
    """The rows that a saved model is asked about: its own, or else its folder's."""
    own = path.with_suffix(".csv")
    return own if own.exists() else path.with_name("rows.csv")


def answers(model, path):
    found = {"predictions": model.predict(path).tolist()}
    if model._trained.policy.referral_cost is not None:
        found["referrals"] = model.decide(path)["refer"].to_list()
    return found | {"probabilities": model.predict_proba(path).tolist() if model.classes else []}


if __name__ == "__main__":
    folder = SAVED / f"version-{VERSION}"
    folder.mkdir(parents=True, exist_ok=True)
    asked = {
        "rows": rows(12, 1).write_csv(),
        "spellings": SPELLED_ROWS,
        "times": times(6, 60).write_csv(),
        "american": AMERICAN_ROWS,
    }
    for name, text in asked.items():
        if not (path := folder / f"{name}.csv").exists():
            path.write_text(text)
    for name, trainer in trainers():
        if not (path := folder / f"{name}.terazi").exists():
            (model := trainer()).save(path)
            path.with_suffix(".json").write_text(json.dumps(answers(model, rows_for(path))) + "\n")
