"""What the table page shows: the classes, one page of columns, and how the file was read."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from werkzeug.datastructures import MultiDict

from terazi.data.distributions import Distribution
from terazi.data.reading import previews
from terazi.data.schema import Column
from terazi.messages.document import number
from terazi.messages.doubts import doubt_of
from terazi.messages.names import fold
from terazi.messages.translation import N_, gettext, ngettext
from terazi.messages.wording import listing, sentences
from terazi.options.command_line import command_line
from terazi.options.jobs import DescribeOptions
from terazi.report.dataset import class_sizes
from terazi.report.palette import COLOURS
from terazi.web import table_questions
from terazi.web.reading_form import reading_options, reading_query
from terazi.web.table_changes import AS_FOUND, given_kind, survey_of

COLUMNS_A_PAGE = 48
FIRST_ROWS = 6
FIRST_LINES = 8
MOST_CLASSES_SHOWN = 24
MOST_LEVELS_TO_ORDER = 30
MOST_NAMES_LISTED = 1000
CLASS_COLOURS = COLOURS[:6]
"""The others are too dark for a dark page."""
KIND_NAMES = {
    "numeric": N_("Numbers"),
    "nominal": N_("Categories"),
    "ordinal": N_("Ordered levels"),
    "text": N_("Free text"),
    "ignore": N_("Left out"),
}

Choices = list[tuple[str, str]]
"""Values and their labels."""

sheets_of = lru_cache(maxsize=64)(previews.sheet_names)


@dataclass(frozen=True)
class Bar:
    """`parts` are each class's colour and its length, as a percentage of the longest bar."""

    label: str
    size: float
    parts: list[tuple[str, float]]


@dataclass(frozen=True)
class ColumnCard:
    """`kinds` are the labels of its choices, by value. With `ends`, `bars` are a histogram."""

    place: int
    name: str
    kind: str
    kinds: dict[str, str]
    blanks: int
    order: tuple[str, ...]
    bars: list[Bar]
    n_others: int
    ends: tuple[str, ...]


class TableView:
    def __init__(self, path: Path, args: MultiDict[str, str]) -> None:
        self.path, self.table, self._query = path, survey_of(path, args), reading_query(args)
        self.dataset, self.sheets = self.table.dataset, sheets_of(path)
        self.question = table_questions.blocking_question(path, self.table)
        self.warnings = table_questions.warnings(self.table)
        self.command = command_line("describe", DescribeOptions(path, **reading_options(args)))

        self.find = args.get("find", "")
        wanted, others = fold(self.find), (n for n in self.table.names if n != self.table.target)
        self.found = [name for name in others if wanted in fold(name)]
        self.n_pages = max(-(-len(self.found) // COLUMNS_A_PAGE), 1)
        self.page = min(max(args.get("page", 1, type=int), 1), self.n_pages)
        self.shown = self.found[(self.page - 1) * COLUMNS_A_PAGE :][:COLUMNS_A_PAGE]

    @property
    def size(self) -> str:
        if self.dataset is None:
            return ""
        rows, columns = self.dataset.table.n_cases, len(self.table.names)
        left_out = [
            name
            for name, column in self.table.columns.items()
            if column.kind == "ignored" and name != self.table.options.weight
        ]
        size = ngettext(
            "{rows:,} row and {columns:,} columns.", "{rows:,} rows and {columns:,} columns.", rows
        )
        unused = gettext("Left out: {columns}.").format(columns=listing(left_out, 5))
        return sentences(size.format(rows=rows, columns=columns), unused if left_out else "")

    @property
    def names_to_choose(self) -> list[str]:
        """Of a very wide table, only its ends and the columns in sight or in use."""
        names = self.table.names
        if len(names) <= MOST_NAMES_LISTED:
            return names
        ends = [*names[:COLUMNS_A_PAGE], *names[-COLUMNS_A_PAGE:]]
        listed = {*ends, *self.shown, self.table.target, self.table.options.weight}
        return [name for name in names if name in listed]

    @property
    def column_in_question(self) -> str | None:
        """A kind that does not fit is questioned where it was chosen."""
        doubt = doubt_of(self.table.problem) if self.table.problem else None
        in_sight = [name for name in (doubt.columns if doubt else ()) if name in self.shown]
        return next((name for name in in_sight if self._given_kind(name) != AS_FOUND), None)

    @property
    def has_class_colours(self) -> bool:
        return self.dataset is not None and self.dataset.table.n_classes <= len(CLASS_COLOURS)

    def classes(self) -> tuple[list[Bar], int]:
        """The commonest, and the number of others."""
        if self.dataset is None:
            return [], 0
        sizes, colours = class_sizes(self.dataset.table), self._colours()
        bars = [
            Bar(name, size, [(colour, 100 * size / sizes.max())])
            for name, size, colour in zip(
                self.dataset.table.schema.classes, sizes.tolist(), colours, strict=True
            )
        ]
        bars.sort(key=lambda bar: -bar.size)
        return bars[:MOST_CLASSES_SHOWN], len(bars[MOST_CLASSES_SHOWN:])

    def first_rows(self) -> tuple[list[str], list[tuple[str, ...]]]:
        """The names and rows of the columns in sight, with the class first."""
        names = [*filter(None, [self.table.target]), *self.shown]
        columns = (self.table.first_cells(name, FIRST_ROWS) for name in names)
        return names, list(zip(*columns, strict=True))

    def first_lines(self) -> dict[int, str]:
        wanted = range(1, FIRST_LINES + 1)
        return previews.numbered_lines(self.path, self.table.options.encoding, wanted)

    def settings(self) -> list[tuple[str, str, Choices]]:
        """Each one's option, label and choices."""
        of_text = [
            ("encoding", gettext("How letters are saved"), table_questions.ENCODING_NAMES),
            ("separator", gettext("What separates the cells"), table_questions.SEPARATOR_NAMES),
        ]
        settings = [
            *(of_text if previews.is_text(self.path) else ()),
            ("header", gettext("The first row"), table_questions.HEADER_NAMES),
            ("decimal", gettext("How numbers are written"), table_questions.DECIMAL_NAMES),
            ("dates", gettext("How dates are written"), table_questions.DATE_NAMES),
        ]
        return [(option, label, _choices(names)) for option, label, names in settings]

    def weight_kinds(self) -> Choices:
        """Empty for a table without weights."""
        has_weights = self.table.options.weight or (self.dataset and self.dataset.table.weighting)
        return _choices(table_questions.WEIGHT_NAMES) if has_weights else []

    def cards(self) -> list[ColumnCard]:
        places = {name: place for place, name in enumerate(self.table.names)}
        return [self._card(places[name], name) for name in self.shown]

    def _card(self, place: int, name: str) -> ColumnCard:
        column, spread = self.table.columns.get(name), self.table.distribution(name)
        kind, kinds = self._kinds(name, column)
        is_ordered = column is not None and column.kind == "ordinal"
        levels = column.levels if column and is_ordered else ()
        return ColumnCard(
            place,
            name,
            kind,
            kinds,
            self.dataset.missing.get(name, 0) if self.dataset else 0,
            levels if len(levels) <= MOST_LEVELS_TO_ORDER else (),
            self._bars(spread) if spread else [],
            spread.n_others if spread else 0,
            tuple(_end(column, end) for end in spread.ends or ()) if column and spread else (),
        )

    def _kinds(self, name: str, column: Column | None) -> tuple[str, dict[str, str]]:
        """The one in force, and those on offer."""
        if name == self.table.options.weight:
            return AS_FOUND, {AS_FOUND: gettext("Each row's weight")}
        kind = given = self._given_kind(name)
        kinds = {each: gettext(label) for each, label in KIND_NAMES.items()}
        if given != AS_FOUND or column is None:
            kinds[AS_FOUND] = gettext("As terazi finds it")
        elif column.kind == "date":
            kinds = {AS_FOUND: gettext("Dates"), **kinds}
        else:
            kind = "ignore" if column.kind == "ignored" else column.kind
        if kind != "ordinal" and not 2 <= self.table.n_values(name) <= MOST_LEVELS_TO_ORDER:
            del kinds["ordinal"]
        return kind, kinds

    def _given_kind(self, name: str) -> str:
        return given_kind(self._query, name, self.table.names)

    def _colours(self) -> list[str]:
        """One for each class, or the same for all where there are too many to tell apart."""
        count = self.dataset.table.n_classes if self.dataset else 0
        return list(CLASS_COLOURS[:count]) if self.has_class_colours else [COLOURS[0]] * count

    def _bars(self, spread: Distribution) -> list[Bar]:
        sizes, colours = spread.weights.sum(axis=1), self._colours()
        by_colour = spread.weights if self.has_class_colours else sizes[:, None]
        lengths = (100 * by_colour / sizes.max()).round(1).tolist()
        labels = spread.labels or [""] * len(sizes)
        return [
            Bar(label, size, list(zip(colours, parts, strict=False)))
            for label, size, parts in zip(labels, sizes.tolist(), lengths, strict=True)
        ]


def _choices(names: dict[str, str]) -> Choices:
    return [(value, gettext(name)) for value, name in names.items()]


def _end(column: Column, value: float) -> str:
    if column.kind != "numeric" or column.is_clock:
        return column.spell(value)
    return number(value, ",.0f" if 10_000 <= abs(value) < 1e15 else ",.5g")
