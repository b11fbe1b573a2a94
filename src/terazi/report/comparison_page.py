"""The report of `compare`."""

from collections.abc import Mapping, Sequence

import numpy as np

from terazi.compute.arrays import Floats
from terazi.data.dataset import Dataset
from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.cost_range import CostRange
from terazi.evaluation.summaries import per_class
from terazi.evaluation.verdict import SIGNIFICANCE
from terazi.learners.catalog import BASELINE
from terazi.messages.document import Grid, amount, figure
from terazi.messages.errors import Notice
from terazi.report import markup
from terazi.report.charts import Chart
from terazi.report.comparison import choice_sentences, ranking_grid, verdict_sentences
from terazi.report.explorer import explorer
from terazi.report.gallery import CURVES
from terazi.report.given_predictions import tests_grid
from terazi.report.markup import blocks, details, section
from terazi.report.pages import figures, opening, repeating
from terazi.report.palette import Palette
from terazi.report.tables import confusion_grid, dataset_blocks, policy_blocks

MOST_CLASSES_SHOWN = 40
_LOOKS = {"better": "background:#cfe5f5", "worse": "background:#fbe3c0"}


def comparison_page(
    dataset: Dataset,
    evaluation: Evaluation,
    held: CostRange | None,
    charts: Mapping[str, Chart],
    model: str,
    notices: Sequence[Notice],
    command: str,
) -> str:
    """`model` is the HTML that explains the recommended model."""
    job, chosen = evaluation.job, evaluation.verdict.recommended
    classes, policy = job.table.schema.classes, job.context.policy
    names = list(dict.fromkeys([chosen, *(score.name for score in evaluation.scores)]))
    about = [*dataset_blocks(dataset, policy.positive), *policy_blocks(policy, classes)]
    best, advice = verdict_sentences(evaluation, held)
    headline = "No model is worth using" if chosen == BASELINE else f"Use {chosen}"
    verdict = [headline, best.removeprefix("Verdict: "), advice]
    mistakes = (
        details(name, _mistakes(evaluation.confusion(name), classes), shown=name == chosen)
        for name in names
    )
    tunings = [name for name in charts if name.startswith("tuning")]
    return markup.page(
        f"Which model best predicts {job.table.schema.target}?",
        f'<div class="note">{blocks(about)}</div>',
        opening(verdict, notices, figures(charts, ["scores"])),
        blocks([ranking_grid(evaluation), *choice_sentences(evaluation)]),
        section("Move the threshold", _explorer(evaluation, names)),
        section(f"How {chosen} decides", figures(charts, ["importance"]), model),
        section("Curves", _focus(evaluation) if "roc" in charts else "", figures(charts, CURVES)),
        section("Mistakes on held-out rows", *mistakes),
        section("Which models differ", _pairs(evaluation) if evaluation.tests else ""),
        section("Fit", figures(charts, ["fit", "learning", *tunings])),
        section("How the table was read", _columns(dataset)),
        repeating(command),
    )


def _explorer(evaluation: Evaluation, names: list[str]) -> str:
    job, label = evaluation.job, evaluation.focus
    classes, labels = job.table.schema.classes, [label]
    if len(classes) > 2:
        commonest = np.argsort(-job.table.class_weights(job.table.all_rows), kind="stable")
        labels = list(dict.fromkeys([label, *commonest[:MOST_CLASSES_SHOWN].tolist()]))
    in_use = {name: evaluation.threshold(name) for name in names if name != BASELINE}
    policy, palette = job.context.policy, Palette(job.learners)
    repeats = evaluation.scorer.design.repeats
    return explorer(evaluation.one_vs_rest, labels, classes, policy, in_use, palette, repeats)


def _focus(evaluation: Evaluation) -> str:
    classes = evaluation.job.table.schema.classes
    said = f"For {classes[evaluation.focus]}"
    if len(classes) > 2:
        said += " against the rest"
    if evaluation.scorer.policy.positive is None:
        said += ", the class that is missed most"
    guide = "A dotted grey line shows chance, or perfect calibration."
    return blocks([f"{said}, on held-out rows. {guide}"])


def _columns(dataset: Dataset) -> str:
    columns = dataset.table.schema.columns
    rows = [[each.name, each.kind, f"{dataset.missing[each.name]:,}"] for each in columns]
    grid = Grid(["column", "read as", "blanks"], rows, labels=2)
    return details("Its columns", blocks([grid]), shown=len(rows) <= 25)


def _mistakes(matrix: Floats, classes: tuple[str, ...]) -> str:
    scores = [
        [name, *map(figure, its.values())] for name, its in per_class(matrix, classes).items()
    ]
    by_class = blocks([Grid(["class", "precision", "recall", "specificity", "F1"], scores)])
    if len(classes) > MOST_CLASSES_SHOWN:
        return blocks([confusion_grid(matrix, classes, "The model")]) + by_class
    many = len(classes) > 8
    numbered = many and max(map(len, classes)) > 3
    heads = [str(index + 1) if numbered else name for index, name in enumerate(classes)]
    rows, styles = [], []
    for actual, (name, line) in enumerate(zip(classes, matrix, strict=True)):
        counts = [amount(round(n, 1)) if n or not many else "" for n in line]
        rows.append([f"{heads[actual]} {name}" if numbered else name, *counts])
        styles.append(["", *_shades(line, actual)])
    grid = Grid(["actual \\ predicted", *heads], rows)
    table = markup.grid(grid, styles=styles, kind="dense" if many else "")
    return f'<div class="{"" if many else "pair"}">{table}{by_class}</div>'


def _shades(counts: Floats, actual: int) -> list[str]:
    """Blue for the right answer and orange for the others, deeper for a greater share."""
    shades = [""] * len(counts)
    for decided in np.flatnonzero(counts):
        colour = "0,114,178" if decided == actual else "213,94,0"
        depth = 0.45 * (counts[decided] / counts.sum()) ** 0.5
        shades[decided] = f"background:rgba({colour},{depth:.2f})"
    return shades


def _pairs(evaluation: Evaluation) -> str:
    names = [score.name for score in evaluation.scores]
    said = {(name, name): "" for name in names}
    for test in evaluation.tests:
        if test.p_adjusted < SIGNIFICANCE:
            said[test.a, test.b], said[test.b, test.a] = "better", "worse"
    rows = [[a, *(said.get((a, b), "·") for b in names)] for a in names]
    styles = [["", *(_LOOKS.get(cell, "") for cell in row[1:])] for row in rows]
    caption = (
        "Each row against each column. A dot means that they are not shown to differ, allowing"
        " for the number of pairs."
    )
    table = markup.grid(Grid(["", *names], rows, caption), styles=styles)
    return table + details("Every test", markup.grid(tests_grid(evaluation.tests)))
