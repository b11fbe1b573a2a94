"""The library's doubts about a table, as questions in plain words with buttons for answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from terazi.api.survey import Survey
from terazi.data.reading.previews import encoding_samples, is_text, numbered_lines
from terazi.messages.doubts import Doubt, doubt_of
from terazi.messages.translation import N_, gettext, ngettext
from terazi.messages.wording import quote, quoted
from terazi.web.reading_form import Query

ENCODING_NAMES = {
    "cp1254": N_("Turkish Windows"),
    "cp1252": N_("Western European Windows"),
    "cp1250": N_("Central European Windows"),
    "cp1251": N_("Cyrillic Windows"),
    "utf-16": N_("UTF-16"),
    "utf-16-le": N_("UTF-16, little-endian"),
    "utf-16-be": N_("UTF-16, big-endian"),
}
SEPARATOR_NAMES = {
    ",": N_("Commas"),
    ";": N_("Semicolons"),
    "tab": N_("Tabs"),
    "|": N_("Vertical bars"),
    "space": N_("Spaces"),
}
DECIMAL_NAMES = {".": N_("A point marks the decimals"), ",": N_("A comma marks the decimals")}
DATE_NAMES = {"day_first": N_("The day comes first"), "month_first": N_("The month comes first")}
HEADER_NAMES = {"yes": N_("It holds the columns' names"), "no": N_("It is a row of data")}
WEIGHT_NAMES = {
    "counts": N_("Counts of identical rows"),
    "relative": N_("Relative weights, as in a survey"),
}
MOST_BUTTONS = 4
MOST_LEFT_OUT_AT_ONCE = 100


@dataclass(frozen=True)
class Answer:
    """`fields` are those of a form for `table_changes.changed`."""

    label: str
    fields: Query
    preview: str = ""


@dataclass(frozen=True)
class Question:
    """`lines` are from the file, by number. A warning has no `title`."""

    title: str
    finding: str
    answers: Sequence[Answer] = ()
    lines: dict[int, str] = field(default_factory=dict)


def blocking_question(path: Path, table: Survey) -> Question | None:
    """What must be settled before the table can be used."""
    if table.problem is None:
        return None
    if doubt := doubt_of(table.problem):
        for ask in (_about_file, _about_cells, _about_class):
            if question := ask(doubt, table, path):
                return question
    return Question(gettext("This table cannot be read"), str(table.problem))


def _about_file(doubt: Doubt, table: Survey, path: Path) -> Question | None:
    def lines() -> dict[int, str]:
        line = doubt.line or 1
        return numbered_lines(path, table.options.encoding, {1, 2, 3, line - 1, line, line + 1})

    separators = _answers("separator", SEPARATOR_NAMES) if is_text(path) else []
    match doubt.topic:
        case "encoding":
            return _encoding_question(path)
        case "header":
            finding = gettext("Line {line:,} looks like a row of data, not the columns' names.")
            return Question(
                gettext("What is in the first row?"),
                finding.format(line=doubt.line),
                _answers("header", HEADER_NAMES),
                lines(),
            )
        case "row_length":
            finding = gettext(
                "Line {line:,} has more or fewer cells than the header. Leave it out, or say what"
                " separates the cells."
            )
            return Question(
                gettext("One line does not fit the table"),
                finding.format(line=doubt.line),
                [*_skip(doubt), *separators],
                lines(),
            )
        case "totals":
            finding = gettext("Line {line:,} holds the columns' totals.").format(line=doubt.line)
            return Question(
                gettext("One line does not fit the table"), finding, _skip(doubt), lines()
            )
        case "one_column" if separators:
            finding = gettext(
                "Only one column was found. A table needs a class and a column to predict it from."
            )
            return Question(gettext("What separates the cells?"), finding, separators, lines())
    return None


def _encoding_question(path: Path) -> Question:
    samples = encoding_samples(path, ["utf-8", *ENCODING_NAMES])
    if not samples:
        finding = gettext(
            "It is not text, nor a workbook or another format that terazi knows by a file's ending."
            " Save it as .xlsx or CSV."
        )
        return Question(gettext("This table cannot be read"), finding)
    names = {"utf-8": N_("UTF-8"), **ENCODING_NAMES}
    return Question(
        gettext("Which of these looks right?"),
        gettext("The file does not say how its letters are saved. Choose the one that reads well."),
        [Answer(gettext(names[each]), {"encoding": [each]}, samples[each]) for each in samples],
    )


def _about_cells(doubt: Doubt, table: Survey, _path: Path) -> Question | None:
    places = {"value": quote(doubt.value), "column": quoted(doubt.columns)}
    two_ways = gettext("{value} in {column} could be read two ways.").format(**places)
    as_categories = _kind(gettext("Read the column as categories"), doubt.columns, "nominal")
    leave_out = _kind(gettext("Leave the column out"), doubt.columns, "ignore")
    can_leave_out = table.target not in doubt.columns
    match doubt.topic:
        case "decimal":
            title = gettext("Is that mark for decimals or for thousands?")
            mark, other = (",", ".") if "," in doubt.value else (".", ",")
            names = {mark: N_("It marks the decimals"), other: N_("It marks thousands")}
            return Question(title, two_ways, _answers("decimal", names))
        case "dates":
            title = gettext("Which comes first, the day or the month?")
            return Question(title, two_ways, _answers("dates", DATE_NAMES))
        case "unreadable_cell" if table.options.weight in doubt.columns:
            answers = [*_skip(doubt), Answer(gettext("Use no weights"), {"weight": [""]})]
            return Question(gettext("What does this cell mean?"), doubt.finding, answers)
        case "unreadable_cell":
            answers = [as_categories, _as_blank(doubt), *_skip(doubt), *[leave_out] * can_leave_out]
            return Question(gettext("What does this cell mean?"), doubt.finding, answers)
        case "unordered_level":
            finding = gettext("{value} has no place in the order of {column}.").format(**places)
            again = _kind(gettext("Order the levels again"), doubt.columns, "ordinal")
            return Question(
                gettext("What does this cell mean?"), finding, [again, _as_blank(doubt)]
            )
        case "many_levels":
            finding = gettext("{column} has too many different values for categories.")
            return Question(
                gettext("What does this column hold?"),
                finding.format(column=places["column"]),
                [_kind(gettext("Read the column as free text"), doubt.columns, "text"), leave_out],
            )
        case "fractional_count":
            finding = gettext("Some weights are not whole numbers, so they cannot be counts.")
            answers = [Answer(gettext(WEIGHT_NAMES["relative"]), {"weight_kind": ["relative"]})]
            return Question(gettext("What do the weights stand for?"), finding, answers)
    return None


def _about_class(doubt: Doubt, table: Survey, _path: Path) -> Question | None:
    findings = {
        "measurement": gettext("{column} looks like a measurement, not a class."),
        "many_classes": gettext("{column} has too many different values to be the class."),
        "one_class": gettext("Every row has the same {column}, so there is nothing to tell apart."),
    }
    if doubt.topic not in findings:
        return None
    answers = [_predict(name) for name in table.likely_targets()[:MOST_BUTTONS]]
    if doubt.topic == "measurement":
        answers.append(_kind(gettext("Its numbers are classes"), doubt.columns, "nominal"))
    finding = findings[doubt.topic].format(column=quoted(doubt.columns))
    return Question(gettext("Which column is the class?"), finding, answers)


def warnings(table: Survey) -> list[Question]:
    """Where a notice would name an option, it has a button instead."""
    found = []
    weighting = table.dataset.table.weighting if table.dataset else None
    if weighting and weighting.assumed:
        finding = gettext("Check what the weights stand for. For now they are taken as: {kind}.")
        finding = finding.format(kind=gettext(WEIGHT_NAMES[weighting.kind]))
        found.append(Question("", finding, _answers("weight_kind", WEIGHT_NAMES)))
    for notice in table.notices:
        doubt = doubt_of(notice)
        finding, answers = _warning(doubt, table) if doubt else (notice.message, [])
        found.append(Question("", finding, answers))
    return found


def finding_of(doubt: Doubt) -> str:
    """What a notice saw, without the option that it advises."""
    return _warning(doubt, None)[0]


def _warning(doubt: Doubt, table: Survey | None) -> tuple[str, list[Answer]]:
    columns, count = doubt.columns, len(doubt.columns)
    answers = _leaving_out(columns)
    match doubt.topic:
        case "identifier":
            finding = ngettext(
                "{columns} only names the rows, so it is left out.",
                "{columns} only name the rows, so they are left out.",
                count,
            )
            answers = [_keeping(name, table) for name in columns[:MOST_BUTTONS]] if table else []
        case "constant":
            finding = gettext("There is only one value in {columns}, which says nothing.")
        case "mostly_blank":
            finding = gettext("Most rows are blank in {columns}. Check that this is meant.")
        case "giveaway":
            finding = gettext(
                "{columns} alone gives the class away. If it would not be known when you predict,"
                " the scores will be too good."
            )
        case "decimal_comma":
            finding = gettext("In {columns}, a comma is taken to mark the decimals.")
            answers = [Answer(gettext("No, it marks thousands"), {"decimal": ["."]})]
        case "likely_target":
            finding = gettext(
                "The last column was taken for the class, but {columns} is named like one."
            )
            answers = [_predict(columns[0])]
        case "missing_mark":
            finding = gettext(
                "In {columns}, 'NA' was read as a blank, but it looks like the other codes there."
            )
            answers = [Answer(gettext("It is a value"), {"not_missing": [doubt.value]})]
        case "partly_labelled":
            finding = gettext("{columns} was read as numbers, since only some values have labels.")
            answers = [_kind(gettext("Read the column as categories"), columns, "nominal")]
        case "merged_values":
            return doubt.finding, [_kind(gettext("Keep them apart"), columns, "nominal")]
        case _:  # an outlier
            return doubt.finding, [_as_blank(doubt)] if doubt.value else []
    return finding.format(columns=quoted(columns)), answers


def _answers(option: str, names: dict[str, str]) -> list[Answer]:
    return [Answer(gettext(name), {option: [value]}) for value, name in names.items()]


def _kind(label: str, columns: Sequence[str], kind: str) -> Answer:
    return Answer(label, {"column": list(columns), "kind": [kind]})


def _predict(column: str) -> Answer:
    return Answer(gettext("Predict {column}").format(column=quote(column)), {"target": [column]})


def _as_blank(doubt: Doubt) -> Answer:
    label = gettext("Read {value} as a blank everywhere").format(value=quote(doubt.value))
    return Answer(label, {"missing": [doubt.value]})


def _skip(doubt: Doubt) -> list[Answer]:
    label = gettext("Leave out line {line:,}")
    return (
        [Answer(label.format(line=doubt.line), {"skip": [str(doubt.line)]})] if doubt.line else []
    )


def _keeping(column: str, table: Survey) -> Answer:
    kind = "numeric" if table.evident_kind(column) == "numeric" else "nominal"
    return _kind(gettext("Keep {column}").format(column=quote(column)), [column], kind)


def _leaving_out(columns: Sequence[str]) -> list[Answer]:
    if len(columns) <= MOST_BUTTONS:
        label = gettext("Leave out {column}")
        return [_kind(label.format(column=quote(name)), [name], "ignore") for name in columns]
    fits_address = len(columns) <= MOST_LEFT_OUT_AT_ONCE
    return [_kind(gettext("Leave them all out"), columns, "ignore")] if fits_address else []
