"""The report of `compare`."""

from collections.abc import Callable, Mapping, Sequence

from terazi.data.reading.dataset import Dataset
from terazi.evaluation.comparison import Evaluation
from terazi.learners.catalog import BASELINE
from terazi.messages.document import Block, Grid, figure, number
from terazi.messages.many_columns import first_columns
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import listing, sentences
from terazi.report.charts import Chart
from terazi.report.comparison import Findings
from terazi.report.dataset import kind_label
from terazi.report.evidence import expects_another_score
from terazi.report.explorer import comparison_explorer
from terazi.report.gallery import CURVES
from terazi.report.markup import blocks, details, note
from terazi.report.model_names import with_meaning
from terazi.report.model_section import ModelFindings, how_it_decides
from terazi.report.pages import figures, opening, slides
from terazi.report.sections import Section
from terazi.report.shaded_tables import mistakes_html, pairs_html
from terazi.report.validation import validation_blocks


def comparison_title(findings: Findings) -> str:
    target = findings.evaluation.job.table.schema.target
    return gettext("Which model best predicts {target}?").format(target=target)


def comparison_sections(
    findings: Findings,
    charts: Mapping[str, Chart],
    explanation: Callable[[], ModelFindings],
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
            lambda: how_it_decides(explanation()),
        ),
        Section("curves", gettext("Curves"), lambda: _curves(evaluation, charts)),
        Section(
            "mistakes",
            gettext("Mistakes on held-out rows"),
            lambda: _mistakes_by_model(evaluation, names),
        ),
        Section("pairs", gettext("Which models differ"), lambda: pairs_html(evaluation)),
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


def _curves(evaluation: Evaluation, charts: Mapping[str, Chart]) -> str:
    focus = _focus(evaluation) if "roc" in charts else ""
    drawn = figures(charts, CURVES) + slides(charts, ["threshold"])
    return focus + _without_stopped(evaluation) + drawn


def _mistakes_by_model(evaluation: Evaluation, names: Sequence[str]) -> str:
    classes = evaluation.job.table.schema.classes
    folds = [
        details(
            with_meaning(name, evaluation.job.learners[name]),
            mistakes_html(name, evaluation.confusion(name), classes),
            shown=name == names[0],
        )
        for name in names
    ]
    return "".join(folds) + _without_stopped(evaluation)


def _fit(findings: Findings, charts: Mapping[str, Chart]) -> str:
    tunings = [name for name in charts if name.startswith("tuning")]
    drawn = figures(charts, ["fit", "learning", *tunings])
    return _without_stopped(findings.evaluation) + drawn + _validation(findings, charts)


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
