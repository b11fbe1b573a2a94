"""A budget in words: how long the list is, and what it holds against picking at random."""

from collections.abc import Sequence

from terazi.evaluation.shortlist import Shortlist
from terazi.messages.document import Block, figure
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import sentences
from terazi.metrics.budget import ListSize
from terazi.metrics.policy import DecisionPolicy
from terazi.report.labels import percent

FEW = 10
"""An expected count that is smaller keeps a decimal."""


def budget_blocks(
    size: ListSize | None, policy: DecisionPolicy, classes: Sequence[str]
) -> list[Block]:
    if size is None or policy.positive is None:
        return []
    limit = ngettext(
        "Only {count:,} row of {total:,} ({share}) can be acted on.",
        "Only {count:,} rows of {total:,} ({share}) can be acted on.",
        size.rows,
    ).format(count=size.rows, total=size.total, share=percent(size.share))
    if not policy.is_zero_one:
        rule = gettext("The list takes those that gain most from being treated as {positive}.")
    else:
        rule = gettext("The list takes those that are likeliest to be {positive}.")
    return [sentences(limit, rule.format(positive=classes[policy.positive]))]


def expected_hits(shortlist: Shortlist, positive: str) -> str:
    low, high = (figure(end * shortlist.size.rows, 0) for end in shortlist.interval)
    message = gettext(
        "Expect about {found} of the {rows:,} on its list to be {positive}"
        " (likely {low} to {high})."
    )
    found, rows = _count(shortlist.precision, shortlist), shortlist.size.rows
    return message.format(found=found, rows=rows, positive=positive, low=low, high=high)


def against_random(shortlist: Shortlist, *, proven: bool = True) -> str:
    if not round(shortlist.lift, 1) > 1:
        message = gettext("Picking {rows:,} at random would find about as many or more: {found}.")
    elif proven:
        message = gettext("That is {lift} times the {found} that picking at random would find.")
    else:
        message = gettext(
            "That is {lift} times the {found} that picking at random would find, which may be luck."
        )
    found = _count(shortlist.base_rate, shortlist)
    return message.format(rows=shortlist.size.rows, lift=figure(shortlist.lift, 1), found=found)


def list_caution(shortlist: Shortlist, paying_share: float, positive: str) -> str:
    if (paying := round(paying_share * shortlist.size.total)) < shortlist.size.rows:
        message = gettext(
            "Watch out: acting is expected to pay on only about {count:,} of the rows, so a shorter"
            " list would cost less."
        )
        return message.format(count=paying)
    message = gettext("Watch out: the list leaves out {share} of the rows that are truly {name}.")
    return message.format(share=percent(1 - shortlist.recall), name=positive)


def _count(share: float, shortlist: Shortlist) -> str:
    count = share * shortlist.size.rows
    return figure(count, 1 if count < FEW else 0).removesuffix(".0")
