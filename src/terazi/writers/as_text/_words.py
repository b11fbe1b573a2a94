"""The words of text columns that speak most for each class."""

import numpy as np

from terazi.compute.arrays import Floats
from terazi.messages.document import Block, Grid
from terazi.messages.translation import gettext
from terazi.writers.as_text._classes import classes_left_out, commonest_classes
from terazi.writers.explanation import Explanation
from terazi.writers.view import View

MOST_WORDS = 12


def top_words(view: View, vocabularies: list[list[str]], scores: list[Floats]) -> Explanation:
    """For each text column and class, the words with the highest `scores` [word, class]."""
    blocks: list[Block] = []
    schema, shown, facts = view.schema, commonest_classes(view), {}
    names = [schema.classes[label] for label in shown]
    for column, vocabulary, word_scores in zip(schema.texts, vocabularies, scores, strict=True):
        facts[column.name] = by_class = {
            label: _highest(vocabulary, class_scores)
            for label, class_scores in zip(schema.classes, word_scores.T, strict=True)
        }
        rows = [[name, " ".join(by_class[name])] for name in names]
        caption = gettext("The words in {column} that speak most for each class:")
        header = [gettext("class"), gettext("words")]
        blocks.append(Grid(header, rows, caption.format(column=column.name), labels=2))
        blocks += classes_left_out(shown, len(by_class))
    return Explanation(blocks, {"words": facts})


def _highest(vocabulary: list[str], scores: Floats) -> list[str]:
    order = np.argsort(-scores, kind="stable")[:MOST_WORDS]
    return [vocabulary[place] for place in order if scores[place] > 0]
