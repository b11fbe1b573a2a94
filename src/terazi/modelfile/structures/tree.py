"""A decision tree."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from terazi.compute.arrays import Floats, offsets
from terazi.data.schema import Schema
from terazi.learners.tree.model import Tree
from terazi.learners.tree.walking import Branches
from terazi.learners.tree.workspace import LEAF, MANY_WAY, SUBSET, THRESHOLD
from terazi.messages.translation import gettext
from terazi.modelfile.parts.series import MOST_POINTS
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import Count, Member, ModelRecord, Pending, PositiveCount
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer


class Record(ModelRecord, frozen=True):
    n_nodes: PositiveCount
    n_members: Count
    test: Member
    feature: Member
    threshold: Member
    first_child: Member
    n_children: Member
    subset: Member
    members: Member
    counts: Member
    smoothing: Annotated[float, Meta(ge=0)]


def to_record(tree: Tree, writer: Writer) -> Record:
    branches = tree.branches
    return Record(
        n_nodes=len(tree.counts),
        n_members=len(branches.members),
        test=writer.array(branches.test),
        feature=writer.array(branches.feature),
        threshold=writer.array(branches.threshold),
        first_child=writer.array(branches.first_child),
        n_children=writer.array(branches.n_children),
        subset=writer.array(branches.subset),
        members=writer.array(branches.members),
        counts=writer.array(tree.counts),
        smoothing=tree.smoothing,
    )


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[Tree]:
    n_nodes, n_members = record.n_nodes, record.n_members
    # Pruning may leave members that no node uses, so the nodes alone do not bound them.
    require(
        n_members <= MOST_POINTS + n_nodes * max(schema.level_counts, default=0),
        gettext("The declared size of a tree's subsets is over the limit."),
    )
    test = reader.array(record.test, np.int8, n_nodes, low=LEAF, high=SUBSET)
    feature = reader.ints(record.feature, n_nodes, low=0, high=max(len(schema.features) - 1, 0))
    threshold = reader.floats(record.threshold, n_nodes)
    first_child = reader.ints(record.first_child, n_nodes, low=0, high=n_nodes)
    n_children = reader.ints(record.n_children, n_nodes, low=0, high=n_nodes)
    subset = reader.ints(record.subset, n_nodes, 2, low=0, high=n_members)
    members = reader.array(record.members, np.int32, n_members)
    counts = reader.floats(record.counts, n_nodes, len(schema.classes), low=0, high=1e200)

    def build() -> Tree:
        branches = Branches(
            test=test(),
            feature=feature(),
            threshold=threshold(),
            first_child=first_child(),
            n_children=n_children(),
            subset=subset(),
            members=members(),
        )
        tree = Tree(branches=branches, counts=counts(), smoothing=record.smoothing)
        _check_tests(branches, schema)
        _check_links(branches, tree.sizes)
        return tree

    return build


def _check_tests(branches: Branches, schema: Schema) -> None:
    inner = np.flatnonzero(branches.test != LEAF)
    require(
        schema.features or not len(inner), gettext("A tree tests a column that does not exist.")
    )
    test, feature = branches.test[inner], branches.feature[inner]
    n_levels = np.array([len(column.levels) for column in schema.features], dtype=int)[feature]
    require(
        ((test == THRESHOLD) == (feature < len(schema.numeric))).all(),
        gettext("A tree's test does not fit its column."),
    )
    require(
        (branches.n_children[inner] == np.where(test == MANY_WAY, n_levels, 2)).all(),
        gettext("A tree's branches are missing."),
    )
    require(
        np.array_equal(inner, np.flatnonzero(branches.n_children)), gettext("A leaf has branches.")
    )
    require(
        (np.diff(branches.subset[branches.test == SUBSET]) > 0).all(),
        gettext("A tree's subset is empty."),
    )


def _check_links(branches: Branches, sizes: Floats) -> None:
    """Every node but the root is the child of one earlier node, and weights add up."""
    inner = np.flatnonzero(branches.n_children)
    parents = inner[np.argsort(branches.first_child[inner])]
    starts = 1 + offsets(branches.n_children[parents])
    is_tiled = np.array_equal(starts, np.append(branches.first_child[parents], len(sizes)))
    require(
        is_tiled and (branches.first_child[inner] > inner).all(),
        gettext("The nodes form no tree."),
    )
    below = np.add.reduceat(sizes, starts[:-1]) if len(inner) else np.empty(0)
    require(sizes[0] > 0 and (below > 0).all(), gettext("A tree's split has no rows."))
    require(
        np.allclose(below, sizes[parents], atol=0),
        gettext("A node's rows are not those of its branches."),
    )
