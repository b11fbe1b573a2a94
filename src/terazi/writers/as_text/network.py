"""A Bayesian network's arcs, and the evidence in one row."""

import numpy as np

from terazi.compute.arrays import MISSING, softmax
from terazi.data.table import Table
from terazi.learners.bayes.likelihoods import log_of
from terazi.learners.bayes.networks import NetworkModel, variable_names
from terazi.messages.document import Grid
from terazi.messages.translation import gettext
from terazi.writers.as_text._effects import effects_table
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def shows_every_column(model: NetworkModel) -> bool:
    return True


def describe(model: NetworkModel, view: View) -> Explanation:
    names = variable_names(view.schema)
    rows = [
        [name, ", ".join(names[parent] for parent in parents)]
        for name, parents in zip(names, model.parents, strict=True)
    ]
    arcs = [[names[parent], names[child]] for parent, child in model.arcs]
    header = [gettext("variable"), gettext("depends on")]
    grid = Grid(header, rows, gettext("A Bayesian network:"), labels=2)
    return Explanation([grid], {"arcs": arcs})


def explain_row(model: NetworkModel, view: View, row: Table, steps: bool) -> Explanation:
    """A column's evidence is what the odds would lose if it were blank."""
    each_blank = np.where(np.eye(len(row.codes), dtype=bool), MISSING, row.codes)
    logs = log_of(model.posteriors(np.hstack([each_blank, row.codes]).astype(np.int32)))
    decision, runner_up = view.decision_and_runner_up(softmax(logs[-1]))
    evidence = logs[-1] - logs[:-1]
    caption = gettext(
        "The evidence for {decision} against {runner_up}, given all the others, as log ratios:"
    ).format(decision=view.schema.classes[decision], runner_up=view.schema.classes[runner_up])
    effects = effects_table(row, evidence[:, decision] - evidence[:, runner_up], caption)
    return Explanation([], effects.facts) if steps else effects  # the working says it better
