"""Learning a network from a table."""

import os
from collections.abc import Sequence
from typing import get_args

import numpy as np

from terazi.bayesnet.counting import Observations, expectation_maximisation
from terazi.bayesnet.files import read
from terazi.bayesnet.graph import parents_first
from terazi.bayesnet.network import Network
from terazi.bayesnet.nodes import Node
from terazi.bayesnet.search import Criterion, Search
from terazi.compute.arrays import MISSING, Ints
from terazi.data.bands import band_codes, band_names, equal_frequency
from terazi.data.cells import Cells
from terazi.data.columns.identifiers import is_identifier
from terazi.data.columns.kinds import kind_of, unreadable_notices
from terazi.data.columns.levels import all_levels, level_codes, merge_notices
from terazi.data.columns.reader import ColumnReader
from terazi.data.reading.inference import measured_column
from terazi.data.reading.sources import read_cells
from terazi.messages.errors import InputError, Notice
from terazi.messages.message import english
from terazi.messages.names import locate
from terazi.messages.notices import warn
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import quote, quoted
from terazi.options.keywords import function_of
from terazi.options.networks import Arcs, LearnOptions

CRITERIA = get_args(Criterion)
MOST_NUMBERS_AS_STATES = 10


@function_of(LearnOptions, listed=("ignore",))
def learn(options: LearnOptions) -> Network:
    """Learn a network from a path or a frame. An arc is (parent, child), or "parent->child".

    Blanks are shared out by EM. A numeric column with more than ten values is cut into bands of
    equal frequency.
    """
    cells, structure = read_cells(options.data, options), options.structure
    warn(cells.notices)
    if not cells.n_rows:
        raise InputError(gettext("{source} has no rows.").format(source=cells.source))
    if isinstance(structure, str | os.PathLike):
        structure = read(structure)
    nodes = structure.nodes if isinstance(structure, Network) else {}
    left_out = {cells.name(name) for name in options.ignore}
    names = list(nodes) or [name for name in cells.columns if name not in left_out]
    columns = {name: _coded(cells, name, options, nodes.get(name)) for name in names}
    coded = {name: column for name, column in columns.items() if column is not None}
    if not coded:
        message = gettext("{source} has no column that can be a variable.")
        raise InputError(message.format(source=cells.source))
    names = list(coded)
    weights = np.ones(cells.n_rows) if cells.weights is None else cells.weights
    observations = Observations(
        np.array([codes for _, codes in coded.values()]),
        [len(states) for states, _ in coded.values()],
        weights,
    )
    if structure is None:
        parents = _searched_parents(observations, names, options)
    else:
        arcs = structure.arcs if isinstance(structure, Network) else structure
        parents = parents_from(arcs, names)
    tables = observations.tables(parents, options.smoothing)
    if any(observations.has_blanks):
        tables = expectation_maximisation(observations, parents, options.smoothing, tables)
    return Network(
        {
            name: Node(coded[name][0], tables[v], [names[p] for p in parents[v]])
            for v, name in enumerate(names)
        }
    )


def _searched_parents(
    observations: Observations, names: Sequence[str], options: LearnOptions
) -> list[list[int]]:
    place = locate(options.criterion, CRITERIA, gettext("There is no criterion {name}."))
    required = parents_from(options.required, names)
    forbidden = set(_numbered(options.forbidden, names))
    for parent, child in forbidden:
        if parent in required[child]:
            message = gettext("The arc {parent}->{child} is both required and forbidden.")
            raise InputError(message.format(parent=names[parent], child=names[child]))
    search = Search(observations, CRITERIA[place], options.max_parents, required, forbidden)
    return search.best_parents(parents_first(required, names))


def parents_from(arcs: Arcs, names: Sequence[str]) -> list[list[int]]:
    parents: list[list[int]] = [[] for _ in names]
    for parent, child in dict.fromkeys(_numbered(arcs, names)):
        parents[child].append(parent)
    parents_first(parents, names)  # refuses a cycle
    return parents


def _numbered(arcs: Arcs, names: Sequence[str]) -> list[tuple[int, int]]:
    pairs = []
    for arc in [arcs] if isinstance(arcs, str) else arcs:
        ends = arc.split("->") if isinstance(arc, str) else arc
        if len(ends) != 2:
            raise InputError(
                gettext('Write an arc as "PARENT->CHILD", not {arc!r}.').format(arc=arc)
            )
        parent, child = (
            locate(end, names, gettext("An arc names no known column: {name}.")) for end in ends
        )
        pairs.append((parent, child))
    return pairs


def _coded(
    cells: Cells, name: str, options: LearnOptions, node: Node | None
) -> tuple[tuple[str, ...], Ints] | None:
    """A column's states and codes, or None if it can be no variable."""
    reader = ColumnReader(cells, cells.name(name), options)
    if node is not None:
        codes = level_codes(reader, node.states)
        if len(unknown := reader.text.filter(codes == MISSING).drop_nulls()):
            message = gettext("{column} holds {value}, but its states are {states}.").format(
                column=quote(name), value=quote(unknown[0]), states=quoted(node.states)
            )
            raise InputError(message)
        return tuple(node.states), codes
    if not reader.is_readable:
        warn(unreadable_notices([reader]))
        return None
    kind = kind_of(reader)
    if kind in ("numeric", "date") and reader.n_values > MOST_NUMBERS_AS_STATES:
        column = measured_column(reader, kind)
        values = reader.values(column)
        cuts = equal_frequency(values, np.ones(len(values)), options.bins)
        message = ngettext(
            "{column} was cut into {count} band of equal frequency.",
            "{column} was cut into {count} bands of equal frequency.",
            len(cuts) + 1,
        ).format(column=quote(name), count=len(cuts) + 1)
        warn([Notice("banded-column", message)])
        return tuple(map(english, band_names(column, cuts))), band_codes(values, cuts)
    if kind == "text" or not reader.n_values or is_identifier(reader, kind):
        message = gettext(
            "{column} is left out: it is blank, or nearly every row has its own value."
        )
        warn([Notice("identifier-column", message.format(column=quote(name)))])
        return None
    states = all_levels(reader)
    warn(merge_notices(reader, states))
    return states, level_codes(reader, states)
