"""Tables to try the workbench on, which need no network."""

import csv
import io
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from terazi.messages.translation import N_
from terazi.web import preloading


@dataclass(frozen=True)
class Mistake:
    target: str
    actual: str
    predicted: str
    cost: str


@dataclass(frozen=True)
class Example:
    """`content` gives a CSV file whose last column is the class.

    The question opens with the cost of the `dear_mistake` filled in.
    """

    title: str
    summary: str
    content: Callable[[], bytes]
    dear_mistake: Mistake | None = None


def _loans() -> bytes:
    """A wheel has the manual's table beside this file; a checkout has it in its examples."""
    here = Path(__file__)
    packed = here.with_name("loans.csv")
    return (packed if packed.exists() else here.parents[3] / "examples" / "loans.csv").read_bytes()


def _from_scikit_learn(loader: str, target: str) -> bytes:
    preloading.wait_for("examples")
    from sklearn import datasets

    table, text = getattr(datasets, loader)(), io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*table.feature_names, target])
    for values, label in zip(table.data, table.target_names[table.target], strict=True):
        writer.writerow([*(f"{value:.10g}" for value in values), label])
    return text.getvalue().encode()


EXAMPLES = {
    "loans": Example(
        N_("Loans"),
        N_("Which loans go bad? Made-up rows with categories, where one mistake costs more."),
        _loans,
        Mistake("outcome", "bad", "good", "5"),
    ),
    "tumours": Example(
        N_("Tumours"),
        N_("Benign or malignant? Cell measurements by Wolberg, Street and Mangasarian."),
        partial(_from_scikit_learn, "load_breast_cancer", "diagnosis"),
        Mistake("diagnosis", "malignant", "benign", "10"),
    ),
    "irises": Example(
        N_("Irises"),
        N_("Which of three species? The small table of flowers that Fisher studied."),
        partial(_from_scikit_learn, "load_iris", "species"),
    ),
    "wines": Example(
        N_("Wines"),
        N_("Which of three grapes? Chemical analyses of Italian wines by Forina and others."),
        partial(_from_scikit_learn, "load_wine", "cultivar"),
    ),
}
