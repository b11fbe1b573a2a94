"""Learning a network from a table."""

import os
import warnings
from collections.abc import Iterable, Sequence
from typing import Any, get_args

import numpy as np

from terazi.bayesnet.counting import Observations, expectation_maximisation
from terazi.bayesnet.files import read
from terazi.bayesnet.graph import parents_first
from terazi.bayesnet.network import Network, Node
from terazi.bayesnet.search import Criterion, Search
from terazi.compute.arrays import MISSING, Ints
from terazi.data.bands import band_codes, band_names, equal_frequency
from terazi.data.cells import Cells
from terazi.data.columns import ColumnReader
from terazi.data.identifiers import is_identifier
from terazi.data.schema import Column
from terazi.data.sources import read_cells
from terazi.messages.errors import InputError, Notice, whole, within
from terazi.messages.names import locate
from terazi.messages.translation import gettext
from terazi.messages.wording import quote, quoted
from terazi.options.reading import FileOptions

Arcs = Iterable[tuple[str, str] | str]
CRITERIA = get_args(Criterion)
MOST_NUMBERS_AS_STATES = 10


def learn(
    data: Any,
    *,
    structure: Network | os.PathLike[str] | str | Arcs | None = None,
    criterion: Criterion = "bic",
    max_parents: int = 4,
    required: Arcs = (),
    forbidden: Arcs = (),
    smoothing: float = 1.0,
    bins: int = 4,
    ignore: Sequence[str] = (),
    **reading: Any,
) -> Network:
    """Learn a network from a path or a frame. An arc is (parent, child), or "parent->child".

    With a `structure` (a network, its file, or arcs) only the tables are learned. `smoothing` is
    added to every count, and blanks are shared out by EM. A numeric column with more than ten
    values is cut into `bins` bands of equal frequency.
    """
    options = FileOptions.from_keywords(reading)
    cells, added = read_cells(data, options), within("smoothing", smoothing, 0, 1e12)
    for notice in cells.notices:
        warnings.warn(notice, stacklevel=2)
    if not cells.n_rows:
        raise InputError(f"{cells.source} has no rows.")
    if isinstance(structure, str | os.PathLike):
        structure = read(structure)
    given = structure.nodes if isinstance(structure, Network) else {}
    left_out = {cells.name(name) for name in ([ignore] if isinstance(ignore, str) else ignore)}
    names = list(given) or [name for name in cells.columns if name not in left_out]
    columns = {
        name: _coded(cells, name, options, given.get(name), whole("bins", bins, 2))
        for name in names
    }
    coded = {name: column for name, column in columns.items() if column is not None}
    if not coded:
        raise InputError(f"{cells.source} has no column that can be a variable.")
    names = list(coded)
    weights = np.ones(cells.n_rows) if cells.weights is None else cells.weights
    seen = Observations(
        np.array([codes for _, codes in coded.values()]),
        [len(states) for states, _ in coded.values()],
        weights,
    )
    if structure is not None:
        parents = parents_from(
            structure.arcs if isinstance(structure, Network) else structure, names
        )
    else:
        criterion = CRITERIA[locate(criterion, CRITERIA, gettext("There is no criterion {name}."))]
        needed, banned = parents_from(required, names), set(_numbered(forbidden, names))
        for parent, child in banned:
            if parent in needed[child]:
                raise InputError(
                    f"The arc {names[parent]}->{names[child]} is both required and forbidden."
                )
        search = Search(seen, criterion, whole("max_parents", max_parents, 0), needed, banned)
        parents = search.best_parents(parents_first(needed, names))
    tables = seen.tables(parents, added)
    if any(seen.has_blanks):
        tables = expectation_maximisation(seen, parents, added, tables)
    return Network(
        {
            name: Node(coded[name][0], tables[v], [names[p] for p in parents[v]])
            for v, name in enumerate(names)
        }
    )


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
            raise InputError(f'Write an arc as "PARENT->CHILD", not {arc!r}.')
        parent, child = (
            locate(end, names, gettext("An arc names no known column: {name}.")) for end in ends
        )
        pairs.append((parent, child))
    return pairs


def _coded(
    cells: Cells, name: str, options: FileOptions, given: Node | None, bins: int
) -> tuple[tuple[str, ...], Ints] | None:
    """A column's states and codes, or None if it can be no variable."""
    reader = ColumnReader(cells, cells.name(name), options)
    if given is not None:
        codes = reader.codes(tuple(given.states))
        if len(unknown := reader.text.filter(codes == MISSING).drop_nulls()):
            raise InputError(
                f"{quote(name)} holds {quote(unknown[0])}, but its states are"
                f" {quoted(given.states)}."
            )
        return tuple(given.states), codes
    kind = reader.kind()
    if kind in ("numeric", "date") and reader.n_values > MOST_NUMBERS_AS_STATES:
        values = reader.numbers(kind)
        cuts = equal_frequency(values, np.ones(len(values)), bins)
        message = f"{quote(name)} was cut into {len(cuts) + 1} bands of equal frequency."
        warnings.warn(Notice("banded-column", message), stacklevel=3)
        return band_names(Column(name, kind), cuts), band_codes(values, cuts)
    if kind == "text" or not reader.n_values or is_identifier(reader, kind):
        message = f"{quote(name)} is left out: it is blank, or nearly every row has its own value."
        warnings.warn(Notice("identifier-column", message), stacklevel=3)
        return None
    states = reader.column("nominal").levels
    for notice in reader.merges:
        warnings.warn(notice, stacklevel=3)
    return states, reader.codes(states)
