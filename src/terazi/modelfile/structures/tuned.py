"""A model whose settings inner folds chose."""

from terazi.data.schema import Schema
from terazi.learners.wrappers.tuning import Tuned
from terazi.messages.translation import gettext
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import Count, Member, ModelRecord, Node, Pending
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer


class Record(ModelRecord, frozen=True):
    model: Node
    options: list[dict[str, str]]
    scores: Member
    chosen: Count


def to_record(tuned: Tuned, writer: Writer) -> Record:
    return Record(
        model=writer.node(tuned.model),
        options=tuned.options,
        scores=writer.array(tuned.scores),
        chosen=tuned.chosen,
    )


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[Tuned]:
    require(
        record.chosen < len(record.options),
        gettext("The chosen settings are not among those tried."),
    )
    model = reader.model(record.model, schema)
    scores = reader.floats(record.scores, len(record.options), blanks=True)
    return lambda: Tuned(
        model=model(), options=record.options, scores=scores(), chosen=record.chosen
    )
