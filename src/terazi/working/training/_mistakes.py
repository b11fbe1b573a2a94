"""How many rows a perceptron got wrong in each epoch."""

from terazi.messages.abridging import Extent
from terazi.messages.translation import gettext
from terazi.working.training._rounds import rounds_grid, rounds_shown
from terazi.writers.explanation import Explanation

MOST_EPOCHS = 12


def mistakes_by_epoch(mistakes: list[int], n_rows: int, extent: Extent) -> Explanation:
    shown = rounds_shown(len(mistakes), extent, MOST_EPOCHS)
    header, caption = [gettext("epoch"), gettext("wrong rows")], gettext("The mistakes by epoch:")
    blocks = rounds_grid(header, caption, shown, lambda i: [str(i + 1), f"{mistakes[i]}/{n_rows}"])
    if mistakes[-1]:
        ending = gettext(
            "Every epoch up to the last, epoch {epoch:,}, had a mistake. Either no straight line"
            " separates the classes, or it takes more epochs to find one."
        )
    else:
        ending = gettext("Epoch {epoch:,} is right on all {rows:,} rows, so training stops.")
    blocks.append(ending.format(epoch=len(mistakes), rows=n_rows))
    return Explanation(
        blocks, {"epochs": [{"epoch": i + 1, "mistakes": mistakes[i]} for i in shown]}
    )
