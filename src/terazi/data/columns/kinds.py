"""Each column's kind: as the user gave it, or as its cells show it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import polars as pl

from terazi.data import dates, numerals
from terazi.data.cells import Cells
from terazi.data.columns.identifiers import is_identifier
from terazi.data.columns.reader import ColumnReader
from terazi.data.columns.short_columns import readers_of
from terazi.data.columns.spellings import FEW
from terazi.data.columns.threads import map_columns
from terazi.data.schema import Kind
from terazi.data.words import count_words
from terazi.messages.doubts import Doubt, with_doubt
from terazi.messages.errors import InputError, Notice
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import quote, quoted
from terazi.options.reading import FileOptions, TableOptions


@dataclass(frozen=True, eq=False)
class TypedColumns:
    """A reader and a kind for every column of `cells` but the target."""

    cells: Cells
    readers: dict[str, ColumnReader]
    kinds: dict[str, Kind]


def given_kinds(
    cells: Cells,
    options: TableOptions,
    target: str,
    roles: Iterable[str | None],
    ordinal: Iterable[str] = (),
) -> dict[str, Kind]:
    """The kinds that the options name. A column with one of the other `roles` is no feature."""
    requests: list[tuple[Kind, str]] = [
        *(("nominal", name) for name in options.nominal),
        *(("nominal" if name == target else "ordinal", name) for name in ordinal),
        *(("numeric", name) for name in options.numeric),
        *(("text", name) for name in options.text),
        *(("ignored", name) for name in options.ignore),
        *(("ignored", name) for name in roles if name is not None),
    ]
    kinds: dict[str, Kind] = {}
    for kind, wanted in requests:
        name = cells.name(wanted)
        if kinds.setdefault(name, kind) != kind:
            message = gettext("The column {column} cannot be both {kind} and {other}.")
            raise InputError(message.format(column=quote(name), kind=kinds[name], other=kind))
    if kinds.get(target) == "ignored":
        message = gettext(
            "{column} is the class column, so it cannot be left out or have another role."
            " Name another with --target."
        )
        raise InputError(message.format(column=quote(target)))
    return kinds


def type_columns(
    cells: Cells,
    options: FileOptions,
    target: str,
    given: Mapping[str, Kind],
    *,
    keep_identifiers: bool = False,
) -> TypedColumns:
    """Identifiers are left out, unless every column is one."""
    readers = readers_of(cells, {name: options for name in cells.columns if name != target})

    def examine(name: str) -> tuple[Kind, bool]:
        if name in given:
            return given[name], False
        kind = kind_of(readers[name])
        return kind, not keep_identifiers and is_identifier(readers[name], kind)

    examined = dict(zip(readers, map_columns(examine, readers, cells.n_rows), strict=True))
    kinds = {name: kind for name, (kind, _) in examined.items()}
    identifiers = [name for name, (_, identifies) in examined.items() if identifies]
    if 0 < len(identifiers) < sum(kind != "ignored" for kind in kinds.values()):
        kinds |= dict.fromkeys(identifiers, "ignored")
        message = gettext(
            "Left out {columns}, which only names the rows. --numeric or --nominal keeps it."
        ).format(columns=quoted(identifiers))
        doubt = Doubt("identifier", tuple(identifiers))
        cells = cells.with_notices(with_doubt(Notice("identifier-column", message), doubt))
    unreadable = unreadable_notices(readers[name] for name in readers if name not in given)
    return TypedColumns(cells.with_notices(*unreadable), readers, kinds)


def unreadable_notices(columns: Iterable[ColumnReader]) -> tuple[Notice, ...]:
    names = [column.name for column in columns if not column.is_readable]
    message = ngettext(
        "Left out {columns}, which cannot be read as numbers, dates or text. To use it, convert it"
        " or make a column of each part.",
        "Left out {columns}, which cannot be read as numbers, dates or text. To use them, convert"
        " them or make a column of each part.",
        len(names),
    ).format(columns=quoted(names, len(names)))
    return (Notice("unreadable-column", message),) if names else ()


def kind_of(column: ColumnReader) -> Kind:
    if not column.is_readable:
        return "ignored"
    declared = column.cells.declared.get(column.name)
    if declared and declared.kind != "text":
        return declared.kind
    if column.is_typed:
        return "numeric" if column.raw.dtype.is_numeric() else "date"
    if kind := column.evident_kind:
        return kind
    sample = column.sample
    if numerals.evidence(sample)[1] >= 0.25 and _is_numeric(column):
        return "numeric"
    if column.is_clock:
        return "numeric"
    if _are_dates(sample):
        return "date"
    prose = count_words(sample) >= (1.01 if declared else 3) * len(sample) > 0
    return "text" if prose and sample.n_unique() > min(len(sample) / 2, 200) else "nominal"


def _is_numeric(column: ColumnReader) -> bool:
    """A few words among many numbers leave it numeric, so that reading it names them."""
    if numerals.are_codes(column.sample):
        return False
    values = column.parsed()
    rows = column.unread_rows(values)
    if not len(rows):
        return True
    n_numbers, words = values.drop_nulls().n_unique(), column.text.gather(rows)
    few = len(words) <= FEW * column.text.count()
    units = few and rows.to_list() == [0] and column.cells.from_text
    if _are_censored(values, words):
        return True
    return units or (few and n_numbers > 5) or (words.n_unique() <= 3 and n_numbers > 20)


def _are_censored(values: pl.Series, words: pl.Series) -> bool:
    """Measurements with limits such as <0.01. A scale such as 1, 2, 3, >3 is categories."""
    is_limit = numerals.are_limits(words)
    if not is_limit.any() or words.filter(~is_limit).n_unique() > 1:
        return False
    steps = values.drop_nulls().unique().sort().diff().drop_nulls()
    return bool((steps != 1).any())


def _are_dates(sample: pl.Series) -> bool:
    enough = (1 - FEW) * len(sample)
    return sample.str.contains(dates.SHAPE).sum() > enough and any(
        dates.parse(sample, day_first=day_first).count() > enough for day_first in (True, False)
    )
