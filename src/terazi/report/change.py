"""The smallest change that alters a decision, in words."""

from collections.abc import Sequence

from terazi.data.table import Table
from terazi.messages.document import Block, Grid, figure
from terazi.messages.translation import gettext, ngettext, pgettext
from terazi.messages.wording import quoted, sentences
from terazi.models.counterfactual import Change


def change_blocks(row: Table, change: Change | None, fixed: Sequence[str]) -> list[Block]:
    kept = list(dict.fromkeys([*fixed, *(column.name for column in row.schema.texts)]))
    left_alone = gettext("The search left {columns} alone.").format(columns=quoted(kept, 10))
    left_alone = left_alone if kept else ""
    if change is None:
        none = gettext("No change that alters this decision was found within the training values.")
        return [sentences(none, left_alone)]
    decision = int(change.prediction.decisions[0])
    caption = ngettext(
        "With this change the model would decide {decision}, which would have a probability of"
        " {probability}:",
        "With these changes together the model would decide {decision}, which would have a"
        " probability of {probability}:",
        len(change.features),
    ).format(
        decision=row.schema.classes[decision],
        probability=figure(change.prediction.probabilities[0, decision]),
    )
    lines = [
        [row.schema.features[feature].name, row.cell(feature, 0), change.row.cell(feature, 0)]
        for feature in change.features
    ]
    header = [gettext("column"), pgettext("a change", "from"), pgettext("a change", "to")]
    caution = gettext(
        "No smaller change was found. It shows how the model decides, not what causes the outcome."
    )
    no_referral = gettext("The changed row would not go to a person.")
    no_referral = "" if change.prediction.referred is None else no_referral
    return [Grid(header, lines, caption, labels=3), sentences(no_referral, caution, left_alone)]
