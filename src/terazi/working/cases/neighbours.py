"""Nearest neighbours for one case: the scaling, each distance, the weights and the vote."""

from dataclasses import dataclass, replace

import numpy as np

from terazi.compute.arrays import Floats, Ints
from terazi.data.table import Table
from terazi.learners.neighbors.geometry import Geometry, Scaling
from terazi.learners.neighbors.index import Neighbours
from terazi.learners.neighbors.knn import NeighboursModel
from terazi.messages.abridging import Extent, cut_note, dots_note
from terazi.messages.document import Block, Grid, Lines
from terazi.messages.equations import decimal, equation, operand, padded, short_sum
from terazi.messages.translation import N_, gettext
from terazi.messages.wording import sentences
from terazi.working.cases._file_order import file_order, numeric_file_order
from terazi.working.cases._probabilities import vote_blocks
from terazi.working.cases._scaling import scaled_values, scaling_blocks, scaling_of
from terazi.writers.explanation import Explanation
from terazi.writers.view import View

MOST_ROWS = 15
ROWS_BEYOND_K = 3
MOST_CHARACTERS = 70
"""For the columns' values in the grid of rows."""
DISTANCES = {
    "euclidean": N_("The Euclidean distance is d = √(Σ (a − b)²)."),
    "manhattan": N_("The Manhattan distance is d = Σ |a − b|."),
    "cosine": N_(
        "The cosine distance is d = 1 − Σ a × b, once each row is divided by its length. A level"
        " counts as a column of 0 or 1."
    ),
}
VOTES = {
    "majority": N_("Each has one vote."),
    "inverse": N_("Each votes with the weight 1/d."),
    "inverse_square": N_("Each votes with the weight 1/d²."),
}


@dataclass(frozen=True, eq=False)
class _Rows:
    """The case, and then the training rows `points`, nearest first."""

    table: Table
    points: Ints
    distances: Floats
    scaled: Floats
    outcomes: list[str]


def working(model: NeighboursModel, view: View, row: Table, extent: Extent) -> Explanation:
    geometry, scaling = model.geometry, scaling_of(model)
    query = geometry.place(row.numbers, row.codes)
    voters = next(model.index.search(query, model.k))
    answer = model.answers(voters, model.votes(voters), row.n_classes)[0]
    rows, votes = _nearest(model, scaling, row, query, voters, extent), _votes(model, voters)
    blocks = [
        *scaling_blocks(geometry, scaling, row, extent),
        *_values(rows, scaling, extent),
        *_distances(geometry, rows, extent),
        *cut_note(
            gettext("These are the nearest {shown:,} of {total:,} training rows."),
            len(rows.points),
            len(model.outcomes),
        ),
        *_weights(model, rows, votes),
    ]
    outcomes = model.outcomes[voters.points]
    if row.n_classes:
        blocks += vote_blocks(view, outcomes.astype(int).tolist(), votes, answer, extent)
    else:
        blocks += _mean(outcomes, votes, answer[0], extent)
    names = [column.name for column in row.schema.numeric]
    facts = {
        "scaling": scaling,
        "scaled": dict(zip(names, rows.scaled[:, 0], strict=True)),
        "rows": [
            {
                "row": point + 1,
                "scaled": dict(zip(names, rows.scaled[:, place + 1], strict=True)),
                "distance": rows.distances[place],
                "vote": votes[place] if place < len(votes) else 0.0,
            }
            for place, point in enumerate(rows.points)
        ],
        **({"probabilities": view.by_class(answer)} if row.n_classes else {"mean": answer[0]}),
    }
    return Explanation(blocks, {"steps": facts})


def _nearest(
    model: NeighboursModel,
    scaling: Scaling,
    row: Table,
    query: Floats,
    voters: Neighbours,
    extent: Extent,
) -> _Rows:
    """The voters and a few more, or all the rows of a short table."""
    total, n_voters = len(model.outcomes), len(voters.points)
    most = total if total <= MOST_ROWS else min(n_voters + ROWS_BEYOND_K, MOST_ROWS)
    count = extent.count(total, most)
    wider = next(model.index.search(query, count))
    order = np.argsort(~np.isin(wider.points, voters.points), kind="stable")[n_voters:]
    points = np.append(voters.points, wider.points[order])[:count]
    sums = np.append(voters.distances, wider.distances[order])[:count]
    numbers = np.hstack([row.numbers, model.numbers[:, points]])
    table = replace(row, numbers=numbers, codes=np.hstack([row.codes, model.codes[:, points]]))
    classes = row.schema.classes
    outcomes = [classes[int(each)] if classes else decimal(each) for each in model.outcomes[points]]
    scaled = scaled_values(model.geometry, scaling, numbers)
    return _Rows(table, points, model.geometry.lengths(sums), scaled, outcomes)


def _votes(model: NeighboursModel, voters: Neighbours) -> Floats:
    """The model multiplies every 1/d by the least d, which changes no share. This undoes that."""
    least = model.geometry.lengths(voters.distances)[0]
    power = {"majority": 0, "inverse": 1, "inverse_square": 2}[model.vote]
    return np.asarray(model.votes(voters) / (least**power or 1))


def _values(rows: _Rows, scaling: Scaling, extent: Extent) -> list[Block]:
    table, features = rows.table, file_order(rows.table.schema)
    names, places = [column.name for column in table.schema.features], range(len(rows.points) + 1)
    given = {names[i]: [table.cell(i, place) for place in places] for i in features}
    scaled = {
        f"{names[i]}′": [padded(each) for each in rows.scaled[i]]
        for i in features
        if i < len(table.numbers) and scaling != "none"
    }
    blocks = _grid(rows, given, gettext("The case and the training rows, nearest first:"), extent)
    return blocks + (
        _grid(rows, scaled, gettext("Their numbers, scaled:"), extent) if scaled else []
    )


def _grid(rows: _Rows, columns: dict[str, list[str]], caption: str, extent: Extent) -> list[Block]:
    """With as many of the `columns` as fit."""
    widths = np.cumsum([max(map(len, [name, *cells])) + 2 for name, cells in columns.items()])
    shown = extent.first(list(columns), max(1, int((widths <= MOST_CHARACTERS).sum())))
    labels = [gettext("this one"), *(str(point + 1) for point in rows.points)]
    cells = list(zip(labels, ["", *rows.outcomes], *(columns[x] for x in shown), strict=True))
    header = [gettext("row"), rows.table.schema.target, *shown]
    note = gettext("These are {shown:,} of the {total:,} columns.")
    return [Grid(header, cells, caption, labels=2), *cut_note(note, len(shown), len(columns))]


def _distances(geometry: Geometry, rows: _Rows, extent: Extent) -> list[Block]:
    table, lines = rows.table, []
    placed = geometry.place(table.numbers, table.codes)
    size = len(table.numbers)
    axes = [*numeric_file_order(table.schema), *range(size, placed.shape[1])]
    for place, (point, distance) in enumerate(zip(rows.points, rows.distances, strict=True), 1):
        pair = placed[[0, place]]
        if geometry.distance != "cosine":
            terms = _gaps(geometry, rows, pair, place)
            opening, closing = ("√(", ")") if geometry.distance == "euclidean" else ("", "")
        elif pair.any(axis=1).all():
            terms = [f"{operand(a)} × {operand(b)}" for a, b in pair.T[axes] if a or b]
            opening, closing = "1 − (", ")"
        else:  # a row of zeros has no direction, and the model halves the squared distance
            terms = [f"({decimal(a)} − {operand(b)})²" for a, b in pair.T[axes] if a or b]
            opening, closing = "(", ") / 2"
        put_in = f"{opening}{short_sum(terms, extent)}{closing}"
        lines += equation(f"d({point + 1})", put_in, decimal(distance))
    has_terms = geometry.distance != "cosine"
    of_levels = gettext("A level adds 0 if it is the same in both rows, and 1 if not.")
    of_blanks = gettext("A number that is blank in only one of the rows adds 1 more.")
    formula = sentences(
        gettext(DISTANCES[geometry.distance]),
        of_levels if has_terms and len(table.codes) else "",
        of_blanks if has_terms and geometry.with_blanks else "",
    )
    return [formula, Lines(lines), *dots_note(lines)]


def _gaps(geometry: Geometry, rows: _Rows, pair: Floats, place: int) -> list[str]:
    """A term for each column in the file's order, and a 1 for each blank that faces a number."""
    form = "({a} − {b})²" if geometry.distance == "euclidean" else "|{a} − {b}|"
    terms = [form.format(a=decimal(a), b=operand(b)) for a, b in rows.scaled[:, [0, place]]]
    terms += ["0" if a == b else "1" for a, b in pair.T[len(terms) :]]
    features = file_order(rows.table.schema)
    return [terms[each] for each in features] + [x for x in terms[len(features) :] if x == "1"]


def _weights(model: NeighboursModel, rows: _Rows, votes: Floats) -> list[Block]:
    if len(votes) > model.k:
        who = gettext("With k = {k:,}, {count:,} rows vote, since some tie for the last place.")
    elif len(votes) > 1:
        who = gettext("With k = {k:,}, the nearest {count:,} rows vote.")
    else:
        who = gettext("Only the nearest row votes.")
    is_exact = model.vote != "majority" and rows.distances[0] == 0
    has_weights = bool((model.weights != 1).any())
    rule = gettext("Those at distance 0 have all the vote.") if is_exact else ""
    caption = sentences(
        who.format(k=model.k, count=len(votes)),
        (rule or gettext(VOTES[model.vote])) if len(votes) > 1 else "",
        gettext("A vote is multiplied by its row's weight.") if has_weights else "",
    )
    cells = []
    voters = zip(rows.points, rows.outcomes, rows.distances, votes, strict=False)
    for point, outcome, distance, vote in voters:
        put_in = ""
        if model.vote != "majority" and not is_exact:
            square = "²" if model.vote == "inverse_square" else ""
            put_in = f"{decimal(model.weights[point])}/{decimal(distance)}{square} = "
        cells.append(
            [
                str(point + 1),
                outcome,
                padded(distance),
                put_in + padded(vote) if put_in else decimal(vote),
            ]
        )
    header = [gettext("row"), rows.table.schema.target, "d", gettext("vote")]
    note = gettext("These are {shown:,} of the {total:,} votes.")
    return [Grid(header, cells, caption, labels=2), *cut_note(note, len(cells), len(votes))]


def _mean(outcomes: Floats, votes: Floats, mean: float, extent: Extent) -> list[Block]:
    terms = [operand(each) for each in outcomes]
    if (votes != 1).any():
        terms = [f"{decimal(vote)} × {term}" for vote, term in zip(votes, terms, strict=True)]
    lines = equation("ŷ", f"({short_sum(terms, extent)}) / {decimal(votes.sum())}", decimal(mean))
    return [
        gettext("The estimate is their mean, weighted by their votes:"),
        Lines(lines),
        *dots_note(lines),
    ]
