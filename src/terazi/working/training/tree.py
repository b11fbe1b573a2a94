"""How a tree was grown, and then pruned."""

from terazi.learners.tree.trace import CutBack, TreeTrace
from terazi.messages.abridging import Extent
from terazi.messages.document import Block
from terazi.messages.translation import gettext
from terazi.working.trees.cutting_back import cutting_back
from terazi.working.trees.error_based import error_based
from terazi.working.trees.growth import growth_working
from terazi.working.trees.room import Room
from terazi.writers.explanation import Explanation


def working(trace: TreeTrace, extent: Extent) -> Explanation:
    growth = trace.growth
    room, blocks = Room.of(extent, len(growth.rows)), list[Block]()
    if trace.held_out is not None:
        message = gettext(
            "The tree is grown on {grown:,} rows, with {kept:,} kept back to prune it."
        )
        blocks.append(message.format(grown=len(growth.rows), kept=len(trace.held_out)))
    grown = growth_working(growth, room)
    prunings = [
        cutting_back(each, trace, room)
        if isinstance(each, CutBack)
        else error_based(each, growth.table.schema, room)
        for each in trace.prunings
    ]
    blocks += [block for part in (grown, *prunings) for block in part.blocks]
    facts = grown.facts | {"pruning": [each.facts for each in prunings]}
    return Explanation([*blocks, *room.closing_note()], facts)
