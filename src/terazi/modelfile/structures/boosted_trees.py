"""Boosted trees."""

import numpy as np

from terazi.compute.arrays import offsets
from terazi.data.schema import Schema
from terazi.learners.boosting.model import BoostedTrees, Trees, n_outputs
from terazi.learners.boosting.workspace import MASK_BYTES, MOST_LEAVES, Nodes
from terazi.messages.translation import gettext
from terazi.modelfile.parts import binning
from terazi.modelfile.parts.binning import Record as BinningRecord
from terazi.modelfile.parts.series import Series
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import Member, ModelRecord, Pending, PositiveCount
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer

LARGEST_SCORE = 1e6


class Record(ModelRecord, frozen=True):
    binning: BinningRecord
    present: Member
    outputs: PositiveCount
    intercepts: Member
    bags: PositiveCount
    rounds: PositiveCount
    nodes: PositiveCount
    sizes: Member
    feature: Member
    first_child: Member
    left: Member
    value: Member
    weight: Member
    gain: Member
    losses: Series


def to_record(model: BoostedTrees, writer: Writer) -> Record:
    nodes = model.trees.nodes
    return Record(
        binning=binning.to_record(model.binning, writer),
        present=writer.array(model.present),
        outputs=len(model.intercepts),
        intercepts=writer.array(model.intercepts),
        bags=model.bags,
        rounds=model.rounds,
        nodes=len(nodes.value),
        sizes=writer.array(np.diff(model.trees.starts).astype(np.int32)),
        feature=writer.array(nodes.feature),
        first_child=writer.array(nodes.first_child),
        left=writer.array(nodes.left),
        value=writer.array(nodes.value),
        weight=writer.array(nodes.weight),
        gain=writer.array(nodes.gain),
        losses=Series.write(model.losses, writer),
    )


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[BoostedTrees]:
    n_trees, n_nodes = record.bags * record.rounds * record.outputs, record.nodes
    most_nodes = 2 * MOST_LEAVES - 1
    bins = binning.from_record(record.binning, schema, reader)
    present = reader.bools(record.present, len(schema.classes))
    intercepts = reader.floats(
        record.intercepts, record.outputs, low=-LARGEST_SCORE, high=LARGEST_SCORE
    )
    sizes = reader.ints(record.sizes, n_trees, low=1, high=most_nodes)
    feature = reader.ints(record.feature, n_nodes, low=0, high=len(schema.features) - 1)
    first_child = reader.ints(record.first_child, n_nodes, low=0, high=most_nodes)
    left = reader.array(record.left, np.uint8, n_nodes, MASK_BYTES)
    value = reader.floats(record.value, n_nodes, low=-LARGEST_SCORE, high=LARGEST_SCORE)
    weight = reader.floats(record.weight, n_nodes, low=0, high=1e200)
    gain = reader.floats(record.gain, n_nodes, low=0, high=1e200)
    losses = record.losses.read(reader)

    def build() -> BoostedTrees:
        nodes = Nodes(feature(), first_child(), left(), value(), weight(), gain())
        trees = Trees(offsets(sizes()), nodes)
        require(_form_trees(trees), gettext("The nodes form no tree."))
        model = BoostedTrees(bins(), trees, intercepts(), present(), record.bags, losses())
        require(n_outputs(model.present) == record.outputs, gettext("A class has no output."))
        return model

    return build


def _form_trees(trees: Trees) -> bool:
    """Whether each node but a root is the child of one earlier node of its own tree."""
    first_child, sizes = trees.nodes.first_child, np.diff(trees.starts)
    if trees.starts[-1] != len(first_child):
        return False
    parents = np.flatnonzero(first_child)
    roots, ends = (
        np.repeat(each, sizes)[parents] for each in (trees.starts[:-1], trees.starts[1:])
    )
    children = roots + first_child[parents]
    if not ((children > parents) & (children + 1 < ends)).all():
        return False
    reached = np.concatenate([trees.starts[:-1], children, children + 1])
    return bool(np.array_equal(np.sort(reached), np.arange(len(first_child))))
