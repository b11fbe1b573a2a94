"""Naive Bayes' tables, and the evidence in one row."""

import numpy as np

from terazi.arrays import Floats, softmax
from terazi.data.table import Table
from terazi.document import Grid, figure
from terazi.learners.bayes.likelihoods import log_of
from terazi.learners.explaining import Explanation, View


def tables(
    view: View, prior: Floats, means: Floats, deviations: Floats, levels: list[Floats]
) -> Explanation:
    schema = view.schema
    rows = [["prior", "", *map(figure, prior)]]
    columns: dict[str, object] = {}
    for column, mean, deviation in zip(schema.numeric, means, deviations, strict=True):
        rows.append([column.name, "mean", *(f"{each:.5g}" for each in mean)])
        rows.append(["", "deviation", *(f"{each:.5g}" for each in deviation)])
        columns[column.name] = {"mean": view.by_class(mean), "deviation": view.by_class(deviation)}
    for column, chances in zip(schema.nominal, levels, strict=True):
        seen = {
            level: each
            for level, each in zip(column.levels, chances, strict=True)
            if each.min() < 1
        }
        for place, (level, each) in enumerate(seen.items()):
            rows.append(["" if place else column.name, level, *map(figure, each)])
        columns[column.name] = {level: view.by_class(each) for level, each in seen.items()}
    caption = "Within each class, each level's probability and each number's normal curve:"
    grid = Grid(["column", "", *schema.classes], rows, caption, labels=2)
    return Explanation([grid], {"prior": view.by_class(prior), "columns": columns})


def evidence(view: View, row: Table, prior: Floats, logs: Floats, steps: bool) -> Explanation:
    """From the log likelihoods [column, class]."""
    classes, joint = view.schema.classes, log_of(prior) + logs.sum(axis=0)
    chosen = view.decide(softmax(joint)[None])[0]
    rival = int(np.argmax(np.where(np.arange(len(joint)) == chosen, -np.inf, joint)))
    caption = (
        f"Each column's evidence for {classes[chosen]} against {classes[rival]}, as a log ratio;"
        f" the prior's is {log_of(prior)[chosen] - log_of(prior)[rival]:+z.3f}:"
    )
    effects = logs[:, chosen] - logs[:, rival]
    found = Explanation.of_effects(row, effects, caption)
    return found + _product(view, row, prior, logs) if steps else found


def _product(view: View, row: Table, prior: Floats, logs: Floats) -> Explanation:
    likelihood = np.exp(logs.sum(axis=0))
    posterior = softmax(log_of(prior) + logs.sum(axis=0))
    lines = {
        f"P({column.name} = {row.cell(index, 0)} | class)": np.exp(logs[index])
        for index, column in enumerate(view.schema.features)
    }
    results = {
        "likelihood": likelihood,
        "prior": prior,
        "product": likelihood * prior,
        "posterior": posterior,
    }
    rows = [
        [name, *(f"{each:.6g}" for each in values)] for name, values in (lines | results).items()
    ]
    caption = "The worked product. A number gives its density, and a blank gives 1:"
    facts = {name: view.by_class(values) for name, values in results.items()}
    return Explanation([Grid(["", *view.schema.classes], rows, caption)], {"steps": facts})
