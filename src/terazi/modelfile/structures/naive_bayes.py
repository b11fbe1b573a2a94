"""Naive Bayes."""

from typing import Annotated

from msgspec import Meta

from terazi.data.schema import Schema
from terazi.learners.bayes.naive import Counts, NaiveBayesModel
from terazi.messages.translation import gettext
from terazi.modelfile.reader import LARGEST, Reader
from terazi.modelfile.records import BaseRecord, Member, ModelRecord, Pending
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer


class CountsRecord(BaseRecord, frozen=True):
    smoothing: Annotated[float, Meta(ge=0, le=LARGEST)]
    classes: Member
    levels: list[Member]
    words: list[Member]


class Record(ModelRecord, frozen=True):
    prior: Member
    means: Member
    deviations: Member
    levels: list[Member]
    vocabularies: list[list[str]]
    words: list[Member]
    counts: CountsRecord | None = None


def to_record(model: NaiveBayesModel, writer: Writer) -> Record:
    return Record(
        prior=writer.array(model.prior),
        means=writer.array(model.means),
        deviations=writer.array(model.deviations),
        levels=[writer.array(table) for table in model.levels],
        vocabularies=model.vocabularies,
        words=[writer.array(table) for table in model.words],
        counts=_counts_record(model.counts, writer) if model.counts else None,
    )


def _counts_record(counts: Counts, writer: Writer) -> CountsRecord:
    return CountsRecord(
        smoothing=float(counts.smoothing),
        classes=writer.array(counts.classes),
        levels=[writer.array(table) for table in counts.levels],
        words=[writer.array(table) for table in counts.words],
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
    counts = record.counts and _counts(record.counts, record.vocabularies, schema, reader)
    return lambda: NaiveBayesModel(
        prior=prior(),
        means=means(),
        deviations=deviations(),
        levels=[table() for table in levels],
        vocabularies=record.vocabularies,
        words=[table() for table in words],
        counts=counts() if counts else None,
    )


def _counts(
    record: CountsRecord, vocabularies: list[list[str]], schema: Schema, reader: Reader
) -> Pending[Counts]:
    require(
        len(record.levels) == len(schema.nominal) and len(record.words) == len(vocabularies),
        gettext("A column has no table."),
    )
    n_classes = len(schema.classes)
    classes = reader.floats(record.classes, n_classes, low=0)
    levels = [
        reader.floats(member, count, n_classes, low=0)
        for member, count in zip(record.levels, schema.level_counts, strict=True)
    ]
    words = [
        reader.floats(member, len(vocabulary), n_classes, low=0)
        for member, vocabulary in zip(record.words, vocabularies, strict=True)
    ]
    return lambda: Counts(
        record.smoothing, classes(), [table() for table in levels], [table() for table in words]
    )
