"""A case against a list of rules: why the earlier ones fail, and what the first to fit gives."""

import numpy as np

from terazi.compute.arrays import ratio, shares
from terazi.data.table import Table
from terazi.learners.rules.model import RuleList, first_match
from terazi.messages.abridging import Extent, cut_note
from terazi.messages.document import Block
from terazi.messages.equations import decimal, fraction, under
from terazi.messages.translation import gettext
from terazi.working.cases._decision import shown_classes
from terazi.working.trees.descriptions import class_counts, smoothed
from terazi.writers.explanation import Explanation
from terazi.writers.rule_syntax import condition_text
from terazi.writers.view import View

MOST_RULES = 20


def working(model: RuleList, view: View, row: Table, extent: Extent) -> Explanation:
    index, schema = int(first_match(model.premises, row, row.all_rows)[0]), view.schema
    lines, failed = [], []
    for number, premise in enumerate(extent.first(model.premises[:index], MOST_RULES), 1):
        unmet = next(each for each in premise if not each.holds(row, row.all_rows)[0])
        test, value = condition_text(unmet, schema), row.cell(unmet.feature, 0)
        message = gettext("Rule {number} needs {test}, and the value is {value}.")
        lines.append(message.format(number=number, test=test, value=value))
        failed.append({"number": number, "condition": test})
    blocks: list[Block] = (
        [under(gettext("The rules before it do not fit:"), lines)] if index else []
    )
    blocks += cut_note(gettext("These are the first {shown:,} of {total:,}."), len(failed), index)
    answer = model.class_shares[index]
    heading = gettext("Of the training rows, it decided {rows}.")
    labels = shown_classes(view, answer, extent)
    lines = _probabilities(model, index, schema.classes, labels)
    blocks.append(under(heading.format(rows=class_counts(model.counts[index], schema)), lines))
    counts, probabilities = view.by_class(model.counts[index]), view.by_class(answer)
    steps = {"failed": failed, "counts": counts, "probabilities": probabilities}
    return Explanation(blocks, {"steps": steps})


def _probabilities(
    model: RuleList, index: int, classes: tuple[str, ...], labels: list[int]
) -> list[str]:
    counts, answer, everyone = model.counts[index], model.class_shares[index], model.counts.sum(0)
    size, lines = counts.sum(), []
    if size and np.allclose(answer, counts / size, rtol=0, atol=1e-12):
        terms = [fraction(count, size) for count in counts]
    elif answer.max() == 1 and np.count_nonzero(everyone) > 1:
        return [gettext("A rule that you wrote is certain of its class.")]
    elif not size:
        lines.append(gettext("So it has the shares of all the training rows."))
        terms = [fraction(count, everyone.sum()) for count in everyone]
    else:
        smoothing = _smoothing(model, index)
        message = gettext(
            "With smoothing={rows}, the shares of all the training rows are mixed in."
        )
        lines.append(message.format(rows=decimal(smoothing)))
        terms = [
            smoothed(count, size, smoothing, fraction(overall, everyone.sum()))
            for count, overall in zip(counts, everyone, strict=True)
        ]
    return lines + [f"P({classes[k]}) = {terms[k]} = {decimal(answer[k])}" for k in labels]


def _smoothing(model: RuleList, index: int) -> float:
    """A model file does not hold it. It solves P × (rows + s) = count + s × the overall share."""
    counts, answer = model.counts[index], model.class_shares[index]
    direction = answer - shares(model.counts.sum(axis=0))
    return float(ratio((counts - answer * counts.sum()) @ direction, direction @ direction))
