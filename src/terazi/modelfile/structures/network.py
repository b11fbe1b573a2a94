"""A Bayesian network over the nominal columns and then the class."""

import graphlib

from terazi.data.schema import Schema
from terazi.learners.bayes.networks import NetworkModel, variable_sizes
from terazi.messages.translation import gettext
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import Count, Member, ModelRecord, Pending
from terazi.modelfile.validation import Damaged, require
from terazi.modelfile.writer import Writer


class Record(ModelRecord, frozen=True):
    parents: list[list[Count]]
    tables: list[Member]


def to_record(model: NetworkModel, writer: Writer) -> Record:
    return Record(parents=model.parents, tables=[writer.array(table) for table in model.tables])


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[NetworkModel]:
    sizes = variable_sizes(schema)
    require(
        len(record.parents) == len(record.tables) == len(sizes) and not schema.numeric,
        gettext("A column has no table."),
    )
    _check_arcs(record.parents)
    tables = [
        reader.distributions(member, *(sizes[parent] for parent in parents), size)
        for member, parents, size in zip(record.tables, record.parents, sizes, strict=True)
    ]
    return lambda: NetworkModel(parents=record.parents, tables=[table() for table in tables])


def _check_arcs(all_parents: list[list[int]]) -> None:
    for parents in all_parents:
        require(
            len(set(parents)) == len(parents) and max(parents, default=0) < len(all_parents),
            gettext("A variable's parent does not exist or occurs twice."),
        )
    try:
        graphlib.TopologicalSorter(dict(enumerate(all_parents))).prepare()
    except graphlib.CycleError:
        raise Damaged(gettext("The arcs form a cycle.")) from None
