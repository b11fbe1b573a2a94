"""The report of `check`, and its charts."""

from collections.abc import Mapping, Sequence

from terazi.evaluation.monitoring import Monitoring
from terazi.evaluation.one_vs_rest import OneVsRest
from terazi.messages.errors import Notice
from terazi.messages.translation import gettext
from terazi.report import markup
from terazi.report.charts import Chart
from terazi.report.check import figure_blocks, verdict_paragraphs
from terazi.report.dot_charts import (
    values_chart,
)
from terazi.report.gallery import MOST_BARS, curve_charts, group_charts
from terazi.report.models import model_blocks
from terazi.report.pages import figures, opening
from terazi.report.palette import Palette
from terazi.report.sections import Section

CURVES = ("calibration", "roc")


def check_charts(result: Monitoring) -> dict[str, Chart]:
    name, policy = result.trained.name, result.trained.policy
    palette, by_name = Palette([name]), {}
    if moved := {each.column.name: each.psi for each in result.shifts[:MOST_BARS] if each.psi}:
        title, axis = gettext("How far the columns have moved"), gettext("PSI")
        by_name["drift"] = values_chart(title, moved, axis, palette.colour(name))
    if (outcomes := result.outcomes) is not None and (label := policy.positive) is not None:
        positive = outcomes.actual == label
        if positive.any() and not positive.all():
            rows = OneVsRest(outcomes.probabilities[:, label], positive, outcomes.weights)
            curves = curve_charts({name: rows}, policy, label, palette)
            by_name |= {each: curves[each] for each in CURVES}
    return by_name | group_charts(result.groups, palette)


def check_title(result: Monitoring) -> str:
    title = gettext("Does the model of {target} still hold?")
    return title.format(target=result.trained.schema.target)


def check_sections(
    result: Monitoring, drawn: Mapping[str, Chart], notices: Sequence[Notice]
) -> list[Section]:
    def verdict() -> str:
        about = markup.note(*model_blocks(result.trained))
        return about + opening(verdict_paragraphs(result), notices, figures(drawn, ["drift"]))

    sections = [Section("verdict", gettext("The verdict"), verdict)]
    if tables := figure_blocks(result):
        sections.append(Section("figures", gettext("The figures"), lambda: markup.blocks(tables)))
    if names := [name for name in (*CURVES, "groups") if name in drawn]:
        sections.append(Section("curves", gettext("Charts"), lambda: figures(drawn, names)))
    return sections
