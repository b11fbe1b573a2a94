"""The default perceptron: its first rows, and its mistakes by epoch."""

from terazi.learners.neural.perceptron import PerceptronTrace
from terazi.messages.abridging import Extent, cut_note
from terazi.messages.document import Grid
from terazi.messages.equations import decimal, padded
from terazi.messages.translation import gettext
from terazi.working.training._mistakes import mistakes_by_epoch
from terazi.writers.explanation import Explanation

MOST_CLASSES = 6


def working(trace: PerceptronTrace, extent: Extent) -> Explanation:
    classes = trace.schema.classes
    shown = extent.first(classes, MOST_CLASSES)
    method = gettext(
        "This perceptron standardises the numbers, starts from weights of 0, and shuffles the rows"
        " in each epoch. Each class has its own weighted sum. If the row's class does not lead,"
        " {step} × the inputs is added to its weights and taken from its strongest rival's."
    ).format(step=decimal(trace.rate / 2))
    header = [gettext("epoch"), gettext("row"), trace.schema.target]
    header += [*(f"Σ({label})" for label in shown), gettext("weights")]
    cells = [
        [
            str(turn.epoch + 1),
            str(turn.row + 1),
            classes[turn.label],
            *map(padded, turn.sums[: len(shown)]),
            gettext("corrected") if turn.is_wrong else gettext("kept"),
        ]
        for turn in trace.turns
    ]
    turns = [
        {
            "epoch": turn.epoch + 1,
            "row": turn.row + 1,
            "sums": dict(zip(shown, turn.sums, strict=False)),
            "corrected": turn.is_wrong,
        }
        for turn in trace.turns
    ]
    note = gettext("These are the first {shown:,} of {total:,} steps.")
    blocks = [
        method,
        Grid(header, cells, labels=3),
        *cut_note(
            gettext("These are {shown:,} of the {total:,} classes."), len(shown), len(classes)
        ),
        *cut_note(note, len(cells), trace.n_rows * len(trace.mistakes)),
    ]
    averaged = gettext("The model takes the mean of the weights over all the steps.")
    advice = gettext(
        "For the rule as it is worked on the board, give starting weights: --model"
        " perceptron:start=zeros, or your own as in start=0.3:0.3:0.4 with the threshold last."
    )
    return (
        Explanation(blocks, {"updates": turns})
        + mistakes_by_epoch(trace.mistakes, trace.n_rows, extent)
        + Explanation([averaged, advice] if trace.mistakes[-1] else [advice])
    )
