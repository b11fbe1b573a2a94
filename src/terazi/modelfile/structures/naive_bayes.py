"""Naive Bayes."""

from terazi.data.schema import Schema
from terazi.learners.bayes.naive import NaiveBayesModel
from terazi.messages.translation import gettext
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import Member, ModelRecord, Pending
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer


class Record(ModelRecord, frozen=True):
    prior: Member
    means: Member
    deviations: Member
    levels: list[Member]
    vocabularies: list[list[str]]
    words: list[Member]


def to_record(model: NaiveBayesModel, writer: Writer) -> Record:
    return Record(
        prior=writer.array(model.prior),
        means=writer.array(model.means),
        deviations=writer.array(model.deviations),
        levels=[writer.array(table) for table in model.levels],
        vocabularies=model.vocabularies,
        words=[writer.array(table) for table in model.words],
    )


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[NaiveBayesModel]:
    require(
        len(record.levels) == len(schema.nominal)
        and len(record.words) == len(record.vocabularies) == len(schema.texts),
        gettext("A column has no table."),
    )
    n_classes = len(schema.classes)
    prior = reader.distributions(record.prior, n_classes)
    means = reader.floats(record.means, len(schema.numeric), n_classes)
    deviations = reader.floats(record.deviations, len(schema.numeric), n_classes, low=0)
    levels = [
        reader.probabilities(member, count, n_classes)
        for member, count in zip(record.levels, schema.level_counts, strict=True)
    ]
    words = [
        reader.probabilities(member, len(vocabulary), n_classes)
        for member, vocabulary in zip(record.words, record.vocabularies, strict=True)
    ]
    return lambda: NaiveBayesModel(
        prior=prior(),
        means=means(),
        deviations=deviations(),
        levels=[table() for table in levels],
        vocabularies=record.vocabularies,
        words=[table() for table in words],
    )
