"""A multilayer network: its size and loss curves, and what each of a row's values adds."""

import numpy as np

from terazi.compute.arrays import MISSING, totals
from terazi.data.table import Table
from terazi.learners.neural.model import NeuralNetModel
from terazi.messages.document import Grid, figure
from terazi.messages.translation import N_, gettext, pgettext
from terazi.messages.wording import sentences
from terazi.writers.as_text._curves import milestones
from terazi.writers.as_text._effects import effects_table
from terazi.writers.explanation import Explanation
from terazi.writers.view import View

MOST_COLUMNS_SUBSTITUTED = 4000
"""Each column takes a copy of the row, so memory grows with their square."""

LOSS_CAPTIONS = {
    "cross_entropy": N_("Its cross entropy by epoch:"),
    "squared_error": N_("Its squared error by epoch:"),
}


def shows_every_column(model: NeuralNetModel) -> bool:
    return False


def describe(model: NeuralNetModel, view: View) -> Explanation:
    hidden = [layer.shape[1] for layer in model.layers[:-1]]
    size = (
        gettext("A network with {units} hidden {activation} units and {weights:,} weights.")
        if hidden
        else gettext("A network with no hidden {activation} units and {weights:,} weights.")
    ).format(
        units=" + ".join(map(str, hidden)),
        activation=model.activation,
        weights=model.n_terms - model.has_one_output * len(model.layers[-1]),
    )
    advice = gettext(
        "Its weights cannot be read one by one: explain a row, or ask for --importance on"
        " held-out rows."
    )
    held_out = dict(enumerate(map(figure, model.held_out_losses)))
    rows = [
        [f"{epoch + 1}", figure(model.losses[epoch]), held_out.get(epoch, "")]
        for epoch in milestones(len(model.losses))
    ]
    header = [
        gettext("epoch"),
        gettext("training"),
        pgettext("rows that tell training when to stop", "held out"),
    ]
    grid = Grid(header, rows, gettext(LOSS_CAPTIONS[model.loss]))
    facts = {
        "hidden": hidden,
        "loss_curve": model.losses,
        "held_out_loss_curve": model.held_out_losses,
    }
    return Explanation([sentences(size, advice), grid], facts)


def explain_row(model: NeuralNetModel, view: View, row: Table, steps: bool) -> Explanation:
    """A value's effect is what the probability loses, on average, with others in its place.

    Only JSON has them: people read the row's reasons, or its working.
    """
    schema, n_numeric = view.schema, len(row.numbers)
    if len(schema.features) > MOST_COLUMNS_SUBSTITUTED:
        return Explanation([], {})
    substitutes = [
        (feature, value, share)
        for feature in range(len(schema.features))
        for value, share in _substitutes(model, view, feature)
        if share
    ]
    cases = row.take(np.zeros(len(substitutes) + 1, dtype=np.int32))  # the last stays as it is
    for case, (feature, value, _) in enumerate(substitutes):
        if feature < n_numeric:
            cases.numbers[feature, case] = value
        else:
            cases.codes[feature - n_numeric, case] = value
    probabilities = model.probabilities(cases, cases.all_rows)
    label = view.decide(probabilities[-1:])[0]
    features, _, shares = np.reshape(substitutes, (-1, 3)).T
    falls = shares * (probabilities[-1, label] - probabilities[:-1, label])
    effects = totals(features.astype(int), falls, len(schema.features))
    return Explanation([], effects_table(row, effects, "").facts)


def _substitutes(model: NeuralNetModel, view: View, feature: int) -> list[tuple[float, float]]:
    """A blank, and the column's centre or each of its levels, with their training shares.

    The shares of a column that preparation made are not known, so its centre or a blank stands in.
    """
    shares = view.training_shares.get(view.schema.features[feature])
    if feature < len(view.schema.numeric):
        blanks = 0.0 if shares is None else float(shares[0])
        return [(np.nan, blanks), (model.encoding.basic.means[feature], 1 - blanks)]
    return [(MISSING, 1.0)] if shares is None else list(enumerate(shares.tolist(), MISSING))
