"""A network that learns in batches, of which only the losses fit on paper."""

from terazi.learners.neural.network import NetworkTrace
from terazi.messages.abridging import Extent
from terazi.messages.equations import padded
from terazi.messages.translation import gettext
from terazi.working.training._rounds import rounds_grid, rounds_shown
from terazi.writers.as_text.layers import LOSS_CAPTIONS
from terazi.writers.explanation import Explanation


def working(trace: NetworkTrace, extent: Extent) -> Explanation:
    losses, held_out = trace.model.losses, dict(enumerate(trace.model.held_out_losses))
    if trace.is_bagged:
        method = gettext(
            "This network joins several, which each learned from random weights, on scaled inputs"
            " in shuffled batches, until their loss on held-out rows stalled. The losses are their"
            " means."
        )
    else:
        method = gettext(
            "This network learned from random weights, on standardised inputs in shuffled batches."
        )

    def cells(epoch: int) -> list[str]:
        tested = [padded(held_out[epoch]) if epoch in held_out else ""] if held_out else []
        return [str(epoch + 1), padded(losses[epoch]), *tested]

    header = [gettext("epoch"), gettext("training"), *[gettext("held out")] * bool(held_out)]
    shown, caption = rounds_shown(len(losses), extent), gettext(LOSS_CAPTIONS[trace.model.loss])
    advice = gettext(
        "For backpropagation as it is worked on the board, give starting weights: --model"
        " mlp:hidden=2,start=random, or your own with colons between them."
    )
    epochs = [{"epoch": i + 1, "loss": losses[i], "held_out_loss": held_out.get(i)} for i in shown]
    blocks = [method, *rounds_grid(header, caption, shown, cells), advice]
    return Explanation(blocks, {"epochs": epochs})
