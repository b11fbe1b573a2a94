"""The reports of `score` and `rank`, and the parts that every report has."""

import platform
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version

from terazi._version import __version__
from terazi.evaluation.given_predictions import ScoredPredictions
from terazi.evaluation.mean_ranks import MeanRanks
from terazi.messages.document import Block, Lines
from terazi.messages.errors import Notice
from terazi.messages.language import language_code
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import listing
from terazi.report import markup
from terazi.report.charts import Chart
from terazi.report.explorer import scoring_explorer
from terazi.report.gallery import CURVES
from terazi.report.given_predictions import about_blocks, figure_blocks
from terazi.report.given_verdict import verdict_paragraphs
from terazi.report.markup import blocks
from terazi.report.mean_ranks import ranks_figures, ranks_verdict
from terazi.report.model_names import with_meaning
from terazi.report.sections import Section, report_page


def figures(charts: Mapping[str, Chart], names: Iterable[str]) -> str:
    shown = [
        markup.picture(charts[name].svg(), charts[name].title) for name in names if name in charts
    ]
    return f'<div class="charts">{"".join(shown)}</div>' if shown else ""


def slides(charts: Mapping[str, Chart], names: Iterable[str]) -> str:
    """Wide charts, each on a line of its own."""
    shown = [charts[name] for name in names if name in charts]
    return "".join(markup.picture(each.svg(), each.title, "slide") for each in shown)


def opening(verdict: Iterable[Block], notices: Sequence[Notice], chart: str) -> str:
    words = f'<div class="verdict">{blocks(verdict)}</div>{markup.warnings(notices)}'
    return f'<div class="opening"><div>{words}</div><div>{chart}</div></div>'


def repeating(command: str) -> Section:
    if (code := language_code()) != "en":
        command = f"{command} --lang {code}"
    versions = ", ".join(f"{name} {version(name)}" for name in ("numpy", "numba", "polars"))
    software = gettext("terazi {version} on Python {python}, with {libraries}.").format(
        version=__version__, python=platform.python_version(), libraries=versions
    )
    title = gettext("To repeat this")
    return Section("command", title, lambda: blocks([Lines([command]), software]))


def scoring_page(
    scoring: ScoredPredictions,
    charts: Mapping[str, Chart],
    notices: Sequence[Notice],
    working: Sequence[Block],
    command: str,
) -> str:
    verdict = (
        markup.note(*about_blocks(scoring))
        + opening(verdict_paragraphs(scoring), notices, figures(charts, ["scores"]))
        + blocks(figure_blocks(scoring))
    )
    curves = figures(charts, ["gains", "groups", *CURVES]) + slides(charts, ["threshold"])
    sections = [
        Section("verdict", gettext("The verdict"), lambda: verdict),
        Section("curves", gettext("Curves"), lambda: curves),
        Section("threshold", gettext("Move the threshold"), lambda: scoring_explorer(scoring)),
        Section("working", gettext("The working"), lambda: blocks(working)),
        repeating(command),
    ]
    title = gettext("How well is {target} predicted?").format(target=scoring.given.target)
    return report_page(title, sections)


def ranks_page(
    ranks: MeanRanks, charts: Mapping[str, Chart], notices: Sequence[Notice], command: str
) -> str:
    count = len(ranks.scores)
    title = ngettext(
        "Which model is best over {count} table?", "Which model is best over {count} tables?", count
    )
    verdict = opening(ranks_verdict(ranks), [], figures(charts, charts))
    models = listing([with_meaning(*each) for each in ranks.learners.items()], len(ranks.learners))
    names = gettext("The models are {models}.").format(models=models)
    ranking = blocks([names, *ranks_figures(ranks)]) + markup.warnings(notices)
    sections = [
        Section("verdict", gettext("The verdict"), lambda: verdict),
        Section("ranking", gettext("The ranking"), lambda: ranking),
        repeating(command),
    ]
    return report_page(title.format(count=count), sections)
