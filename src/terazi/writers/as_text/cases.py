"""A case base's column weights, and the cases most similar to a row."""

from dataclasses import replace

import numpy as np

from terazi.compute.arrays import shares
from terazi.data.table import Table
from terazi.learners.neighbors.cases import Cases
from terazi.messages.document import Grid, figure, number
from terazi.messages.translation import N_, gettext, ngettext
from terazi.writers.as_text._effects import strongest
from terazi.writers.as_text._nearest_rows import nearest_rows
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def shows_every_column(model: Cases) -> bool:
    return True


def describe(model: Cases, view: View) -> Explanation:
    names, count = [column.name for column in view.schema.features], len(model.labels)
    weights = dict(zip(names, model.column_weights.tolist(), strict=True))
    tolerances = dict(zip(names, model.tolerances.tolist(), strict=False))
    rows = [
        [name, figure(weights[name]), number(tolerances[name], ".4g") if name in tolerances else ""]
        for name in strongest(weights)
    ]
    caption = ngettext(
        "It keeps {count:,} case, and the {k} most similar vote:",
        "It keeps {count:,} cases, and the {k} most similar vote:",
        count,
    ).format(count=count, k=model.k)
    header = [gettext("column"), gettext("weight"), gettext("tolerance")]
    facts = {"cases": count, "k": model.k, "column_weights": weights, "tolerances": tolerances}
    return Explanation([Grid(header, rows, caption)], facts)


def explain_row(model: Cases, view: View, row: Table, steps: bool) -> Explanation:
    similarities = model.similarities(row, row.all_rows)
    _, cases, votes = model.votes(similarities)
    order = np.argsort(-similarities[0, cases], kind="stable")
    cases, stored = cases[order], replace(row, numbers=model.numbers, codes=model.codes)
    outcomes = [view.schema.classes[label] for label in model.labels[cases]]
    measures = {N_("similarity"): similarities[0, cases], N_("vote"): shares(votes[order])}
    found = nearest_rows(row, stored, cases, outcomes, measures)
    return Explanation([], found.facts) if steps else found  # the working lists them itself
