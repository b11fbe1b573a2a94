"""The step that derives scores from the words of text columns."""

from typing import Annotated

from msgspec import Meta

from terazi.data.schema import Schema
from terazi.learners.preparation.text_scores import TextScores, WordWeights
from terazi.messages.translation import gettext
from terazi.modelfile.parts.scored_classes import read_classes
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import BaseRecord, Member, Pending, StepRecord
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer


class TextRecord(BaseRecord, frozen=True):
    column: str
    classes: list[int]
    vocabulary: list[str]
    weights: Member


class Record(StepRecord, frozen=True):
    texts: Annotated[list[TextRecord], Meta(min_length=1)]


def to_record(step: TextScores, writer: Writer) -> Record:
    texts = [
        TextRecord(
            column=text.column,
            classes=text.classes.tolist(),
            vocabulary=text.vocabulary,
            weights=writer.array(text.weights),
        )
        for text in step.texts
    ]
    return Record(texts=texts)


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[TextScores]:
    require(
        {each.column for each in record.texts} <= {column.name for column in schema.texts},
        gettext("It refers to a text column that does not exist."),
    )
    texts = [_text(each, schema, reader) for each in record.texts]
    return lambda: TextScores(texts=[each() for each in texts])


def _text(record: TextRecord, schema: Schema, reader: Reader) -> Pending[WordWeights]:
    n_words = len(record.vocabulary)
    classes = read_classes(record.classes, schema)
    weights = reader.floats(record.weights, n_words, len(classes), low=-1e50, high=1e50)
    return lambda: WordWeights(record.column, classes, record.vocabulary, weights())
