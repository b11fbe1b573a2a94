"""From the answers on the question's form to the options of `compare`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from flask import abort
from werkzeug.datastructures import MultiDict

from terazi.api.policy import positive_of
from terazi.data.reading.dataset import read_dataset
from terazi.learners.catalog import BASELINE, LINE_UP, NAMES, learner_class
from terazi.learners.settings import setting_name
from terazi.learners.specs import parse_spec
from terazi.messages.document import exact
from terazi.messages.errors import InputError
from terazi.messages.names import locate
from terazi.messages.translation import gettext
from terazi.messages.typed_numbers import typed_number
from terazi.messages.wording import quote
from terazi.options.budget import as_budget
from terazi.options.decisions import LARGEST_COST
from terazi.options.jobs import CompareOptions, DescribeOptions
from terazi.web.further_options import LABELS, MAIN_LABELS, fields
from terazi.web.reading_form import Query, reading_options
from terazi.web.workspace import workspace

USUAL_MODELS = tuple(name for name in LINE_UP if name != BASELINE)
OTHER_MODELS = tuple(name for name in NAMES if name not in LINE_UP)
SETTINGS = frozenset(
    {
        *("calibrate", "discretize", "bins", "cuts", "select"),
        *("select_population", "select_generations"),
        *("criterion", "splits", "pruning", "confidence", "chi_square", "alpha"),
        *("min_leaf", "min_split", "min_gain", "max_depth"),
        *("trees", "columns", "random_cuts", "leaves", "max_bins", "row_share", "column_share"),
        *("bags", "pairs", "l2", "penalty", "iterations", "smoothing", "numeric"),
        *("max_parents", "arcs", "k", "vote", "distance", "scaling", "condense"),
        *("hidden", "activation", "loss", "optimizer", "learning_rate", "momentum", "epochs"),
        *("batch_size", "weight_decay", "early_stopping", "start"),
        *("rules", "conditions", "population", "generations"),
    }
)
"""Those of models that name no file and no class to import."""
COST_FIELDS = ("actual", "predicted", "cost", "per")
_FIELDS = ("positive", *COST_FIELDS, "top", "model", "has_models", "specs", "test", *LABELS)

Answers = MultiDict[str, str]


@dataclass(frozen=True)
class Outline:
    """What the form needs to know of a table. `classes` has each one's number of rows."""

    source: str
    target: str
    n_rows: int
    classes: dict[str, float]
    positive: str | None
    columns: list[str]
    amounts: list[str]


class CostRow(NamedTuple):
    """As typed. With no `predicted` it is of every wrong answer, and `per` may name a column."""

    actual: str = ""
    predicted: str = ""
    cost: str = ""
    per: str = ""


def outline_of(path: Path, answers: Answers) -> Outline:
    return _outline(DescribeOptions(path, **reading_options(answers)))


@lru_cache(maxsize=32)
def _outline(options: DescribeOptions) -> Outline:
    dataset = read_dataset(options.data, options)
    table, schema = dataset.table, dataset.table.schema
    positive = positive_of(table, None)
    return Outline(
        dataset.source,
        schema.target,
        table.n_cases,
        dict(zip(schema.classes, table.class_weights(table.all_rows).tolist(), strict=True)),
        None if positive is None else schema.classes[positive],
        [column.name for column in schema.columns],
        [column.name for column in schema.columns if column.kind == "numeric"],
    )


def answers_in(form: Answers) -> Query:
    """Without the reading choices. Blank costs stay, since the four lists run side by side."""
    return {name: form.getlist(name) for name in _FIELDS if any(form.getlist(name))}


def cost_rows(answers: Answers) -> list[CostRow]:
    n_rows = max(len(answers.getlist(name)) for name in COST_FIELDS)
    lists = (answers.getlist(name) or [""] * n_rows for name in COST_FIELDS)
    return [CostRow(*cells) for cells in zip(*lists, strict=False)]


def with_costs(query: Query, rows: Sequence[CostRow]) -> Query:
    return query | {name: [getattr(row, name) for row in rows] for name in COST_FIELDS}


def ticked_models(answers: Answers) -> list[str]:
    """A form that is sent with no box ticked still has `has_models`."""
    if "model" not in answers and "has_models" not in answers:
        return list(USUAL_MODELS)
    if not set(answers.getlist("model")) <= set(NAMES):
        abort(400)
    return answers.getlist("model")


def compare_options(path: Path, answers: Answers) -> CompareOptions:
    outline = outline_of(path, answers)
    chosen: dict[str, Any] = {
        field.name: field.value(typed)
        for field in fields()
        if (typed := answers.get(field.name, "")).strip()
    }
    positive = answers.get("positive") or None
    if top := answers.get("top", "").strip():
        chosen["top"] = as_budget(quote(gettext(MAIN_LABELS["top"])), top)
        if positive is None and outline.positive is None:
            raise InputError(gettext("To act on only some cases, choose the class to look for."))
    if "group" in chosen and "time" in chosen:
        raise InputError(gettext("Keep groups together or order the rows in time, but not both."))
    return CompareOptions(
        path,
        **reading_options(answers),
        **chosen,
        positive=positive,
        costs=_costs(cost_rows(answers), list(outline.classes)),
        models=_models(answers),
        test=held_out_file(answers),
    )


def held_out_file(answers: Answers) -> Path | None:
    """The table to test on, which goes by its number among the uploads."""
    key = answers.get("test", type=int)
    return None if key is None else workspace().files[key]


def _costs(rows: Sequence[CostRow], classes: Sequence[str]) -> dict[tuple[str, str], str] | None:
    """None if every mistake costs 1. A row for one mistake overrules one for all of a class's."""
    filled = [row for row in rows if row.cost.strip() or row.per or row.actual]
    costs: dict[tuple[str, str], str] = {}
    for is_general in (True, False):
        named: dict[tuple[str, str], str] = {}
        for row in (row for row in filled if is_general == (not row.predicted)):
            for pair in _mistakes(row, classes):
                if named.setdefault(pair, cost := _cost(row)) != cost:
                    message = gettext("A mistake on {actual} rows is given two different costs.")
                    raise InputError(message.format(actual=quote(row.actual)))
        costs |= named
    return {pair: cost for pair, cost in costs.items() if cost != "1"} or None


def _mistakes(row: CostRow, classes: Sequence[str]) -> Iterator[tuple[str, str]]:
    if not row.actual:
        raise InputError(gettext("Choose the true class for each cost that you give."))
    if row.actual == row.predicted:
        message = gettext("Calling a {name} row {name} is no mistake. Choose another answer.")
        raise InputError(message.format(name=quote(row.actual)))
    answers = [row.predicted] if row.predicted else classes
    return ((row.actual, answer) for answer in answers if answer != row.actual)


def _cost(row: CostRow) -> str:
    size = typed_number(row.cost)
    if size is None or not 0 <= size < LARGEST_COST:
        message = gettext(
            "The cost of a mistake on {actual} rows must be a number of 0 or more, not {typed}."
        )
        raise InputError(message.format(actual=quote(row.actual), typed=quote(row.cost)))
    return f"{exact(size)}*{row.per}" if row.per else exact(size)


def _models(answers: Answers) -> list[str] | None:
    """None for the usual ones, which are then raced."""
    specs = [
        _allowed(line.strip()) for line in answers.get("specs", "").splitlines() if line.strip()
    ]
    if not (models := [*ticked_models(answers), *specs]):
        raise InputError(gettext("Tick at least one model."))
    return None if set(models) == set(USUAL_MODELS) else list(dict.fromkeys(models))


def _allowed(spec: str) -> str:
    name, settings = parse_spec(spec)
    name = NAMES[locate(name, NAMES, gettext("There is no model {name}."))]
    for typed in settings:
        if (setting := setting_name(learner_class(name), typed)) not in SETTINGS:
            message = gettext("The setting {setting} can be given only in a terminal or in Python.")
            raise InputError(message.format(setting=quote(setting)))
    _, colon, written = spec.partition(":")
    return name + colon + written
