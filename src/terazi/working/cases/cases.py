"""Case-based reasoning for one case: each column's similarity, their mean, and the vote."""

from dataclasses import replace

import numpy as np

from terazi.compute.arrays import Floats, Longs
from terazi.data.table import Table
from terazi.learners.neighbors.cases import VOTE_CEILING, Cases
from terazi.learners.neighbors.retrieval import UNKNOWN
from terazi.messages.abridging import Extent, cut_note, dots_note
from terazi.messages.document import Block, Grid, Lines
from terazi.messages.equations import decimal, equation, operand, padded, sum_of_products
from terazi.messages.translation import gettext
from terazi.messages.wording import sentences
from terazi.working.cases._file_order import file_order
from terazi.working.cases._probabilities import vote_blocks
from terazi.writers.explanation import Explanation
from terazi.writers.view import View

MOST_CASES = 15
CASES_BEYOND_K = 3
MOST_COLUMNS = 20


def working(model: Cases, view: View, row: Table, extent: Extent) -> Explanation:
    similarities = model.similarities(row, row.all_rows)
    _, voters, votes = model.votes(similarities)
    by_case, total = similarities[0], len(model.labels)
    ranks = np.argsort(-by_case[voters], kind="stable")
    voters, votes = voters[ranks], votes[ranks]
    most = total if total <= MOST_CASES else min(len(voters) + CASES_BEYOND_K, MOST_CASES)
    shown = np.argsort(-by_case, kind="stable")[: extent.count(total, most)]
    by_column, features = _by_column(model, row, shown), file_order(row.schema)
    lines = []
    for case, own in zip(shown, by_column.T, strict=True):
        terms = sum_of_products(model.column_weights[features], own[features], extent)
        lines += equation(f"S({case + 1})", terms, decimal(by_case[case]))
    probabilities = model.probabilities(row, row.all_rows)[0]
    note = gettext("These are the most similar {shown:,} of {total:,} cases.")
    blocks = [
        *_columns(model, row, int(shown[0]), by_column[:, 0], extent),
        gettext("A case's similarity is S = Σ weight × s. The most similar come first:"),
        Lines(lines),
        *dots_note(lines),
        *cut_note(note, len(shown), total),
        *_votes(model, row, voters[: len(shown)], by_case, votes),
        *vote_blocks(view, model.labels[voters].tolist(), votes, probabilities, extent),
    ]
    names = [column.name for column in row.schema.features]
    vote_of = dict(zip(voters.tolist(), votes.tolist(), strict=True))
    rows = [
        {
            "row": case + 1,
            "similarities": dict(zip(names, own, strict=True)),
            "similarity": by_case[case],
            "vote": vote_of.get(case, 0.0),
        }
        for case, own in zip(shown.tolist(), by_column.T, strict=True)
    ]
    facts = {"rows": rows, "probabilities": view.by_class(probabilities)}
    return Explanation(blocks, {"steps": facts})


def _by_column(model: Cases, row: Table, cases: Longs) -> Floats:
    """[feature, case]: the model's own similarity, when one column has all the weight."""
    numbers, codes = model.numbers.take(cases, 1), model.codes.take(cases, 1)
    few = replace(model, numbers=numbers, codes=codes, labels=model.labels[cases])
    size = len(model.column_weights)
    alone = (replace(few, column_weights=np.eye(1, size, feature)[0]) for feature in range(size))
    return np.array([each.similarities(row, row.all_rows)[0] for each in alone])


def _columns(model: Cases, row: Table, case: int, own: Floats, extent: Extent) -> list[Block]:
    stored = replace(row, numbers=model.numbers, codes=model.codes)
    features = file_order(row.schema)
    cells = []
    for feature in extent.first(features, MOST_COLUMNS):
        put_in = ""
        if feature < len(row.numbers):
            a, b = row.numbers[feature, 0], model.numbers[feature, case]
            if abs(a - b) <= (tolerance := model.tolerances[feature]):
                put_in = f"1 − |{decimal(a)} − {operand(b)}|/{decimal(tolerance)} = "
        name, weight = row.schema.features[feature].name, model.column_weights[feature]
        values = row.cell(feature, 0), stored.cell(feature, case)
        cells.append([name, *values, padded(weight), put_in + padded(own[feature])])
    of_numbers = gettext(
        "Two numbers have the similarity s = 1 − |a − b| / tolerance, but not below 0. A blank"
        " beside a number has {unknown:g}."
    ).format(unknown=UNKNOWN)
    of_levels = gettext("The similarity s of two levels was learned or given.")
    caption = sentences(
        of_numbers if len(row.numbers) else "",
        of_levels if len(row.codes) else "",
        gettext("For the most similar case:"),
    )
    other = gettext("case {number}").format(number=case + 1)
    header = [gettext("column"), gettext("this one"), other, gettext("weight"), "s"]
    note = gettext("These are {shown:,} of the {total:,} columns.")
    return [Grid(header, cells, caption, labels=3), *cut_note(note, len(cells), len(features))]


def _votes(model: Cases, row: Table, shown: Longs, by_case: Floats, votes: Floats) -> list[Block]:
    cells = []
    for case, vote in zip(shown, votes, strict=False):
        gap = f"{decimal(VOTE_CEILING)} − {decimal(by_case[case])}"
        put_in = f"{decimal(model.weights[case])}/({gap}) = {padded(vote)}"
        cells.append([str(case + 1), row.schema.classes[model.labels[case]], put_in])
    caption = gettext(
        "With k = {k:,}, the most similar cases vote, and any that tie with the last of them. A"
        " vote is the row's weight / ({ceiling:g} − S):"
    ).format(k=model.k, ceiling=VOTE_CEILING)
    header = [gettext("row"), row.schema.target, gettext("vote")]
    note = gettext("These are {shown:,} of the {total:,} votes.")
    return [Grid(header, cells, caption, labels=2), *cut_note(note, len(cells), len(votes))]
