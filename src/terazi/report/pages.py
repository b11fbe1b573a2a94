"""The HTML reports."""

import platform
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version

import numpy as np

from terazi._version import __version__
from terazi.arrays import Floats, shares
from terazi.data.reading import Reading
from terazi.document import Grid, Lines, amount, figure
from terazi.errors import Notice
from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.cost_range import CostRange
from terazi.evaluation.ranks import Ranks
from terazi.evaluation.results import per_class
from terazi.evaluation.scoring import Scoring
from terazi.evaluation.verdict import SIGNIFICANCE
from terazi.learners.catalog import BASELINE
from terazi.report import markup
from terazi.report.charts import Chart
from terazi.report.comparison import choice_sentences, ranking_grid, verdict_sentences
from terazi.report.explorer import explorer
from terazi.report.gallery import CURVES
from terazi.report.markup import blocks, details, section
from terazi.report.palette import Palette
from terazi.report.ranks import ranks_blocks
from terazi.report.scoring import scoring_blocks, tests_grid
from terazi.report.tables import confusion_grid, reading_blocks, stakes_blocks

MOST_CLASSES_SHOWN = 40


def _charts(charts: Mapping[str, Chart], names: Iterable[str]) -> str:
    figures = [
        markup.picture(charts[name].svg(), charts[name].title) for name in names if name in charts
    ]
    return f'<div class="charts">{"".join(figures)}</div>' if figures else ""


def _opening(words: str, chart: str) -> str:
    return f'<div class="opening"><div>{words}</div>{chart}</div>'


def _repeating(command: str) -> str:
    versions = ", ".join(f"{name} {version(name)}" for name in ("numpy", "numba", "polars"))
    said = f"terazi {__version__} on Python {platform.python_version()}, with {versions}."
    return section("To repeat this", blocks([Lines([command]), said]))


def comparison_page(
    reading: Reading,
    evaluation: Evaluation,
    held: CostRange | None,
    charts: Mapping[str, Chart],
    model: str,
    notices: Sequence[Notice],
    command: str,
) -> str:
    """`model` is the HTML that explains the recommended model."""
    job, chosen = evaluation.job, evaluation.verdict.recommended
    classes, stakes, label = job.table.schema.classes, job.context.stakes, evaluation.focus
    names = list(dict.fromkeys([chosen, *(score.name for score in evaluation.scores)]))
    about = blocks(
        [*reading_blocks(reading, stakes.positive), *stakes_blocks(stakes, classes, job.aim)]
    )
    best, advice = verdict_sentences(evaluation, held)
    headline = "No model is worth using" if chosen == BASELINE else f"Use {chosen}"
    said = blocks([headline, best.removeprefix("Verdict: "), advice])
    verdict = f'<div class="verdict">{said}</div>'
    commonest = np.argsort(-job.table.class_weights(job.table.all_rows), kind="stable")[
        :MOST_CLASSES_SHOWN
    ]
    labels = [label] if len(classes) == 2 else list(dict.fromkeys([label, *commonest.tolist()]))
    in_use = {
        name: evaluation.threshold(name) for name in names if name in evaluation.contrasts(label)
    }
    focus = f"For {classes[label]}" + " against the rest" * (len(classes) > 2)
    focus += ", the class that is missed most" * (stakes.positive is None)
    columns = [
        [each.name, each.kind, f"{reading.missing[each.name]:,}"]
        for each in job.table.schema.columns
    ]
    return markup.page(
        f"Which model best predicts {job.table.schema.target}?",
        f'<div class="note">{about}</div>',
        _opening(verdict + markup.warnings(notices), _charts(charts, ["scores"])),
        blocks([ranking_grid(evaluation), *choice_sentences(evaluation)]),
        section(
            "Move the threshold",
            explorer(
                evaluation.contrasts,
                labels,
                classes,
                stakes,
                in_use,
                Palette(job.learners),
                evaluation.judge.design.repeats,
            ),
        ),
        section(f"How {chosen} decides", _charts(charts, ["importance"]), model),
        section(
            "Curves",
            blocks(
                [
                    f"{focus}, on held-out rows. A dotted grey line shows chance, or perfect"
                    f" calibration."
                ]
            )
            * ("roc" in charts),
            _charts(charts, CURVES),
        ),
        section(
            "Mistakes on held-out rows",
            *(
                details(name, _mistakes(evaluation.confusion(name), classes), shown=name == chosen)
                for name in names
            ),
        ),
        section("Which models differ", _pairs(evaluation)),
        section(
            "Fit",
            _charts(
                charts, ["fit", "learning", *(name for name in charts if name.startswith("tuning"))]
            ),
        ),
        section(
            "How the table was read",
            details(
                "Its columns",
                blocks([Grid(["column", "read as", "blanks"], columns, labels=2)]),
                shown=len(columns) <= 25,
            ),
        ),
        _repeating(command),
    )


def _mistakes(matrix: Floats, classes: tuple[str, ...]) -> str:
    scores = [
        [name, *map(figure, each.values())] for name, each in per_class(matrix, classes).items()
    ]
    by_class = blocks([Grid(["class", "precision", "recall", "specificity", "F1"], scores)])
    if len(classes) > MOST_CLASSES_SHOWN:
        return blocks([confusion_grid(matrix, classes, "The model")]) + by_class
    many = len(classes) > 8
    numbered = many and max(map(len, classes)) > 3
    heads = [str(index + 1) if numbered else name for index, name in enumerate(classes)]
    rows = [
        [
            f"{head} {name}" if numbered else name,
            *(amount(round(n, 1)) if n or not many else "" for n in line),
        ]
        for head, name, line in zip(heads, classes, matrix, strict=True)
    ]
    styles = [
        [
            "",
            *(
                f"background:rgba({'0,114,178' if i == j else '213,94,0'},{0.45 * share**0.5:.2f})"
                * bool(matrix[i, j])
                for j, share in enumerate(line)
            ),
        ]
        for i, line in enumerate(shares(matrix))
    ]
    table = markup.grid(
        Grid(["actual \\ predicted", *heads], rows), styles=styles, kind="dense" * many
    )
    return f'<div class="{"pair" * (not many)}">{table}{by_class}</div>'


def _pairs(evaluation: Evaluation) -> str:
    names = [score.name for score in evaluation.scores]
    shown = {(test.a, test.b) for test in evaluation.tests if test.p_adjusted < SIGNIFICANCE}
    cells = [
        [
            "better" if (a, b) in shown else "worse" if (b, a) in shown else "·" * (a != b)
            for b in names
        ]
        for a in names
    ]
    looks = {"better": "background:#cfe5f5", "worse": "background:#fbe3c0"}
    caption = (
        "Each row against each column. A dot means that they are not shown to differ, allowing"
        " for the number of pairs."
    )
    grid = Grid(
        ["", *names], [[name, *line] for name, line in zip(names, cells, strict=True)], caption
    )
    table = markup.grid(
        grid, styles=[["", *(looks.get(cell, "") for cell in line)] for line in cells]
    )
    return (
        table + details("Every test", markup.grid(tests_grid(evaluation.tests)))
        if evaluation.tests
        else ""
    )


def scoring_page(
    scoring: Scoring, charts: Mapping[str, Chart], notices: Sequence[Notice], command: str
) -> str:
    given, label = scoring.given, scoring.stakes.positive or 0
    in_use = {name: None for name, each in scoring.contrasts(label).items() if each.is_probability}
    palette = Palette(dict.fromkeys([*given.decided, *given.scores]))
    return markup.page(
        f"How well is {given.target} predicted?",
        markup.warnings(notices),
        blocks(scoring_blocks(scoring)),
        _charts(charts, ["scores", *CURVES]),
        section(
            "Move the threshold",
            explorer(scoring.contrasts, [label], given.classes, scoring.stakes, in_use, palette),
        ),
        _repeating(command),
    )


def ranks_page(
    ranks: Ranks, charts: Mapping[str, Chart], notices: Sequence[Notice], command: str
) -> str:
    grid, test, verdict = ranks_blocks(ranks)
    return markup.page(
        f"Which model is best over {len(ranks.scores)} tables?",
        f'<div class="opening"><div'
        f' class="verdict">{blocks([verdict, test])}</div>{_charts(charts, charts)}</div>',
        blocks([grid]),
        markup.warnings(notices),
        _repeating(command),
    )
