"""A linear model's weights, and what each column adds to a row's sum."""

from typing import NamedTuple

import numpy as np

from terazi.compute.arrays import Floats, offsets, totals
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.neural.linear import MARGIN, LinearModel
from terazi.messages.document import Grid, number
from terazi.messages.translation import gettext, pgettext
from terazi.messages.wording import sentences
from terazi.writers.as_text._classes import classes_left_out, commonest_classes
from terazi.writers.as_text._effects import effects_table, strongest
from terazi.writers.as_text._words import top_words
from terazi.writers.explanation import Explanation
from terazi.writers.view import View

MOST_WEIGHTS_SHOWN = 40


class Input(NamedTuple):
    """A number or a flag. `value` names it in JSON, and `label` to a person."""

    feature: int
    value: str | None
    label: str


def shows_every_column(model: LinearModel) -> bool:
    return True


def describe(model: LinearModel, view: View) -> Explanation:
    """In the columns' own units. Two classes make one unit, which speaks for the second."""
    schema, n_numeric = view.schema, len(view.schema.numeric)
    weights, biases, classes = model.weights, model.biases, schema.classes
    how_to_read = gettext(
        "Each class adds up its weights, and the one furthest above its threshold is likeliest."
    )
    if len(classes) == 2:
        weights, biases, classes = np.diff(weights), np.diff(biases), classes[1:]
        how_to_read = gettext(
            "{label} is the likelier class when the weights add up to over the threshold."
        ).format(label=classes[0])
    raw = np.vstack([weights[:n_numeric] * model.encoding.scales[:, None], weights[n_numeric:]])
    thresholds, inputs = model.encoding.means @ raw[:n_numeric] - biases, _inputs(model, schema)
    order = strongest(
        {i: np.abs(weights[i]).max() for i in range(len(inputs)) if weights[i].any()}, None
    )
    names = [schema.features[each.feature].name for each in inputs]
    shown = commonest_classes(view) if len(classes) > 1 else [0]
    rows = [
        [names[i], inputs[i].label, *(number(each, "+.4g") for each in raw[i, shown])]
        for i in order[:MOST_WEIGHTS_SHOWN]
    ]
    rows.append(
        [
            gettext("threshold"),
            "",
            *(number(each, ".4g") for each in shown_thresholds(thresholds)[shown]),
        ]
    )
    caption = sentences(
        how_to_read,
        gettext("A number's weight is for each of its units. The strongest come first:"),
    )
    facts = {
        "weights": [
            {
                "column": names[i],
                "value": inputs[i].value,
                "weight": dict(zip(classes, raw[i], strict=True)),
            }
            for i in order
        ],
        "thresholds": dict(zip(classes, thresholds, strict=True)),
    }
    header = [gettext("column"), gettext("value"), *(classes[label] for label in shown)]
    grid = Grid(header, rows, caption, labels=2)
    word_scores = [
        each - each.mean(axis=1, keepdims=True) for each in _word_weights(model, len(inputs))
    ]
    return (
        Explanation([grid, *classes_left_out(shown, len(classes))], facts)
        + _bounds(model, schema, order)
        + top_words(view, model.vocabularies, word_scores)
    )


def shown_thresholds(thresholds: Floats) -> Floats:
    """A threshold of 0 without the margin that settles a perceptron's ties."""
    return np.where(np.abs(thresholds) < 2 * MARGIN, 0, thresholds)


def _bounds(model: LinearModel, schema: Schema, order: list[int]) -> Explanation:
    """Of the numbers that have a weight; as text, only of those whose weight is shown."""
    bounds = model.encoding.bounds
    if bounds is None:
        return Explanation([], {})
    names = {i: schema.numeric[i].name for i in order if i < len(schema.numeric)}
    facts = {name: {"low": bounds[0, i], "high": bounds[1, i]} for i, name in names.items()}
    rows = [
        [names[i], *(number(each, ".6g") for each in bounds[:, i])]
        for i in order[:MOST_WEIGHTS_SHOWN]
        if i in names
    ]
    header = [gettext("column"), pgettext("bound", "low"), pgettext("bound", "high")]
    grid = Grid(header, rows, gettext("A number beyond one of its bounds counts as that bound:"))
    return Explanation([grid] if rows else [], {"bounds": facts})


def explain_row(model: LinearModel, view: View, row: Table, steps: bool) -> Explanation:
    """Columns count from the average training row, and words from their absence."""
    schema, inputs = view.schema, _inputs(model, view.schema)
    decision, runner_up = view.decision_and_runner_up(model.probabilities(row, row.all_rows)[0])
    flags = totals(model.encoding.flags(row, row.all_rows)[0], None, len(inputs) - len(row.numbers))
    if model.flag_means is None:
        caption = gettext(
            "What each column adds to the sum for {decision} against {runner_up}, numbers counting"
            " from their means. Levels and blanks count from 0, not from the average training"
            " row, which this older model file does not hold:"
        )
    else:
        flags -= model.flag_means
        caption = gettext(
            "What each column adds to the sum for {decision} against {runner_up}, counting from"
            " the average training row:"
        )
    caption = caption.format(decision=schema.classes[decision], runner_up=schema.classes[runner_up])
    # The encoding has already centred the numbers.
    values = np.append(model.encoding.numbers(row, row.all_rows)[0], flags)
    terms = values * (model.weights[:, decision] - model.weights[:, runner_up])[: len(inputs)]
    features = np.array([each.feature for each in inputs], dtype=int)
    words = {}
    word_weights = _word_weights(model, len(inputs))
    texts = zip(schema.texts, row.texts, model.vocabularies, word_weights, strict=True)
    for column, bag, vocabulary, weights in texts:
        present = bag.over(vocabulary, row.all_rows).log1p()
        for place, value in zip(present.indices, present.data, strict=True):
            lead = weights[place, decision] - weights[place, runner_up]
            words[column.name, vocabulary[place]] = value * lead
    effects = effects_table(row, totals(features, terms, len(schema.features)), caption, words)
    return Explanation([], effects.facts) if steps else effects  # the working has the sum itself


def _inputs(model: LinearModel, schema: Schema) -> list[Input]:
    """The numbers, then the flags, in the order of the weights."""
    blank, known = pgettext("cell", "blank"), pgettext("cell", "known")
    inputs = [Input(feature, None, "") for feature in range(len(schema.numeric))]
    for feature, column in enumerate(schema.nominal, len(schema.numeric)):
        inputs.append(Input(feature, "blank", blank))
        inputs += [Input(feature, level, level) for level in column.levels]
    for feature in model.encoding.with_blanks:
        inputs += [Input(feature, "blank", blank), Input(feature, "known", known)]
    return inputs


def _word_weights(model: LinearModel, first_word: int) -> list[Floats]:
    """For each text column, [word, class]."""
    bounds = first_word + offsets([len(each) for each in model.vocabularies])
    return np.split(model.weights, bounds)[1:-1]
