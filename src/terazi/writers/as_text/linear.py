"""A linear model's weights, and what each column adds to a row's sum."""

from typing import Any

import numpy as np

from terazi.compute.arrays import Floats, offsets, totals
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.neural.linear import LinearModel
from terazi.messages.translation import gettext
from terazi.writers.as_text._effects import effects_table, strongest
from terazi.writers.as_text._weights import inputs_of, weight_blocks
from terazi.writers.as_text._words import top_words
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def shows_every_column(model: LinearModel) -> bool:
    return True


def describe(model: LinearModel, view: View) -> Explanation:
    first_word = len(inputs_of(model, view.schema))
    word_scores = [
        each - each.mean(axis=1, keepdims=True) for each in _word_weights(model, first_word)
    ]
    weights = Explanation(weight_blocks(model, view), _facts(model, view.schema))
    return weights + top_words(view, model.vocabularies, word_scores)


def _facts(model: LinearModel, schema: Schema) -> dict[str, Any]:
    """In the columns' own units. Two classes make one unit, which speaks for the second."""
    weights, biases, classes = model.weights, model.biases, schema.classes
    if len(classes) == 2:
        weights, biases, classes = np.diff(weights), np.diff(biases), classes[1:]
    n_numeric, inputs = len(schema.numeric), inputs_of(model, schema)
    raw = np.vstack([weights[:n_numeric] * model.encoding.scales[:, None], weights[n_numeric:]])
    thresholds = model.encoding.means @ raw[:n_numeric] - biases
    order = strongest(
        {i: np.abs(weights[i]).max() for i in range(len(inputs)) if weights[i].any()}, None
    )
    facts: dict[str, Any] = {
        "weights": [
            {
                "column": schema.features[inputs[i].feature].name,
                "value": inputs[i].value,
                "weight": dict(zip(classes, raw[i], strict=True)),
            }
            for i in order
        ],
        "thresholds": dict(zip(classes, thresholds, strict=True)),
    }
    if (bounds := model.encoding.bounds) is not None:
        facts["bounds"] = {
            schema.numeric[i].name: {"low": bounds[0, i], "high": bounds[1, i]}
            for i in order
            if i < n_numeric
        }
    return facts


def explain_row(model: LinearModel, view: View, row: Table, steps: bool) -> Explanation:
    """Columns count from the average training row, and words from their absence."""
    schema, inputs = view.schema, inputs_of(model, view.schema)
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


def _word_weights(model: LinearModel, first_word: int) -> list[Floats]:
    """For each text column, [word, class]."""
    bounds = first_word + offsets([len(each) for each in model.vocabularies])
    return np.split(model.weights, bounds)[1:-1]
