"""The report of `compare`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats
from terazi.data.dataset import Dataset
from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.confidence_set import SIGNIFICANCE
from terazi.learners.catalog import BASELINE
from terazi.messages.document import Block, Grid, amount, figure, number
from terazi.messages.many_columns import first_columns
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import listing, sentences
from terazi.reasons.overview import Overview
from terazi.report import markup
from terazi.report.charts import Chart
from terazi.report.comparison import Findings
from terazi.report.confusion import (
    MOST_CLASSES_IN_A_MATRIX,
    MOST_CLASSES_SHOWN,
    commonest_mistakes,
    confusion_grid,
    per_class_grid,
)
from terazi.report.dataset import kind_label
from terazi.report.evidence import expects_another_score
from terazi.report.explorer import comparison_explorer
from terazi.report.gallery import CURVES
from terazi.report.given_predictions import tests_grid
from terazi.report.markup import blocks, details, note
from terazi.report.model_names import with_meaning
from terazi.report.pages import figures, opening, slides
from terazi.report.reasons import direction_blocks
from terazi.report.sections import Section
from terazi.report.validation import validation_blocks
from terazi.report.widths import PHONE_EMS, table_ems

_STYLES = {"better": "background:rgba(0,114,178,.25)", "worse": "background:rgba(213,94,0,.25)"}


@dataclass(frozen=True)
class Explanation:
    """What needs the picked model to be trained. `html` is what the model says of itself."""

    overview: Overview
    charts: Mapping[str, Chart]
    html: str


def comparison_title(findings: Findings) -> str:
    target = findings.evaluation.job.table.schema.target
    return gettext("Which model best predicts {target}?").format(target=target)


def comparison_sections(
    findings: Findings,
    charts: Mapping[str, Chart],
    explanation: Callable[[], Explanation],
    working: Sequence[Block],
) -> list[Section]:
    """Those that this comparison has. Only the body of "model" asks for the `explanation`."""
    evaluation, chosen = findings.evaluation, findings.picked
    names = list(dict.fromkeys([chosen, *(score.name for score in evaluation.scores)]))
    sections = [
        Section("verdict", gettext("The verdict"), lambda: _verdict(findings, charts)),
        Section(
            "ranking", gettext("The ranking"), lambda: blocks(findings.grounds(on_a_page=True))
        ),
        Section("budget", gettext("Within the budget"), lambda: _gains(charts)),
        Section("groups", gettext("Group by group"), lambda: _groups(findings, charts)),
        Section(
            "threshold",
            gettext("Move the threshold"),
            lambda: comparison_explorer(evaluation, names),
        ),
        Section(
            "model",
            gettext("How {model} decides").format(model=chosen),
            lambda: _how_it_decides(explanation()),
        ),
        Section("curves", gettext("Curves"), lambda: _curves(evaluation, charts)),
        Section(
            "mistakes",
            gettext("Mistakes on held-out rows"),
            lambda: _mistakes_by_model(evaluation, names),
        ),
        Section("pairs", gettext("Which models differ"), lambda: _pairs(evaluation)),
        Section("fit", gettext("Fit"), lambda: _fit(findings, charts)),
        Section("columns", gettext("How the table was read"), lambda: _columns(findings.dataset)),
        Section("working", gettext("The working"), lambda: blocks(working)),
    ]
    has = {
        "budget": "gains" in charts,
        "groups": findings.groups is not None,
        "threshold": names != [BASELINE],
        "curves": "roc" in charts or "threshold" in charts,
        "pairs": bool(evaluation.tests),
        "working": bool(working),
    }
    return [each for each in sections if has.get(each.name, True)]


def _verdict(findings: Findings, charts: Mapping[str, Chart]) -> str:
    chart = scores_figure(findings.evaluation, charts)
    return note(*findings.about()) + opening(findings.advice(), findings.notices, chart)


def scores_figure(evaluation: Evaluation, charts: Mapping[str, Chart]) -> str:
    """The chart that stands beside the verdict, with its notes."""
    return figures(charts, ["scores"]) + _measured(evaluation) + _without_stopped(evaluation)


def _measured(evaluation: Evaluation) -> str:
    if not expects_another_score(evaluation):
        return ""
    verdict = evaluation.verdict
    message = gettext(
        "The chart and the ranking show what was measured: {measured} for {model}. The verdict's"
        " {expected} is what to expect on new rows."
    ).format(
        model=verdict.recommended,
        measured=figure(evaluation.score_of(verdict.recommended).value),
        expected=figure(verdict.expected_score),
    )
    return note(message)


def _without_stopped(evaluation: Evaluation) -> str:
    if not (stopped := [name for name in evaluation.ranking if name in evaluation.stopped]):
        return ""
    message = ngettext(
        "{models} was stopped early, so it is not shown here. The ranking has its scores.",
        "{models} were stopped early, so they are not shown here. The ranking has their scores.",
        len(stopped),
    )
    return note(message.format(models=listing(stopped)))


def _groups(findings: Findings, charts: Mapping[str, Chart]) -> str:
    return blocks(findings.by_group()) + figures(charts, ["groups"])


def _how_it_decides(explanation: Explanation) -> str:
    charts = explanation.charts
    reasons = _reasons(explanation.overview, charts)
    return slides(charts, ["regions"]) + reasons + _importance(charts) + explanation.html


def _curves(evaluation: Evaluation, charts: Mapping[str, Chart]) -> str:
    focus = _focus(evaluation) if "roc" in charts else ""
    drawn = figures(charts, CURVES) + slides(charts, ["threshold"])
    return focus + _without_stopped(evaluation) + drawn


def _mistakes_by_model(evaluation: Evaluation, names: Sequence[str]) -> str:
    classes = evaluation.job.table.schema.classes
    folds = [
        details(
            with_meaning(name, evaluation.job.learners[name]),
            _mistakes(name, evaluation.confusion(name), classes),
            shown=name == names[0],
        )
        for name in names
    ]
    return "".join(folds) + _without_stopped(evaluation)


def _fit(findings: Findings, charts: Mapping[str, Chart]) -> str:
    tunings = [name for name in charts if name.startswith("tuning")]
    drawn = figures(charts, ["fit", "learning", *tunings])
    return _without_stopped(findings.evaluation) + drawn + _validation(findings, charts)


def _reasons(overview: Overview, charts: Mapping[str, Chart]) -> str:
    if not overview.influences:
        return blocks([overview.why_empty]) if overview.why_empty else ""
    guide = ngettext(
        "Each column moves a row's probability up or down from that of the average row. This is"
        " how far and which way, over {count:,} row of the table.",
        "Each column moves a row's probability up or down from that of the average row. This is"
        " how far and which way, over {count:,} rows of the table.",
        overview.n_rows,
    ).format(count=overview.n_rows)
    caution = gettext("It shows what the model uses, not what causes the outcome.")
    ranking, directions = figures(charts, ["contributions"]), blocks(direction_blocks(overview))
    made_up = gettext(
        "These two rows are made up, each from the usual values of many rows. For a real one, use"
        " terazi explain MODEL DATA --row N."
    )
    examples = [charts[name] for name in ("example_high", "example_low") if name in charts]
    pictures = "".join(markup.picture(each.svg(), each.title) for each in examples)
    return (
        blocks([sentences(guide, caution)])
        + f'<div class="pair">{ranking}<div>{directions}</div></div>'
        + (f'{blocks([made_up])}<div class="pair">{pictures}</div>' if examples else "")
    )


def _importance(charts: Mapping[str, Chart]) -> str:
    if "importance" not in charts:
        return ""
    guide = gettext(
        "This asks another question: what the held-out score loses without a column. A column can"
        " move probabilities and yet add little to the score."
    )
    content = blocks([guide]) + figures(charts, ["importance"])
    return details(gettext("What the score needs"), content)


def _validation(findings: Findings, charts: Mapping[str, Chart]) -> str:
    if not findings.validation:
        return ""
    names = [f"validation {curve.model}" for curve in findings.validation]  # not a message
    table = blocks(validation_blocks(findings.validation))
    return slides(charts, names) + details(gettext("The figures at each value"), table)


def _gains(charts: Mapping[str, Chart]) -> str:
    guide = gettext(
        "Each curve shows what a list of each length would find, on held-out rows. The higher it"
        " is at the upright line, the more your list finds. The dotted grey line picks at random."
    )
    return blocks([guide]) + figures(charts, ["gains"])


def _focus(evaluation: Evaluation) -> str:
    classes = evaluation.job.table.schema.classes
    if evaluation.scorer.policy.positive is None:
        subject = gettext(
            "For {name} against the rest, the class that is missed most, on held-out rows."
        )
    elif len(classes) > 2:
        subject = gettext("For {name} against the rest, on held-out rows.")
    else:
        subject = gettext("For {name}, on held-out rows.")
    guide = gettext("A dotted grey line shows chance, or perfect calibration.")
    return blocks([sentences(subject.format(name=classes[evaluation.focus]), guide)])


def _columns(dataset: Dataset) -> str:
    columns, left_out = first_columns(dataset.table.schema.columns)
    rows = [
        [each.name, kind_label(each.kind), number(dataset.missing[each.name], ",")]
        for each in columns
    ]
    grid = Grid([gettext("column"), gettext("read as"), gettext("blanks")], rows, labels=2)
    return details(gettext("Its columns"), blocks([grid, *left_out]), shown=len(rows) <= 25)


def _mistakes(model: str, matrix: Floats, classes: tuple[str, ...]) -> str:
    by_class = blocks([per_class_grid(matrix, classes)])
    if len(classes) > MOST_CLASSES_SHOWN:
        return blocks([confusion_grid(matrix, classes, model)]) + by_class
    many = len(classes) > MOST_CLASSES_IN_A_MATRIX
    rows, styles = [], []
    for actual, (name, row) in enumerate(zip(classes, matrix, strict=True)):
        rows.append([name, *(amount(round(n, 1)) if n or not many else "" for n in row)])
        styles.append(["", *_shades(row, actual)])
    table = _matrix(Grid([gettext("actual \\ predicted"), *classes], rows), styles)
    if not many:
        return f'<div class="pair">{table}{by_class}</div>'
    worst = commonest_mistakes(matrix, classes, gettext("Its commonest mistakes:"))
    return blocks([worst] if worst.rows else []) + table + by_class


def _matrix(grid: Grid, styles: Sequence[Sequence[str]]) -> str:
    """Where the headings would make it wide, they stand upright."""
    is_wide = table_ems(grid) > PHONE_EMS and max(map(len, grid.header[1:])) > 2
    kind = "matrix upright" if is_wide else "matrix"  # not a message
    return markup.grid(grid, styles=styles, kind=kind)


def _shades(counts: Floats, actual: int) -> list[str]:
    """Blue for the right answer and orange for the others, deeper for a greater share."""
    shades = [""] * len(counts)
    for decided in np.flatnonzero(counts):
        colour = "0,114,178" if decided == actual else "213,94,0"
        depth = 0.45 * (counts[decided] / counts.sum()) ** 0.5
        shades[decided] = f"background:rgba({colour},{depth:.2f})"
    return shades


def _pairs(evaluation: Evaluation) -> str:
    names = evaluation.ranking
    outcomes = {(name, name): "same" for name in names}
    for test in evaluation.all_tests:
        if test.p_adjusted < SIGNIFICANCE:
            outcomes[test.a, test.b], outcomes[test.b, test.a] = "better", "worse"
    labels = {"better": gettext("better"), "worse": gettext("worse"), "same": "", "unproven": "·"}
    cells = {a: [outcomes.get((a, b), "unproven") for b in names] for a in names}
    rows = [[name, *(labels[cell] for cell in row)] for name, row in cells.items()]
    styles = [["", *(_STYLES.get(cell, "") for cell in row)] for row in cells.values()]
    caption = gettext(
        "Each row against each column. A dot means that they are not shown to differ, allowing"
        " for the number of pairs."
    )
    table = markup.grid(Grid(["", *names], rows, caption), styles=styles, kind="matrix")
    return table + details(gettext("Every test"), markup.grid(tests_grid(evaluation.all_tests)))
