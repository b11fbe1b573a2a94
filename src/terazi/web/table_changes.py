"""Applying one of the table page's forms to the reading choices in its address.

A field named for an option sets it, or adds to its list; one with `without_` before that name takes
from the list. `kind` is for each `column`, and `earlier` or `later` moves one of its levels.
"""

from collections.abc import Collection, Sequence
from pathlib import Path

from flask import abort
from werkzeug.datastructures import MultiDict

from terazi.api.survey import Survey, cells_of, survey
from terazi.messages.errors import InputError
from terazi.options.orders import Order
from terazi.options.reading import TableOptions
from terazi.web.reading_form import KINDS, SINGLE, Query, reading_options, reading_query, sent

AS_FOUND = "found"
"""The kind of a column that is left to terazi."""


def survey_of(path: Path, args: MultiDict[str, str]) -> Survey:
    return survey(path, TableOptions(**reading_options(args)))


def given_kind(query: Query, column: str, names: Collection[str]) -> str:
    for kind in KINDS:
        if any(_column_of(kind, entry, names) == column for entry in query.get(kind, ())):
            return kind
    return AS_FOUND


def changed(path: Path, args: MultiDict[str, str], form: MultiDict[str, str]) -> Query:
    before, query = survey_of(path, args), reading_query(args)
    if "sheet" in form:  # another sheet is another table
        query = {}
    for name in ("missing", "not_missing", "skip"):
        values = [*query.get(name, ()), *sent(form, name)]
        query[name] = [each for each in values if each not in sent(form, f"without_{name}")]
    query |= {name: sent(form, name) for name in SINGLE if name in form}
    for column in (*sent(form, "target"), *sent(form, "weight")):
        _set_kind(query, before, column, AS_FOUND)
    if "weight" in form:
        query.pop("weight_kind", None)
    if "target" in form and query.get("weight") == query["target"]:
        query |= {"weight": [], "weight_kind": []}
    for column in sent(form, "column"):
        if column not in before.names:
            abort(400)
        if "kind" in form:
            _set_kind(query, before, column, form["kind"])
        else:
            _set_kind(query, before, column, "ordinal", _moved_levels(before, column, form))
    return _without_lost_columns(path, reading_query(MultiDict(query)))


def _set_kind(
    query: Query, table: Survey, column: str, kind: str, levels: Sequence[str] = ()
) -> None:
    for each in KINDS:
        entries = query.get(each, ())
        query[each] = [entry for entry in entries if _column_of(each, entry, table.names) != column]
    if kind == "ordinal":
        query[kind].append(str(Order(column, tuple(levels or table.first_order(column)))))
    elif kind in KINDS:
        query[kind].append(column)


def _moved_levels(table: Survey, column: str, form: MultiDict[str, str]) -> list[str]:
    levels = list(table.columns[column].levels) if column in table.columns else []
    for level, step in [(sent(form, "earlier"), -1), (sent(form, "later"), 1)]:
        if level and level[0] in levels:
            place = max(levels.index(level[0]) + step, 0)
            levels.remove(level[0])
            levels.insert(place, level[0])
    return levels


def _column_of(kind: str, entry: str, names: Collection[str]) -> str:
    """An order is written size=S<M<L, and a name or a level may hold an equals sign too."""
    if kind != "ordinal":
        return entry
    starts = (entry[:place] for place, sign in enumerate(entry) if sign == "=")
    return next((start for start in starts if start in names), entry)


def _without_lost_columns(path: Path, query: Query) -> Query:
    """Another separator, header or encoding gives the columns other names."""
    try:
        names = cells_of(path, TableOptions(**reading_options(MultiDict(query)))).columns
    except InputError:
        return query
    if not set(query.get("weight", ())) <= names.keys():
        query["weight_kind"] = []
    for name in ("target", "weight", *KINDS):
        query[name] = [
            each for each in query.get(name, ()) if _column_of(name, each, names) in names
        ]
    return reading_query(MultiDict(query))
