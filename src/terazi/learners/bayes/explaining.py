"""Naive Bayes' tables, and the evidence in one row."""

from collections.abc import Mapping

import numpy as np

from terazi.compute.arrays import Floats, softmax
from terazi.data.table import Table
from terazi.learners.bayes.likelihoods import log_of
from terazi.learners.explaining import Explanation, View
from terazi.messages.document import Grid, figure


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
    caption = caption if columns else "Each class's share of the rows:"
    grid = Grid(["column", "", *schema.classes], rows, caption, labels=2)
    return Explanation([grid], {"prior": view.by_class(prior), "columns": columns})


def telling_words(view: View, vocabularies: list[list[str]], words: list[Floats]) -> Explanation:
    """By each word's share of how far a class's language is from the classes' mean."""
    tellers = [each * (log_of(each) - log_of(each).mean(axis=1, keepdims=True)) for each in words]
    return Explanation.of_words(view.schema, vocabularies, tellers)


def evidence(
    view: View,
    row: Table,
    joint: Floats,
    logs: Floats,
    how: str = "",
    words: Mapping[tuple[str, str], Floats] | None = None,
) -> Explanation:
    """From the row's log joint probabilities, and the log likelihoods [feature, class]."""
    chosen, rival = view.contest(softmax(joint))
    classes = view.schema.classes
    caption = f"The evidence for {classes[chosen]} against {classes[rival]}{how}, as log ratios:"
    by_word = {key: each[chosen] - each[rival] for key, each in (words or {}).items()}
    return Explanation.of_effects(row, logs[:, chosen] - logs[:, rival], caption, by_word)


def product(view: View, row: Table, prior: Floats, logs: Floats) -> Explanation:
    likelihood = np.exp(logs.sum(axis=0))
    posterior = softmax(log_of(prior) + logs.sum(axis=0))
    lines = {
        f"P({column.name} = {row.cell(index, 0)} | class)": np.exp(logs[index])
        for index, column in enumerate(view.schema.features)
    }
    for index, column in enumerate(view.schema.texts, len(lines)):
        lines[f"P(the words of {column.name} | class)"] = np.exp(logs[index])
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
