"""Results group by group, in words and a grid."""

import math
from collections.abc import Sequence

from terazi.data.reading.subgroups import MOST_GROUPS
from terazi.evaluation.groups import SMALL, GroupScore, GroupScores
from terazi.messages.document import Block, Grid, figure, number
from terazi.messages.translation import gettext, pgettext
from terazi.messages.wording import listing, sentences
from terazi.report.labels import interval_label, metric_label, percent


def group_blocks(
    scores: GroupScores | None, classes: Sequence[str], label: int | None
) -> list[Block]:
    """`label` is the positive class's place."""
    if scores is None:
        return []
    titles = {
        "error_rate": pgettext("share of rows", "wrong"),
        "selection_rate": pgettext("share of rows", "selected"),
        "miss_rate": pgettext("share of rows", "missed"),
        "false_alarm_rate": pgettext("share of rows", "false alarms"),
    }
    rates = {
        name: title
        for name, title in titles.items()
        if not all(math.isnan(getattr(group, name)) for group in scores.groups)
    }
    rows = [
        [
            group.label,
            _standing(group),
            number(group.rows, ","),
            figure(group.score),
            interval_label(group.interval),
            *(_rate(getattr(group, name)) for name in rates),
        ]
        for group in scores.groups
    ]
    column, title = scores.subgroups.column, scores.metric.title
    header = [column, "", gettext("rows"), title, gettext("95% interval"), *rates.values()]
    caption = gettext("{model} for each {column}, by {metric}:").format(
        metric=metric_label(scores.metric), model=scores.name, column=column
    )
    legend = _legend(classes[label]) if label is not None and "selection_rate" in rates else ""
    notes = sentences(
        _finding(scores), _passed_over(scores), _small(scores), _treatment(scores), legend
    )
    return [Grid(header, rows, caption, labels=2), notes]


def _rate(share: float) -> str:
    return figure(share) if math.isnan(share) else percent(share)


def _standing(group: GroupScore) -> str:
    if group.small:
        return pgettext("a group", "small")
    return pgettext("a group", "worse") if group.worse else ""


def _finding(scores: GroupScores) -> str:
    if worse := [group.label for group in scores.groups if group.worse]:
        message = gettext("It clearly does worse for {groups} than for the other rows.")
        return message.format(groups=listing(worse, 5))
    if len(scores.groups) == 1:
        return gettext("All the rows are in one group, so there is nothing to compare.")
    return gettext("No group is shown to score worse than the other rows.")


def _passed_over(scores: GroupScores) -> str:
    """No score shows this, and for precision it leaves none."""
    groups = [each.label for each in scores.groups if each.selection_rate == 0 and not each.small]
    return (
        gettext("No row is selected in {groups}.").format(groups=listing(groups, 5))
        if groups
        else ""
    )


def _small(scores: GroupScores) -> str:
    if not any(group.small for group in scores.groups):
        return ""
    return gettext("A small group has under {count} rows, too few to judge.").format(count=SMALL)


def _treatment(scores: GroupScores) -> str:
    subgroups = scores.subgroups
    if subgroups.treatment == "bands":
        message = gettext("{column} is cut into bands of about equal size.")
    elif subgroups.treatment == "commonest":
        message = gettext("{column} has many values, so only the {count} commonest stand alone.")
    else:
        return ""
    return message.format(column=subgroups.column, count=MOST_GROUPS - 1)


def _legend(positive: str) -> str:
    return gettext(
        "Selected rows are those called {positive}. Missed is the share of the truly {positive}"
        " rows that were not selected, and false alarms the share of the others that were."
    ).format(positive=positive)
