"""How nearest neighbours vote, and a row's own neighbours."""

from dataclasses import replace

from terazi.compute.arrays import shares
from terazi.data.table import Table
from terazi.learners.neighbors.knn import NeighboursModel
from terazi.messages.translation import N_, gettext
from terazi.messages.wording import sentences
from terazi.writers.as_text._nearest_rows import nearest_rows
from terazi.writers.explanation import Explanation
from terazi.writers.view import View

VOTES = {
    "majority": N_(
        "It keeps the training rows, and weighs equally the {k} nearest by {distance} distance."
    ),
    "inverse": N_(
        "It keeps the training rows, and weighs by 1/d the {k} nearest by {distance} distance."
    ),
    "inverse_square": N_(
        "It keeps the training rows, and weighs by 1/d² the {k} nearest by {distance} distance."
    ),
}


def shows_every_column(model: NeighboursModel) -> bool:
    return False


def describe(model: NeighboursModel, view: View) -> Explanation:
    distance = model.geometry.distance
    summary = sentences(
        gettext(VOTES[model.vote]).format(k=model.k, distance=distance),
        gettext("Leave-one-out chose that k.") if model.k_was_chosen else "",
        gettext("Explain a row to see its neighbours."),
    )
    return Explanation([summary], {"k": model.k, "vote": model.vote, "distance": distance})


def explain_row(model: NeighboursModel, view: View, row: Table, steps: bool) -> Explanation:
    nearest = next(model.index.search(model.geometry.place(row.numbers, row.codes), model.k))
    stored, classes = replace(row, numbers=model.numbers, codes=model.codes), view.schema.classes
    outcomes = [classes[int(each)] if classes else each for each in model.outcomes[nearest.points]]
    measures = {
        N_("distance"): model.geometry.lengths(nearest.distances),
        N_("vote"): shares(model.votes(nearest)),
    }
    found = nearest_rows(row, stored, nearest.points, outcomes, measures)
    return Explanation([], found.facts) if steps else found  # the working lists them itself
