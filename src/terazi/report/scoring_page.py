"""The report of `score`."""

from collections.abc import Mapping, Sequence

from terazi.evaluation.given_predictions import ScoredPredictions
from terazi.messages.document import Block
from terazi.messages.errors import Notice
from terazi.messages.translation import gettext
from terazi.report import markup
from terazi.report.charts import Chart
from terazi.report.explorer import scoring_explorer
from terazi.report.gallery import CURVES
from terazi.report.given_predictions import about_blocks, figure_blocks
from terazi.report.given_verdict import verdict_paragraphs
from terazi.report.markup import blocks
from terazi.report.pages import figures, opening, repeating, slides
from terazi.report.sections import Section, report_page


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
