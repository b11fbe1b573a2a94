"""The report of `rank`."""

from collections.abc import Mapping, Sequence

from terazi.evaluation.mean_ranks import MeanRanks
from terazi.messages.errors import Notice
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import listing
from terazi.report import markup
from terazi.report.charts import Chart
from terazi.report.markup import blocks
from terazi.report.mean_ranks import ranks_figures, ranks_verdict
from terazi.report.model_names import with_meaning
from terazi.report.pages import figures, opening, repeating
from terazi.report.sections import Section, report_page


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
