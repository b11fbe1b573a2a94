"""Naive Bayes' tables, and the evidence in one row."""

import numpy as np

from terazi.compute.arrays import Floats, softmax
from terazi.data.table import Table
from terazi.learners.bayes.likelihoods import log_of
from terazi.learners.bayes.naive import NaiveBayesModel
from terazi.messages.document import Block, Grid
from terazi.messages.many_columns import COLUMNS_OF_WIDE_TABLE, MOST_COLUMNS_IN_FULL
from terazi.messages.translation import gettext
from terazi.messages.wording import sentences
from terazi.writers.as_text._classes import classes_left_out, likeliest_classes
from terazi.writers.as_text._effects import effects_table
from terazi.writers.as_text._numbers import measured, with_digits_of
from terazi.writers.as_text._words import top_words
from terazi.writers.decision_rule import from_probabilities
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def shows_every_column(model: NaiveBayesModel) -> bool:
    return len(model.means) + len(model.levels) < 3  # longer tables hide which columns matter


def describe(model: NaiveBayesModel, view: View) -> Explanation:
    # A word's score is its share of how far a class's language is from the classes' mean.
    scores = [
        each * (log_of(each) - log_of(each).mean(axis=1, keepdims=True)) for each in model.words
    ]
    return _tables(model, view) + top_words(view, model.vocabularies, scores)


def explain_row(model: NaiveBayesModel, view: View, row: Table, steps: bool) -> Explanation:
    schema = view.schema
    logs = np.reshape([each[0] for each in model.evidence(row, row.all_rows)], (-1, row.n_classes))
    posterior = softmax(log_of(model.prior) + logs.sum(axis=0))
    decision, runner_up = view.decision_and_runner_up(posterior)
    caption = gettext("The evidence for {decision} against {runner_up}, as log ratios:").format(
        decision=schema.classes[decision], runner_up=schema.classes[runner_up]
    )
    log_ratios = (logs[:, decision] - logs[:, runner_up])[: len(schema.features)]
    words = {key: each[decision] - each[runner_up] for key, each in _word_logs(model, row).items()}
    evidence = effects_table(row, log_ratios, caption, words)
    return Explanation([], evidence.facts) if steps else evidence  # the working says it better


def _tables(model: NaiveBayesModel, view: View) -> Explanation:
    schema, shown = view.schema, likeliest_classes(model.prior)
    rows = [[gettext("prior"), "", *map(_probability, model.prior[shown])]]
    columns: dict[str, object] = {}
    for column, mean, deviation in zip(schema.numeric, model.means, model.deviations, strict=True):
        spread = deviation.min() or 1
        means = [measured(column, each, spread) for each in mean[shown]]
        deviations = [with_digits_of(each, spread, 4) for each in deviation[shown]]
        rows += [[column.name, gettext("mean"), *means], ["", gettext("deviation"), *deviations]]
        columns[column.name] = {"mean": view.by_class(mean), "deviation": view.by_class(deviation)}
    for column, likelihoods in zip(schema.nominal, model.levels, strict=True):
        levels = zip(column.levels, likelihoods, strict=True)
        seen = {level: each for level, each in levels if each.min() < 1}
        for place, (level, each) in enumerate(seen.items()):
            rows.append(["" if place else column.name, level, *map(_probability, each[shown])])
        columns[column.name] = {level: view.by_class(each) for level, each in seen.items()}
    caption = (
        gettext("Within each class, each level's probability and each number's normal curve:")
        if columns
        else gettext("Each class's share of the rows:")
    )
    if len(columns) > MOST_COLUMNS_IN_FULL:
        starts = [place for place, row in enumerate(rows) if row[0]]
        rows = rows[: starts[COLUMNS_OF_WIDE_TABLE + 1]]
        cut = gettext("These are the first {count:,} of {total:,} columns. --json has them all.")
        caption = sentences(cut.format(count=COLUMNS_OF_WIDE_TABLE, total=len(columns)), caption)
    header = [gettext("column"), "", *(schema.classes[label] for label in shown)]
    blocks: list[Block] = [_recipe(view), Grid(header, rows, caption, labels=2)]
    blocks += classes_left_out(shown, len(schema.classes))
    return Explanation(blocks, {"prior": view.by_class(model.prior), "columns": columns})


def _probability(value: float) -> str:
    """Three digits, since a product is as far out as its smallest factor."""
    return with_digits_of(value, value if 0 < value < 0.1 else 0.1, 3)


def _recipe(view: View) -> str:
    schema = view.schema
    numbers = gettext("For a number, take the height of the normal curve at its value.")
    dates = gettext("A date's deviation is in days.")
    ranks = gettext("Ordered levels count as 0, 1, 2 and so on.")
    words = gettext(
        "Each word is a factor too. Those are too many to list: explain a row to see its own."
    )
    kinds = {column.kind for column in schema.numeric}
    return sentences(
        gettext(
            "For each class, multiply its prior by the probability of each of the row's values."
            " Skip a blank or a new value."
        ),
        numbers if kinds else "",
        dates if "date" in kinds else "",
        ranks if "ordinal" in kinds else "",
        words if schema.texts else "",
        gettext("A class's probability is its share of these products."),
        from_probabilities(view),
    )


def _word_logs(model: NaiveBayesModel, row: Table) -> dict[tuple[str, str], Floats]:
    """For each (column, word) in the row, its log likelihoods by class, times its count."""
    logs = {}
    texts = zip(row.schema.texts, row.texts, model.vocabularies, model.words, strict=True)
    for column, bag, vocabulary, likelihoods in texts:
        counts = bag.over(vocabulary, row.all_rows)
        for place, count in zip(counts.indices, counts.data, strict=True):
            logs[column.name, vocabulary[place]] = log_of(likelihoods[place]) * count
    return logs
