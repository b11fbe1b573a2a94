"""The lists that given columns of scores would draw up, in words and a grid."""

from terazi.evaluation.given_lists import GivenLists
from terazi.messages.document import Grid, figure
from terazi.messages.translation import gettext
from terazi.report.labels import interval_label, metric_label, percent


def lists_grid(lists: GivenLists, positive: str) -> Grid:
    rows = []
    for score in lists.scores:
        shortlist = lists.shortlist(score.name)
        found = figure(shortlist.precision * lists.size.rows, 1).removesuffix(".0")
        others = [found, figure(shortlist.lift, 2), percent(shortlist.recall)]
        rows.append([score.name, figure(score.value), interval_label(score.interval), *others])
    header = [
        gettext("score"),
        metric_label(lists.scorer.metric),
        gettext("95% interval"),
        gettext("{name} on the list").format(name=positive),
        gettext("lift"),
        gettext("recall"),
    ]
    return Grid(header, rows)
