"""The section of a comparison's report that shows how the picked model decides."""

from collections.abc import Mapping
from dataclasses import dataclass

from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import sentences
from terazi.reasons.overview import Overview
from terazi.report import markup
from terazi.report.charts import Chart
from terazi.report.markup import blocks, details
from terazi.report.pages import figures, slides
from terazi.report.reasons import direction_blocks


@dataclass(frozen=True)
class ModelFindings:
    """What needs the picked model to be trained. `html` is what the model says of itself."""

    overview: Overview
    charts: Mapping[str, Chart]
    html: str


def how_it_decides(findings: ModelFindings) -> str:
    charts = findings.charts
    reasons = _reasons(findings.overview, charts)
    return slides(charts, ["regions"]) + reasons + _importance(charts) + findings.html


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
